import Checksum
import Explain

print(#explain(checksum("bazel")))
