bcr_test_module:
  module_path: examples/apple
  matrix:
    bazel: [7.x, 8.x, 9.x]
  tasks:
    test:
      name: Build and test the example
      platform: macos_arm64
      bazel: ${{ bazel }}
      test_targets: [//...]
