package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_swift_objc/tests/workspace"
	"rules_swift_objc/tools/bench/codebase"
)

// The baselines get what a careful author would give them: swift-frontend without the driver, one run
// for a module and its object, dependency files, and restat so that an unchanged output stops a rebuild.
const ninjaRules = `
rule objc
  command = $bin/clang -c $in -o $out -MD -MF $out.d --sysroot=$sysroot -O0 -fPIC -fblocks -fobjc-arc -fobjc-runtime=ios-7.0 -w $sdk -I. -Iout/include $flags
  depfile = $out.d
  deps = gcc
rule swift
  command = $bin/swift-frontend -frontend -c $in -o out/$name.o -module-name $name -sdk $sysroot -swift-version 5 -Onone -enable-testing $
    -disable-ast-verifier -sil-verify-none -module-cache-path out/cache -Iout -emit-dependencies-path out/$name.d $swiftsdk $flags && sed -i 1!d out/$name.d
  depfile = out/$name.d
  restat = true
rule link
  command = $cc -o $out @$out.rsp $runtime/x86_64/swiftrt.o -L$runtime -Wl,-rpath,$runtime -lswiftCore -lswiftSwiftOnoneSupport $libraries
  rspfile = $out.rsp
  rspfile_content = $in
`

// newNinja writes a baseline. With "modular" Objective-C imports modules, as in Xcode. With "textual" it has none.
func newNinja(folder, name string, code *codebase.Codebase, testbed string) contender {
	w := &workspace.Workspace{Dir: folder}
	writeFiles(w, code.Files)
	bin := filepath.Dir(get(filepath.EvalSymlinks(get(exec.LookPath("swiftc")))))
	var file strings.Builder
	fmt.Fprintf(&file, "builddir = out\nbin = %s\nruntime = $bin/../lib/swift/linux\nsysroot = %s\ncc = %s\n", bin, cmp.Or(os.Getenv("SWIFT_SYSROOT"), "/"), cmp.Or(os.Getenv("CC"), "clang"))
	mixed := code.Classes > 0
	if mixed {
		fmt.Fprintf(&file, "sdk = -iframework %s/Frameworks -isystem %[1]s/include\nlibraries = %[1]s/image.o -L%[1]s -ltestbed -Wl,-rpath,%[1]s\n", testbed)
		fmt.Fprintf(&file, "swiftsdk = -Fsystem %s/Frameworks -I%[1]s/include -I%[1]s/swift -Xcc -I. -Xcc -Iout/include -Xcc -fobjc-runtime=ios-7.0 "+
			"-enable-objc-interop -disable-objc-attr-requires-foundation-module -validate-tbd-against-ir=none\n", testbed)
	}
	file.WriteString(ninjaRules)

	var objects []string
	closure := map[*codebase.Module]map[string]bool{}
	each := func(names map[string]bool, format string) (words string) {
		for _, m := range code.Graph {
			if names[m.Name] {
				words += " " + fmt.Sprintf(format, m.Name)
			}
		}
		return words
	}
	maps := func(names map[string]bool, prefix string) string {
		if !mixed {
			return ""
		}
		return each(names, prefix+"-fmodule-map-file=%s/extended.modulemap")
	}
	// The dependency file names these by absolute path, which Ninja takes for other files.
	imported := func(names map[string]bool) string { return each(names, "out/%s.swiftmodule") }
	all := map[string]bool{}
	for _, m := range code.Graph {
		closure[m], all[m.Name] = map[string]bool{}, true
		for _, dep := range m.Deps {
			closure[m][dep.Name] = true
			for name := range closure[dep] {
				closure[m][name] = true
			}
		}
		header := fmt.Sprintf("out/include/%s/%[1]s-Swift.h", m.Name)
		underlying := fmt.Sprintf("module %s {\n  umbrella header \"%[1]s.h\"\n  export *\n  module * { export * }\n}\n", m.Name)
		writeFiles(w, map[string]string{
			m.Name + "/underlying.modulemap": underlying,
			m.Name + "/extended.modulemap":   underlying + fmt.Sprintf("module %s.Swift {\n  header \"../%s\"\n  requires objc\n}\n", m.Name, header),
		})
		flags := fmt.Sprintf("-parse-as-library -emit-module-path out/%s.swiftmodule -emit-objc-header-path %s%s", m.Name, header, maps(closure[m], "-Xcc "))
		if mixed {
			flags += fmt.Sprintf(" -import-underlying-module -Xcc -fmodule-map-file=%s/underlying.modulemap", m.Name)
		}
		fmt.Fprintf(&file, "build out/%s.o out/%[1]s.swiftmodule %s: swift %s |%s\n  name = %[1]s\n  flags = %[5]s\n", m.Name, header, strings.Join(m.Swift, " "), imported(closure[m]), flags)
		objects = append(objects, "out/"+m.Name+".o")
		for _, source := range m.ObjC {
			fmt.Fprintf(&file, "build out/%s.o: objc %[1]s || %s\n", source, header)
			if objects = append(objects, "out/"+source+".o"); name == "modular" {
				fmt.Fprintf(&file, "  flags = -fmodules -fmodules-cache-path=out/cache -fmodule-name=%s -fmodule-map-file=%[1]s/extended.modulemap%s\n", m.Name, maps(closure[m], ""))
			}
		}
	}
	fmt.Fprintf(&file, "build out/App.o: swift App/main.swift |%s\n  name = App\n  flags = %s\n", imported(all), maps(all, "-Xcc "))
	fmt.Fprintf(&file, "build out/App: link out/App.o %s\n", strings.Join(objects, " "))
	check(w.Write("build.ninja", file.String()))
	return contender{name, w, func() workspace.Result { return w.Run("ninja", "-j2") }, func() { check(os.RemoveAll(filepath.Join(folder, "out"))) }, "out/App"}
}
