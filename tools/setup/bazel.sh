# shellcheck shell=bash
# shellcheck disable=SC2154 # setup.sh sets $cache.

install_bazel() {
  conda_create "$1" bazel=7.7.1
  # Unpacked anywhere else, Bazel's helper programs do not find the package's libraries.
  local key
  key=$(cd "$(mktemp -d)" && "$1/lib/jvm/bin/jar" xf "$1/bin/bazel-real" install_base_key && cat install_base_key)
  cat >"$1/bazelrc" <<RC
startup "--server_javabase=$1/lib/jvm"
startup "--install_base=$1/share/bazel/install/$key"
common "--disk_cache=$cache/disk"
RC
}
