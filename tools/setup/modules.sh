# shellcheck shell=bash
# Stands in for the Bazel Central Registry with modules from Go's and Debian's packages.

install_modules() {
  mkdir -p "$1"/{modules,registry}
  cd "$1/modules" || return
  modules_from_go
  modules_from_debian
  modules_never_loaded
  coverage_tools "$1/coverage"
  echo 'block *' >"$1/downloader.cfg"
  {
    echo "common \"--registry=file://${1// /%20}/registry\" --noenable_workspace --lockfile_mode=off"
    echo "common \"--experimental_downloader_config=$1/downloader.cfg\""
    # With it, Bazel crashes outside a module.
    printf '%s --experimental_downloader_config=\n' help version
    echo "common \"--override_repository=bazel_tools~remote_coverage_tools_extension~remote_coverage_tools=$1/coverage\""
    for module in *; do echo "common \"--override_module=$module=$PWD/$module\""; done
  } >"$1/bazelrc"
}

copy_go_module() {
  go mod download "$1"
  cp -R "$(go list -m -f '{{.Dir}}' "$1")" "$2"
  chmod -R u+w "$2"
}

modules_from_go() {
  copy_go_module github.com/bazelbuild/rules_go@v0.66.0 rules_go
  find rules_go -name '*.sh' -exec chmod +x {} +
  # Use the machine's Go instead of downloading one.
  sed -i '/^go_sdk\.\(download\|from_file\)($/,/^)$/c go_sdk.host(name = "go_default_sdk")' rules_go/MODULE.bazel
  sed -i 's/fail("go_sdk.host: cannot be used in non-root.*/pass/; s/module\.tags\.from_file/[]/' rules_go/go/private/extensions.bzl
  # Bazel 7 cannot override a dependency of this form.
  sed -i '/^bazel_dep(.*repo_name = None)$/d' rules_go/MODULE.bazel
  # Bazel 7 lacks this feature, and Debian's bazel_features its name.
  sed -i 's/bazel_features.rules.instrumented_files_info_has_baseline_coverage_files/False/' rules_go/go/private/actions/baseline_coverage.bzl
  # Go's linker would pair the C library that swift.sh unpacks with the host's loader.
  sed -i '/name = "pure"/,/)/s/False/True/' rules_go/go/config/BUILD.bazel

  # A Go module's zip leaves out nested modules.
  copy_go_module github.com/bazelbuild/bazel-gazelle@v0.55.0 gazelle
  copy_go_module github.com/bazel-contrib/bazel-gazelle/v2@v2.0.0-beta.3 gazelle/v2
  # As the registry does. Without a version it behaves as Gazelle 2.
  sed -i 's/^    version = "",$/    version = "0.55.0",/' gazelle/MODULE.bazel
  (cd gazelle && GO111MODULE=off go run internal/list_repository_tools_srcs.go \
    -dir=. -generate=internal/go_repository_tools_srcs.bzl)
}

modules_from_debian() {
  local folder file sha256 module
  while read -r folder file sha256; do
    debian_package "$folder" "$file" "$sha256" ../debian
  done <<PACKAGES
bazel-features bazel-features_1.11.0-2_all.deb dd366380ffbbc644add5137a9e256728e97b70ba865bad3b44125a936f568988
bazel-skylib bazel-skylib_1.9.1-2_all.deb 15167e50ed7df9cc04ea13d75f788817754e3036a792284ea3a5f503370e9547
bazel-platforms bazel-platforms_0.0.10-4_all.deb ba4ad76bebeccfb9589cc2a8efa417e157da22749b035707ec2183c1f49f1e56
bazel-rules-cc bazel-rules-cc_0.0.11-3_all.deb b30ee9bb6b677952adff8c5df53621ee8809852b5fa68a73426902706083d091
bazel-rules-license bazel-rules-license_0.0.7-2_all.deb 51ccdd687d67a6bf18a55a32da639b0ae3499e85015a144a8fe2e6b15e4f1718
bazel-rules-shell bazel-rules-shell_0.4.0-1_all.deb d79b9edce68fb1f32caafa7942405d9c5ac17e4ef2cc82cecd4a3f15fa7731de
PACKAGES
  find ../debian -maxdepth 6 -name MODULE.bazel | while read -r file; do
    module=$(sed -n '/^module(/,/)/s/.*\bname = "\([^"]*\)".*/\1/p' "$file" | head -n1)
    cp -R "$(dirname "$file")" "$module"
  done
  # rules_go names it, and Debian's platforms is older.
  echo 'constraint_value(name = "aix", constraint_setting = ":os")' >>platforms/os/BUILD
}

# Bazel resolves these, and no build here reads more of them than this.
modules_never_loaded() {
  local module
  for module in apple_support buildozer package_metadata protobuf rules_java rules_proto rules_python zlib; do
    mkdir "$module"
    echo "module(name = \"$module\")" >"$module/MODULE.bazel"
  done
  mkdir apple_support/constraints package_metadata/{providers,rules}
  cat >apple_support/constraints/BUILD <<BZL
package(default_visibility = ["//visibility:public"])
constraint_setting(name = "environment", default_constraint_value = "device")
[constraint_value(name = name, constraint_setting = "environment") for name in ("device", "simulator")]
BZL
  touch package_metadata/{providers,rules}/BUILD
  echo 'PackageMetadataInfo = provider()' >package_metadata/providers/package_metadata_info.bzl
  cat >package_metadata/rules/package_metadata.bzl <<BZL
def package_metadata(name, visibility = None, **kwargs):
    native.filegroup(name = name, applicable_licenses = [], visibility = visibility)
BZL
}

# Bazel downloads its merger of LCOV reports. Joined end to end, they are a valid report too.
coverage_tools() {
  mkdir "$1"
  touch "$1/REPO.bazel"
  echo '[filegroup(name = name, srcs = ["join"], visibility = ["//visibility:public"]) for name in ("coverage_report_generator", "lcov_merger")]' >"$1/BUILD"
  cat >"$1/join" <<'JOIN'
#!/bin/sh
for flag; do
  case $flag in
    --output_file=*) output=${flag#*=} ;;
    --reports_file=*) reports=${flag#*=} ;;
  esac
done
xargs -d '\n' cat <"${reports:-/dev/null}" >"$output"
JOIN
  chmod +x "$1/join"
}
