# shellcheck shell=bash
# shellcheck disable=SC2154 # setup.sh sets $cache.
# Unpacks Debian 13's Swift into a folder that is both the toolchain's home and its sysroot.

libraries=usr/lib/x86_64-linux-gnu
loader=$libraries/ld-linux-x86-64.so.2

install_swift() {
  local root=$1/root
  [[ $(uname -m) == x86_64 ]] || die "Swift from packages needs x86-64: put your own swiftc on PATH"
  unpack_trixie "$root" swiftlang libc6-dev libstdc++-14-dev libgnustep-base-dev libobjc-14-dev
  ln -s usr/bin usr/lib usr/lib64 "$root"
  find "$root" -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
  done
  conda_create "$1/patchelf" patchelf
  say "Pointing the programs at their own C library"
  use_own_libc "$root" "$1/patchelf/bin/patchelf"

  mkdir "$1/bin"
  ln -s "$root/usr/libexec/swift/bin/swiftc" "$1/bin/"
  # Bazel's default C++ toolchain links, so it too must use the C library that Swift was built for.
  cat >"$1/cc.cfg" <<CONF
"--sysroot=$root" -fuse-ld=lld
"-Wl,--dynamic-linker=$root/$loader,--disable-new-dtags,-rpath,$root/$libraries"
CONF
  printf '#!/bin/sh\nexec "%s" "--config=%s" "$@"\n' "$root/usr/libexec/swift/bin/clang" "$1/cc.cfg" >"$1/bin/clang-for-swift"
  chmod +x "$1/bin/clang-for-swift"
}

# The toolchain needs a newer glibc than the host may have.
use_own_libc() {
  local root=$1 patchelf=$2 file rpath
  find "$root/usr/libexec/swift" -type f \( -perm -u+x -o -name '*.so*' \) ! -path '*/lib/clang/*' | while read -r file; do
    rpath=$("$patchelf" --print-rpath "$file" 2>/dev/null) || continue
    if "$patchelf" --print-interpreter "$file" >/dev/null 2>&1; then
      "$patchelf" --set-interpreter "$root/$loader" "$file"
    fi
    "$patchelf" --force-rpath --set-rpath "${rpath:+$rpath:}$root/$libraries" "$file"
  done
}

# Resolves and downloads with a private apt state, so the host's packages stay as they are.
unpack_trixie() {
  local root=$1 state=$cache/downloads/trixie package
  shift
  mkdir -p "$state"/{lists,archives}/partial "$root"
  : >"$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) trixie main" >"$state/sources.list"
  cat >"$state/apt.conf" <<CONF
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "/dev/null";
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
  apt-get -c "$state/apt.conf" update
  apt-get -c "$state/apt.conf" autoclean
  apt-get -c "$state/apt.conf" install --yes --download-only --no-install-recommends "$@"
  say "Unpacking"
  for package in "$state"/archives/*.deb; do printf '%s\0' "$package"; done |
    xargs -0 -P2 -I{} dpkg -x {} "$root"
}
