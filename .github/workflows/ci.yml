name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: sudo apt-get update && sudo apt-get install --yes libgnustep-base-dev
      - run: .ci/run
        env:
          USE_BAZEL_VERSION: 7.x

  examples:
    strategy:
      fail-fast: false
      matrix:
        bazel: [7.x, 8.x, 9.x]
        os: [macos-15, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    env:
      CC: clang
      USE_BAZEL_VERSION: ${{ matrix.bazel }}
    steps:
      - uses: actions/checkout@v4
      - run: tools/dev demo
      - run: bazelisk test //...
        working-directory: examples/portable
      - run: bazelisk run //:App
        working-directory: bridge/example
      - if: runner.os == 'macOS'
        run: bazelisk test //... && bazelisk build //Badge:xcframework
        working-directory: examples/apple
