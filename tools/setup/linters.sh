# shellcheck shell=bash

install_linters() {
  if have shellcheck; then
    mkdir -p "$1/bin"
    ln -s "$(command -v shellcheck)" "$1/bin/"
  else
    conda_create "$1" shellcheck
  fi
  GOBIN=$1/bin go install github.com/bazel-contrib/buildtools/v10/buildifier@v10.3.0
  GOBIN=$1/bin go install honnef.co/go/tools/cmd/staticcheck@v0.8.2
}
