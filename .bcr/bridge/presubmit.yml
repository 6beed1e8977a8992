bcr_test_module:
  module_path: example
  matrix:
    bazel: [7.x, 8.x, 9.x]
  tasks:
    build:
      name: Build the example
      platform: macos_arm64
      bazel: ${{ bazel }}
      build_targets: [//...]
