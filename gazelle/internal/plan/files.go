package plan

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"rules_swift_objc/gazelle/internal/manifest"
	"rules_swift_objc/internal/modulemap"
	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// A file is a source, a header or a module map.
type file struct {
	path     string
	folder   *Folder
	language language
	// generated is set for the output of a rule, which cannot be read.
	generated bool
	// real is the file itself, or for a link the first file of the tree that is the same on disk.
	real *file
	// target is the path on disk that a link leads to.
	target string
	// Neither scan is nil.
	clang *scan.CFile
	swift *scan.SwiftFile
	decls []modulemap.Decl
	placement
}

// placement is what one pass decides about a file.
type placement struct {
	owner *module
	// listed stands in for a file that is in its module under another path.
	listed *file
	// ignored is set for a file that is in no target.
	ignored bool
	// offered is set for a header that a manifest makes public.
	offered bool
	uses    []use
	role
}

func (f *file) base() string { return path.Base(f.path) }
func (f *file) free() bool   { return f.owner == nil && f.listed == nil && !f.ignored && !f.generated }

func (f *file) canonical() *file {
	for f.listed != nil {
		f = f.listed
	}
	return f
}

func (f *file) isMain() bool {
	return f.swift.Main || f.language == swift && f.base() == "main.swift" || f.clang.Main && f.language.isCompiled()
}

func (f *file) imports(module string) bool {
	return slices.ContainsFunc(f.swift.Imports, func(imported scan.Import) bool { return imported.Module == module })
}

var noClang, noSwift = &scan.CFile{}, &scan.SwiftFile{}

func newFile(folder *Folder, name string) *file {
	f := &file{path: path.Join(folder.Path, name), folder: folder, language: languages[path.Ext(name)], clang: noClang, swift: noSwift}
	f.real = f
	return f
}

// inParallel calls do for each index below count.
func inParallel(count int, do func(int)) {
	var next atomic.Int64
	var workers errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
			return nil
		})
	}
	workers.Wait()
}

func (p *planner) onDisk(relative string) string { return filepath.Join(p.Dir, relative) }

func (p *planner) readFiles() {
	p.Root.walk(func(folder *Folder) bool {
		p.followFolderLinks(folder)
		p.folders = append(p.folders, folder)
		return true
	})
	faults := make([][]placedProblem, len(p.folders))
	inParallel(len(p.folders), func(i int) { faults[i] = p.readFolder(p.folders[i]) })
	p.faults = append(p.faults, slices.Concat(faults...)...)

	p.byPath, p.byBase = map[string]*file{}, map[string][]*file{}
	for _, folder := range p.folders {
		p.files = append(p.files, folder.files...)
		for _, child := range folder.Children {
			if child.isBundle() {
				folder.bundles = append(folder.bundles, child)
			}
		}
	}
	for _, f := range p.files {
		if p.byPath[f.path] = f; f.language.isClang() {
			key := strings.ToLower(f.base())
			p.byBase[key] = append(p.byBase[key], f)
		}
	}
	p.findRealFiles()
}

func (p *planner) readFolder(folder *Folder) (faults []placedProblem) {
	// The C files beside Go files are cgo's.
	cgo := slices.ContainsFunc(folder.Names, func(name string) bool { return strings.HasSuffix(name, ".go") })
	var buffer []byte
	for _, name := range folder.Names {
		f := newFile(folder, name)
		if f.language == notSource || name[0] == '.' || manifest.IsManifest(name) || name == "LinuxMain.swift" || cgo && f.language.isClang() {
			continue
		}
		if strings.ContainsAny(f.path, `:\`) || strings.ContainsFunc(f.path, unicode.IsControl) || !utf8.ValidString(f.path) {
			faults = append(faults, problemAt(f, 0, "", "a Bazel label cannot hold this path (%q); rename it", f.path))
			continue
		}
		if folder.Unread {
			folder.files = append(folder.files, f)
			continue
		}
		err := p.read(f, &buffer)
		if inText, ok := errors.AsType[*source.Error](err); ok {
			faults = append(faults, problemAt(f, inText.Line, "", "%s", inText.Message))
		} else if onDisk, ok := errors.AsType[*fs.PathError](err); ok {
			faults = append(faults, problemAt(f, 0, "", "cannot be read: %v", onDisk.Err))
		} else if err != nil {
			faults = append(faults, problemAt(f, 0, "", "%s", strings.TrimPrefix(err.Error(), p.onDisk(f.path)+": ")))
		}
		// A link that leads nowhere would break the whole package.
		if f.target != brokenLink {
			folder.files = append(folder.files, f)
		}
	}
	for _, name := range folder.Generated {
		if f := newFile(folder, name); f.language != notSource && !slices.Contains(folder.Names, name) {
			f.generated = true
			folder.files = append(folder.files, f)
		}
	}
	return faults
}

const brokenLink = "?"

func (p *planner) read(f *file, buffer *[]byte) (err error) {
	name := p.onDisk(f.path)
	if _, notLink := os.Readlink(name); notLink == nil || f.folder.virtual {
		if f.target, err = filepath.EvalSymlinks(name); err != nil {
			f.target = brokenLink
			return errors.New("this link leads to no file")
		}
	}
	text, err := source.ReadInto(name, buffer)
	switch {
	case err != nil:
	case f.language == moduleMap:
		f.decls, err = modulemap.Parse(text)
	case f.language.isClang():
		f.clang, err = scan.C(text, f.language.isHeader())
	default:
		f.swift, err = scan.Swift(text)
	}
	return err
}
