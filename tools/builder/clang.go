package main

import "slices"

// compileClang compiles one C-family source.
func compileClang(a *action) error {
	r := newReading(newCompiler(a))
	a.list(&r.sources, "source", "the file to compile")
	if err := r.prepare(); err != nil {
		return err
	}
	common := slices.Concat(r.headers.clangFlags(), r.modules.clangFlags(), a.flags.Args())
	if r.stage != "" {
		return r.writeStage(common)
	}
	file := r.sources[0]
	read, err := r.compile(slices.Concat(common, includeTreeFlags, []string{"-c", operand(file), "-o", r.output}), asIs)
	if err != nil {
		return err
	}
	if err := r.checkIncludes(file); err != nil {
		return err
	}
	if err := r.checkModuleUses(file, read); err != nil {
		return err
	}
	return r.account(read, file)
}
