import Checksum
import Testing

@Test(arguments: ["", "ab", "stressed"])
func ignoresOrder(text: String) {
  #expect(checksum(text) == checksum(String(text.reversed())))
}
