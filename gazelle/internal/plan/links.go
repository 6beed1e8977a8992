package plan

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
)

// followFolderLinks adds what lies behind each link to a folder, which Gazelle lists as a file.
func (p *planner) followFolderLinks(folder *Folder) {
	for _, name := range folder.Names {
		if folder.Unread || IsSource(name) || Skips(name) || folder == p.Root && strings.HasPrefix(name, "bazel-") {
			continue
		}
		child := &Folder{Path: path.Join(folder.Path, name), Parent: folder, Settings: folder.Settings, virtual: true}
		if info, err := os.Stat(p.onDisk(child.Path)); err != nil || !info.IsDir() || slices.ContainsFunc(folder.Children, func(f *Folder) bool { return f.Path == child.Path }) {
			continue
		}
		if p.loops(child) {
			p.faults = append(p.faults, problemAt(newFile(folder, name), 0, "", "this link leads to a folder that holds it, and is not followed"))
			continue
		}
		entries, _ := os.ReadDir(p.onDisk(child.Path))
		for _, entry := range entries {
			child.Names = append(child.Names, entry.Name())
		}
		folder.Children = append(folder.Children, child)
	}
}

func (p *planner) loops(link *Folder) bool {
	target, _ := filepath.EvalSymlinks(p.onDisk(link.Path))
	for outer := link.Parent; outer != nil; outer = outer.Parent {
		real, _ := filepath.EvalSymlinks(p.onDisk(outer.Path))
		if _, inside := headernames.Below(target, real); inside || real == target {
			return true
		}
	}
	return false
}

func (p *planner) findRealFiles() {
	root, _ := filepath.EvalSymlinks(p.Dir)
	outside := map[string]*file{}
	for _, f := range p.files {
		if f.target == "" {
			continue
		}
		if relative, _ := headernames.Below(root, f.target); p.byPath[relative] != nil {
			f.real = p.byPath[relative]
		} else if first := outside[f.target]; first != nil {
			f.real = first
		} else {
			outside[f.target] = f
		}
	}
}

// listOnce lets the real file, or else the first link, stand for all that are the same in a module.
func (m *module) listOnce() {
	first := map[*file]*file{}
	for _, f := range m.files {
		if f.real == f {
			continue
		}
		if f.real.owner == m {
			first[f.real] = f.real
		}
		if same := first[f.real]; same != nil {
			f.owner, f.listed, same.offered = nil, same, same.offered || f.offered
		} else {
			first[f.real] = f
		}
	}
	m.dropLostFiles()
}

// yieldRealFiles keeps a file that the module lists by a link from becoming a module of its own.
func (m *module) yieldRealFiles() {
	for _, f := range m.files {
		if f.real.free() {
			f.real.listed = f
		}
	}
}

// settleLinks decides who lists a file that lies in one module and has a link in another.
func (p *planner) settleLinks() {
	linked := map[*file]*file{}
	for _, m := range p.modules {
		m.listOnce()
		for _, f := range m.files {
			if f.real != f && linked[f.real] == nil {
				linked[f.real] = f
			}
		}
	}
	for _, m := range p.modules {
		// A folder of nothing but shared sources is no module.
		if m.origin == byDefault && !slices.ContainsFunc(m.files, func(f *file) bool { return linked[f] == nil }) {
			for _, f := range m.files {
				f.owner, f.listed = nil, linked[f]
			}
		}
	}
	for _, f := range p.files {
		// Each module compiles its own copy of a source, and a header has one owner.
		if f.real != f && f.owner != nil && !f.offered && f.language.isHeader() && f.real.owner != nil {
			f.owner, f.listed = nil, f.real
		}
	}
	p.dropEmptyModules()
}
