package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/modulemap"
	"rules_swift_objc/internal/source"
)

// A framework is the files of one M.framework, as paths in the build.
type framework struct {
	folder, module            string
	public, private, binaries []string
	maps                      [2]string // The public one, and the private one or "".
	copies                    []pair
	headers                   headerView
}

// writeFramework lays out a module so that it works without Bazel.
func writeFramework(a *action) error {
	var f framework
	a.flags.StringVar(&f.folder, "output", "", "the framework's folder")
	a.flags.StringVar(&f.module, "module", "", "the module's name")
	a.list(&f.public, "header", "a public header")
	a.list(&f.private, "private-header", "a private header")
	a.list(&f.binaries, "binary", "the library of one architecture")
	a.flags.StringVar(&f.maps[0], "module-map", "", "the module's underlying map")
	a.flags.StringVar(&f.maps[1], "private-map", "", "the map of its private headers")
	a.pairs(&f.copies, "copy", "NAME=PATH of a file to copy into the framework")
	f.headers.declare(a)
	if err := a.parse(); err != nil {
		return err
	}
	err := errors.Join(f.headers.load(), f.writeBinary(), f.writeMap(0, "module.modulemap"), f.writeMap(1, "module.private.modulemap"))
	for _, header := range f.public {
		err = errors.Join(err, f.writeHeader("Headers", header))
	}
	for _, header := range f.private {
		err = errors.Join(err, f.writeHeader("PrivateHeaders", header))
	}
	for _, file := range f.copies {
		data, readErr := os.ReadFile(file.path)
		err = errors.Join(err, readErr, f.write(file.name, data))
	}
	return err
}

func (f *framework) write(name string, data []byte) error {
	return errors.Join(os.MkdirAll(path.Dir(path.Join(f.folder, name)), 0o755), writeFile(path.Join(f.folder, name), data))
}

// writeHeader spells each include of a project's header as <Module/X.h>, the one form that a client can find.
func (f *framework) writeHeader(folder, header string) error {
	text, err := source.Read(header)
	if err != nil {
		return err
	}
	scanned, _ := scanHeader(header)
	lines := bytes.SplitAfter(text, []byte("\n"))
	for _, include := range scanned.Includes {
		found := f.headers.find(header, include.Name)
		if holder := f.headers.ownerOf(found); holder != nil && holder.module != "" {
			lines[include.Line-1] = bytes.Replace(lines[include.Line-1], []byte(include.String()), fmt.Appendf(nil, "<%s/%s>", holder.module, path.Base(found)), 1)
		}
	}
	return f.write(path.Join(folder, path.Base(header)), bytes.Join(lines, nil))
}

func (f *framework) writeMap(which int, name string) error {
	if f.maps[which] == "" {
		return nil
	}
	decls, err := modulemap.ParseFile(f.maps[which])
	if err != nil {
		return err
	}
	module := decls[0].(*modulemap.Module)
	module.Framework = true
	modulemap.Walk(decls, func(decl modulemap.Decl) {
		if header, ok := decl.(*modulemap.Header); ok {
			header.Path = path.Base(header.Path)
		}
	})
	for _, header := range f.public {
		switch base := path.Base(header); {
		case which > 0 || !strings.HasSuffix(path.Dir(header), intermediateSuffix):
		case base == f.module+headernames.GeneratedSuffix:
			decls = append(decls, &modulemap.Module{
				Name:    modulemap.Name{f.module, swiftSubmodule},
				Members: []modulemap.Decl{&modulemap.Header{Path: base}, requiresObjC, exportAll},
			})
		default:
			module.Members = slices.Insert(module.Members, 0, modulemap.Decl(&modulemap.Header{Role: modulemap.Umbrella, Path: base}))
		}
	}
	return f.write("Modules/"+name, modulemap.Format(decls))
}

// writeBinary joins several architectures into one universal file, as lipo does.
func (f *framework) writeBinary() error {
	const alignment, entrySize = 14, 20
	order := binary.BigEndian
	header := order.AppendUint32(order.AppendUint32(nil, macho.MagicFat), uint32(len(f.binaries)))
	whole := make([]byte, len(header)+entrySize*len(f.binaries))
	for _, file := range f.binaries {
		data, err := os.ReadFile(file)
		if err != nil || len(f.binaries) == 1 {
			return errors.Join(err, f.write(f.module, data))
		}
		at := bytes.Index(data, []byte("\xfa\xed\xfe")) - 1
		if at < 0 || at+12 > len(data) {
			return fmt.Errorf("%s holds no Mach-O, so it cannot share a slice with another architecture", file)
		}
		whole = append(whole, make([]byte, -len(whole)&(1<<alignment-1))...)
		cpu, subtype := binary.LittleEndian.Uint32(data[at+4:]), binary.LittleEndian.Uint32(data[at+8:])
		for _, field := range []uint32{cpu, subtype, uint32(len(whole)), uint32(len(data)), alignment} {
			header = order.AppendUint32(header, field)
		}
		whole = append(whole, data...)
	}
	copy(whole, header)
	return f.write(f.module, whole)
}
