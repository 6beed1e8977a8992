module rules_swift_objc

go 1.24.12

require (
	github.com/bazelbuild/bazel-gazelle v0.54.0
	github.com/bazelbuild/buildtools v0.0.0-20250930140053-2eb4fccefb52
	github.com/google/go-cmp v0.6.0
	golang.org/x/sync v0.11.0
	golang.org/x/tools v0.30.0
	pgregory.net/rapid v1.3.0
)
