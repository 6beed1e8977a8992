module rules_swift_objc

go 1.27.0

toolchain go1.27.5

require (
	github.com/bazel-contrib/bazel-gazelle/v2 v2.0.0-beta.3
	github.com/bazel-contrib/buildtools/v10 v10.3.0
	github.com/bazelbuild/bazel-gazelle v0.55.0
	github.com/bazelbuild/buildtools v1.0.0-rc.1
	github.com/bmatcuk/doublestar/v4 v4.10.9
	github.com/google/go-cmp v0.7.0
	github.com/rogpeppe/go-internal v1.16.0
	golang.org/x/sync v0.25.0
	golang.org/x/tools v0.54.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/golang/protobuf v1.5.4 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools/go/vcs v0.1.0-deprecated // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)

tool github.com/bazel-contrib/buildtools/v10/buildozer
