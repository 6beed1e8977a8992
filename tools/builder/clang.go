package main

import "slices"

// compileClang compiles one C-family source.
func compileClang(a *action) error {
	r := newReading(newCompiler(a))
	file := a.flags.String("source", "", "the file to compile")
	if err := r.prepare(); err != nil {
		return err
	}
	args := slices.Concat(r.headers.clangFlags(), r.modules.clangFlags(), a.flags.Args(), []string{operand(*file), "-o", r.output})
	read, err := r.compile(args, asIs)
	if err != nil {
		return err
	}
	return r.account(read, *file)
}
