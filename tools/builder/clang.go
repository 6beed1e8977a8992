package main

import "slices"

// compileClang compiles one C-family source.
func compileClang(a *action) error {
	r := newReading(newCompiler(a))
	a.list(&r.sources, "source", "the file to compile")
	if err := r.prepare(); err != nil {
		return err
	}
	file := r.sources[0]
	args := slices.Concat(r.headers.clangFlags(), r.modules.clangFlags(), a.flags.Args(), includeTreeFlags, []string{operand(file), "-o", r.output})
	read, err := r.compile(args, asIs)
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
