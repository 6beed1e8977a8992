# shellcheck shell=bash
# Chooses between the machine's own tools and ones from packages, which go to a cache folder.

setup=$(dirname "${BASH_SOURCE[0]}")
cache=${RULES_SWIFT_OBJC_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rules_swift_objc}

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'tools/dev: %s\n' "$*" >&2 && exit 1; }
have() { command -v "$1" >/dev/null; }

# install NAME MESSAGE runs install_NAME from NAME.sh into a folder, which it leaves in $installed.
# The folder is named after the script's checksum, so a changed script installs afresh, and it
# counts only once it is stamped, so an interrupted step runs again on the downloads that it kept.
install() {
  installed=$cache/$1-$(cksum <"$setup/$1.sh" | cut -d' ' -f1)
  [[ -e $installed/.done ]] && return
  mkdir -p "$cache/downloads"
  (
    if have flock; then flock 9; fi
    [[ -e $installed/.done ]] && exit
    say "$2"
    rm -rf "$installed"
    # shellcheck source=/dev/null
    source "$setup/$1.sh"
    "install_$1" "$installed" >&2
    touch "$installed/.done"
  ) 9>"$cache/lock"
}

conda_create() {
  local client
  for client in micromamba mamba conda; do
    if have $client; then
      CONDA_PKGS_DIRS=$cache/downloads/conda $client create --yes --override-channels --channel conda-forge --prefix "$@"
      return
    fi
  done
  die "install micromamba, mamba or conda to get $2, or put your own on PATH"
}

debian_mirror() {
  have apt-get || die "this is not a Debian-like machine: put Bazel (or Bazelisk) and Swift on PATH"
  # shellcheck disable=SC2016 # The fields are apt's.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$' ||
    die "apt has no Debian mirror: add one, or put Bazel (or Bazelisk) and Swift on PATH"
}

# debian_package FOLDER FILE SHA256 DESTINATION unpacks one file of Debian's pool.
debian_package() {
  /usr/lib/apt/apt-helper -o "APT::Sandbox::User=$(id -un)" download-file \
    "$(debian_mirror)pool/main/b/$1/$2" "$cache/downloads/$2" "SHA256:$3"
  dpkg -x "$cache/downloads/$2" "$4"
}

set_up_go() {
  local root
  if ! have go; then
    install go "Installing Go"
    export PATH=$installed/bin:$PATH
  fi
  # An older Go fetches the one that go.mod names, which rules_go must then find.
  root=$(GOTOOLCHAIN=auto go -C "$setup" env GOROOT)
  [[ $(command -v go) -ef $root/bin/go ]] || export PATH=$root/bin:$PATH
}

set_up_ninja() {
  have ninja && return
  install ninja "Installing Ninja"
  export PATH=$installed/bin:$PATH
}

set_up_linters() {
  set_up_go
  install linters "Installing the linters"
  # shellcheck disable=SC2034 # Read by tools/dev.
  linters=$installed/bin
}

set_up_remote_worker() {
  install bazel "Installing Bazel 7.7.1"
  bazel_package=$installed install remote_worker "Compiling Bazel's reference worker"
  export REMOTE_WORKER=$installed/worker
}

# Leaves the command that starts Bazel in the array $bazel.
set_up_build() {
  set_up_go
  if ! have swiftc; then
    install swift "Installing Swift 6.0.3 and its clang"
    export PATH=$installed/bin:$PATH CC=$installed/bin/clang-for-swift SWIFT_SYSROOT=$installed/root
  elif [[ $(uname) == Linux && -z ${CC:-} ]] && have clang; then
    export CC=clang # Sanitizers and coverage need its runtimes at the link.
  fi
  if have bazelisk; then
    bazel=(bazelisk)
  elif have bazel; then
    bazel=(bazel)
  else
    install bazel "Installing Bazel 7.7.1"
    bazel=("$installed/bin/bazel-real" "--bazelrc=$installed/bazelrc")
    install modules "Installing the Bazel modules"
    bazel+=("--bazelrc=$installed/bazelrc")
  fi
  bazel+=("--bazelrc=$setup/bazelrc")
}
