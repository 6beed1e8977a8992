package plan

import (
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// survey is what one pass knows of a folder.
type survey struct {
	modules []*module
	// primary takes the files of the subtree that nothing else does.
	primary *module
	// These speak of free files: some lie in the folder, some in its subtree.
	hasSources, leadsToSources bool
	// isProgram is set where the files show a program, isLibrary where they show a module that others use.
	isProgram, isLibrary bool
	libraryBelow         bool
	programsBelow        int
	inHeaderFolder       bool
	inTests              bool
}

// discover groups the files that nothing has claimed. Each goes to the nearest folder above it that
// is a module's root: one that a directive or the sources show to be one, or else the topmost
// folder that is not a mere container of modules.
func (p *planner) discover() {
	for _, folder := range p.folders[1:] {
		folder.inHeaderFolder = folder.Parent.inHeaderFolder || headerFolders.names(folder)
		folder.inTests = folder.Parent.inTests || testName.MatchString(folder.name())
	}
	p.Root.walk(func(folder *Folder) bool {
		if folder.isBundle() {
			return false
		}
		p.markRoots(folder)
		return true
	})
	for _, folder := range slices.Backward(p.folders[1:]) {
		if folder.leadsToSources = folder.leadsToSources || folder.hasSources; folder.leadsToSources && !folder.isBundle() {
			folder.isLibrary = folder.isLibrary || !folder.inHeaderFolder && p.speaksOf(folder)
			folder.Parent.leadsToSources = true
		}
		if folder.isProgram {
			folder.programsBelow = 1
		}
		folder.Parent.programsBelow += folder.programsBelow
		claimed := folder.Module || slices.ContainsFunc(folder.modules, func(m *module) bool { return m.kind == Library })
		folder.Parent.libraryBelow = folder.Parent.libraryBelow || !folder.inTests && (folder.isLibrary || folder.libraryBelow || claimed)
	}
	p.assign(p.Root, nil)
	p.dropEmptyModules()
}

// moduleFolderOf climbs out of the folders that are only a part of a module.
func (p *planner) moduleFolderOf(folder *Folder) *Folder {
	for folder != p.Root && (folder.virtual || folder.inHeaderFolder || partFolders.names(folder) && folder.Parent != p.Root) {
		folder = folder.Parent
	}
	return folder
}

func (p *planner) markRoots(folder *Folder) {
	root := p.moduleFolderOf(folder)
	for _, f := range folder.files {
		if !f.free() || f.language == swiftInterface {
			continue
		}
		folder.hasSources = folder.hasSources || f.language != moduleMap
		switch {
		case f.isMain():
			root.isProgram = true
		case f.declaredModule() != "":
			for named := root; named != p.Root; named = named.Parent {
				if source.Identifier(named.name()) == f.declaredModule() {
					root = named
				}
			}
			root.isLibrary = true
		case stem(f.path) == root.name() && p.gathers(f, root) && root.Parent != nil && !root.Parent.hasSources:
			root.isLibrary = true
		}
	}
}

// assign gives out the free files of a subtree, which lies in the given module or in none.
func (p *planner) assign(folder *Folder, outer *module) {
	if folder.isBundle() || !folder.leadsToSources && !folder.hasSources && !folder.Module {
		return
	}
	current := p.moduleStartedBy(folder, outer)
	for _, f := range folder.files {
		if f.free() && f.language != swiftInterface && current != nil {
			current.add(f)
		}
	}
	// The root has no name that says what it holds, so it takes only the src/ beside an include/.
	rootTakesParts := folder == p.Root && slices.ContainsFunc(folder.Children, func(f *Folder) bool { return f.inHeaderFolder && f.leadsToSources })
	for _, child := range folder.Children {
		isPart := child.virtual || child.inHeaderFolder || rootTakesParts && partFolders.names(child)
		switch {
		case current == nil && isPart:
			p.assign(child, p.moduleAt(folder, p.targetNameOf(folder), Library, byDefault))
		case folder.Container && !isPart, folder == p.Root && !folder.Module && !isPart:
			p.assign(child, nil)
		default:
			p.assign(child, current)
		}
	}
}

// moduleStartedBy returns the module of a folder's own files, or nil for a container that has none.
func (p *planner) moduleStartedBy(folder *Folder, outer *module) *module {
	start := func(reason origin) *module {
		m := p.moduleAt(folder, p.targetNameOf(folder), Library, reason)
		if m.origin < byManifest && m.target != p.targetNameOf(folder) {
			m.name = source.Identifier(p.targetNameOf(folder))
		}
		if m.declared != nil {
			// What a manifest's target leaves out stays out of it.
			return nil
		}
		return m
	}
	if folder.primary != nil && folder.primary.declared == nil {
		return folder.primary
	}
	if folder.Module {
		m := start(byDirective)
		if m != nil && folder.ModuleName != "" {
			m.name = folder.ModuleName
		}
		return m
	}
	if folder.virtual || folder.inHeaderFolder {
		return outer
	}
	// In Kit/Kit and Kit/Sources/Kit the outer folder is the module's, and no directive splits that.
	namesake := outer != nil && strings.EqualFold(outer.folder.name(), folder.name()) && outer.folder != p.Root
	shown := (folder.isProgram || folder.isLibrary) && !namesake && (outer == nil || outer.origin != byDirective)
	startsTests := folder.inTests && (outer == nil || !outer.folder.inTests)
	switch {
	case folder.Container || folder == p.Root:
		if !folder.hasSources && !shown {
			return nil
		}
	case shown:
		return start(byEvidence)
	case outer != nil && !startsTests:
		return outer
	case !folder.hasSources && (folder.libraryBelow || folder.programsBelow > 1 || containerFolders.names(folder) || holdsOnlyRoots(folder)):
		return nil
	}
	return start(byDefault)
}

// holdsOnlyRoots reports whether every source of a subtree lies in a module that the files show.
func holdsOnlyRoots(folder *Folder) bool {
	return !folder.hasSources && !slices.ContainsFunc(folder.Children, func(child *Folder) bool {
		return child.leadsToSources && !child.isProgram && !child.isLibrary && !child.inTests && !holdsOnlyRoots(child)
	})
}
