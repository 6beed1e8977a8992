# shellcheck shell=bash

install_linters() {
  if have shellcheck; then
    mkdir -p "$1/bin"
    ln -s "$(command -v shellcheck)" "$1/bin/"
  else
    conda_create "$1" shellcheck
  fi
  GOBIN=$1/bin go install github.com/bazelbuild/buildtools/buildifier@v0.0.0-20260904073137-eaa4d125b423
  GOBIN=$1/bin go install honnef.co/go/tools/cmd/staticcheck@v0.7.0
}
