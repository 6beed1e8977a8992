package main

import (
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/inspection"
)

// This file describes compiles to tools/inspect, as an editor must run them.

const editorCache = "bazel-out/_mixed/editor_cache"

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
