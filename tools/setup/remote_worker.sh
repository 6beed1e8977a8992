# shellcheck shell=bash
# shellcheck disable=SC2154 # setup.sh sets $bazel_package.
# Bazel's reference Remote Execution server, from Debian's copy of Bazel's source.

install_remote_worker() {
  local source=$1/usr/src/bazel-bootstrap java=$bazel_package/lib/jvm/bin server
  server=$(echo "$bazel_package"/share/bazel/install/*/A-server.jar)
  debian_package bazel-bootstrap bazel-bootstrap-source_7.7.1+ds-8_all.deb \
    de89899288af2047cb13acfa704ca6a154aea83121108666bec7a64d959c6aa2 "$1"
  # It would listen on every interface.
  find "$source/src/tools/remote" -name RemoteWorker.java -exec sed -i \
    's/forPort(\([^)]*\))/forAddress(new java.net.InetSocketAddress("127.0.0.1", \1))/; s/b\.bind(/&"127.0.0.1", /' {} +
  find "$source/src/tools/remote/src/main" "$source/tools/java/runfiles" -name '*.java' ! -path '*/testing/*' -print0 |
    xargs -0 "$java/javac" -nowarn -proc:none -cp "$server" -d "$1/classes"
  printf '#!/bin/sh\nRUNFILES_DIR="%s" exec "%s" -cp "%s" com.google.devtools.build.remote.worker.RemoteWorker "$@"\n' \
    "$1" "$java/java" "$1/classes:$server" >"$1/worker"
  chmod +x "$1/worker"
}
