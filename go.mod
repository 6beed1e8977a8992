module rules_swift_objc

go 1.24.12

require (
	github.com/bazel-contrib/bazel-gazelle/v2 v2.0.0-3
	github.com/bazelbuild/bazel-gazelle v0.54.0
	github.com/bazelbuild/buildtools v0.0.0-20250930140053-2eb4fccefb52
	github.com/bmatcuk/doublestar/v4 v4.9.1
	github.com/google/go-cmp v0.6.0
	github.com/rogpeppe/go-internal v1.14.1
	golang.org/x/sync v0.11.0
	golang.org/x/tools v0.30.0
	pgregory.net/rapid v1.2.0
)

require (
	github.com/golang/protobuf v1.5.4 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/mod v0.23.0 // indirect
	golang.org/x/sys v0.30.0 // indirect
	golang.org/x/tools/go/vcs v0.1.0-deprecated // indirect
	google.golang.org/protobuf v1.36.3 // indirect
)

tool github.com/bazelbuild/buildtools/buildozer
