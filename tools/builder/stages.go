package main

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/inspection"
)

// stages holds each output group that shows a step of the compile, as the flags that write it to a
// file whose name starts as given.
var stages = map[string]struct{ clang, swift func(stem string) []string }{
	"preprocessed": {clang: func(stem string) []string { return []string{"-E", "-o", stem + ".i"} }},
	"llvm_ir": {
		func(stem string) []string { return []string{"-S", "-emit-llvm", "-o", stem + ".ll"} },
		func(stem string) []string { return []string{"-emit-ir", "-o", stem + ".ll"} },
	},
	"assembly": {
		func(stem string) []string { return []string{"-S", "-o", stem + ".s"} },
		func(stem string) []string { return []string{"-S", "-o", stem + ".s"} },
	},
	"index_store": {
		func(stem string) []string {
			return []string{"-fsyntax-only", "-index-store-path", path.Dir(stem), "-index-unit-output-path", stem + ".o"}
		},
		func(stem string) []string {
			return []string{"-emit-module", "-o", stem + ".swiftmodule", "-index-store-path", path.Dir(stem)}
		},
	},
	"inspection": {clang: func(string) []string { return append([]string{"-E", "-o", os.DevNull}, includeTreeFlags...) }},
}

// writeStage runs one stage for each source, into the output folder.
func (r *reading) writeStage(common []string) error {
	var compiles []inspection.Compile
	seen := map[string]int{}
	for _, file := range r.sources {
		stem := path.Base(file)
		if seen[stem]++; seen[stem] > 1 {
			stem += fmt.Sprint(".", seen[stem])
		}
		read, err := r.compile(slices.Concat(common, []string{operand(file), "-w"}, stages[r.stage].clang(path.Join(r.output, stem))), asIs)
		if r.stage != "inspection" && err != nil {
			return err
		}
		// An editor is needed most for a file that does not compile.
		arguments := slices.Concat([]string{r.program}, r.headers.clangFlags(), r.projectMaps(), implicitly(r.flags.Args()), []string{"-c", operand(file)})
		compiles = append(compiles, inspection.Compile{Sources: []string{file}, Arguments: arguments, Includes: r.includes(file), Read: r.headersBehind(read)})
	}
	if r.stage != "inspection" {
		return nil
	}
	return writeJSON(path.Join(r.output, inspection.CompilesFile), compiles)
}

const editorCache = "bazel-out/_mixed/editor_cache"

func (c *compiler) isSystem(file string) bool {
	return path.IsAbs(file) || slices.ContainsFunc(c.systemDirs, func(folder string) bool { return folder != "" && strings.HasPrefix(file, folder+"/") })
}

func (c *compiler) projectMaps() []string {
	project := moduleSet{maps: slices.DeleteFunc(slices.Clone(c.modules.maps), c.isSystem)}
	for i, file := range project.maps {
		// An outline serves only the build's own .pcm files.
		project.maps[i] = strings.Replace(file, ".outlined.modulemap", ".modulemap", 1)
	}
	return project.clangFlags()
}

// implicitly drops the flags that forbid implicit modules.
func implicitly(flags []string) (out []string) {
	for _, flag := range flags {
		switch {
		case !strings.HasPrefix(flag, "-fno-implicit-module") && flag != "-disable-implicit-swift-modules" && flag != "-working-directory=":
			out = append(out, flag)
		case len(out) > 0 && out[len(out)-1] == "-Xcc":
			out = out[:len(out)-1]
		case flag == "-fno-implicit-modules":
			out = append(out, "-fmodules-cache-path="+editorCache)
		}
	}
	return out
}

// headersBehind replaces each .pcm by the project's headers that went into it.
func (c *compiler) headersBehind(files []string) (headers []string) {
	seen := map[string]bool{}
	for i := 0; i < len(files); i++ {
		file := files[i]
		var made recipe
		switch {
		case seen[file] || c.isSystem(file):
		case path.Ext(file) != ".pcm":
			headers = append(headers, file)
		case readJSON(file+recipeSuffix, &made) == nil:
			files = append(files, made.Read...)
		}
		seen[file] = true
	}
	return headers
}

// The flags with a value that an editor's driver must see itself. It passes any other on.
var driverFlags = []string{"-Xcc", "-target", "-sdk", "-resource-dir", "-swift-version", "-package-name", "-Fsystem"}

func (s *swiftJob) inspect() error {
	arguments := []string{path.Join(path.Dir(s.compiler.program), "swiftc"), "-module-name", s.module, "-module-cache-path", editorCache}
	for _, module := range s.swiftModules {
		if _, inProject := lookup(s.header.maps, module.name); inProject {
			arguments = append(arguments, "-I"+path.Dir(module.path))
		}
	}
	flags := slices.Concat(forImporter(s.headers.clangFlags()...), forImporter(s.projectMaps()...), implicitly(frontendFlags(s.flags.Args(), false)), s.sourceFlags(nil))
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; {
		case slices.Contains(driverFlags, flag) && i+1 < len(flags):
			i++
			arguments = append(arguments, flag, flags[i])
		case path.Ext(flag) == ".swift" || strings.HasPrefix(flag, "-I") || strings.HasPrefix(flag, "-D") || flag == "-parse-as-library":
			arguments = append(arguments, flag)
		default:
			arguments = append(arguments, "-Xfrontend", flag)
		}
	}
	compile := inspection.Compile{Sources: s.paths, Swift: true, Arguments: arguments}
	for _, file := range s.scanned {
		for _, imported := range file.Imports {
			if imported.ImplementationOnly {
				compile.HiddenImports = append(compile.HiddenImports, imported.Module)
			} else {
				compile.Imports = append(compile.Imports, imported.Module)
			}
		}
	}
	for _, module := range s.modules.files {
		compile.Read = append(compile.Read, module.path)
	}
	compile.Read = s.headersBehind(compile.Read)
	return writeJSON(path.Join(s.output, inspection.CompilesFile), []inspection.Compile{compile})
}
