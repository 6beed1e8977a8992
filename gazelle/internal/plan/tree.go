package plan

import (
	"path"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/scan"
)

// A Tree is the input of a plan.
type Tree struct {
	// Dir is the root on disk, and Name names a module that lies there.
	Dir, Name string
	Root      *Folder
	// Partial is set when some folders are Unread.
	Partial bool
}

// A Folder is a folder that is not excluded. Its Path is "" for the root.
type Folder struct {
	Path             string
	Parent           *Folder
	Children         []*Folder
	Names, Generated []string
	// HasBuildFile is set for a Bazel package.
	HasBuildFile bool
	Rules        []*Rule
	// Unread is set where sources are not to be read, so that only the Rules count.
	Unread bool
	Settings
	// Module is set by the directive mixed_module, which may also give a ModuleName.
	Module, Container bool
	ModuleName        string

	files   []*file
	bundles []*Folder
	// virtual marks what lies behind a link to a folder, where no BUILD file can be written.
	virtual bool
	survey
}

// Settings holds the directives that a folder inherits.
type Settings struct {
	Platforms platform.Set
	// NoARC and IgnoreManifests are the opposites of mixed_arc and mixed_package_swift.
	NoARC, IgnoreManifests bool
	Assumed                map[string]scan.Value
	SDKModules             map[string]platform.Set
	// These hold patterns. Those for files start at the root.
	PublicHeaders, TextualHeaders, IgnoredImports []string
	// Override returns the label that `gazelle:resolve` gives to a module or an include.
	Override func(name string) (label Label, found bool)
}

// A Label names a target. Repository is empty for the tree's own.
type Label struct{ Repository, Package, Name string }

// Kind is the rule that builds a module.
type Kind string

// The kinds. Foreign stands for every rule of others that compiles such sources.
const (
	Library Kind = "mixed_library"
	Program Kind = "mixed_binary"
	Test    Kind = "mixed_test"
	Macro   Kind = "mixed_macro"
	Import  Kind = "mixed_import"
	// Part holds the files of a module that lie in another package.
	Part    Kind = "filegroup"
	Foreign Kind = ""
)

// A Rule is a target that a BUILD file already has.
type Rule struct {
	Name string
	Kind Kind
	// Fixed is set when Gazelle may not change the rule.
	Fixed bool
	// Modules holds the names that import it. NamesModule is set if they are not the default.
	Modules     []string
	NamesModule bool
	// Files maps the path of each file that it lists to the attribute.
	Files map[string]string
	// Kept holds those that Gazelle cannot move: they are in a glob, or marked `# keep`.
	Kept map[string]bool
	// Lists holds the attributes that are lists of plain text.
	Lists map[string][]string
	// Another rule's headers are also found without StripPrefix, under IncludePrefix.
	StripPrefix, IncludePrefix string
}

func (f *Folder) name() string { return path.Base(f.Path) }

func (f *Folder) holds(other *Folder) bool {
	for other != nil && other != f {
		other = other.Parent
	}
	return other != nil
}

func commonAncestor(a, b *Folder) *Folder {
	for !a.holds(b) {
		a = a.Parent
	}
	return a
}

func (f *Folder) find(relative string) *Folder {
	for name := range strings.SplitSeq(path.Clean(relative), "/") {
		parent := f
		switch f = nil; name {
		case ".":
			f = parent
		case "..":
			f = parent.Parent
		default:
			for _, child := range parent.Children {
				if child.name() == name {
					f = child
				}
			}
		}
		if f == nil {
			break
		}
	}
	return f
}

// walk visits the folder, and below each one for which visit returns true.
func (f *Folder) walk(visit func(*Folder) bool) {
	if visit(f) {
		for _, child := range f.Children {
			child.walk(visit)
		}
	}
}

func (f *Folder) allFiles() (files []*file) {
	f.walk(func(below *Folder) bool {
		files = append(files, below.files...)
		return true
	})
	return files
}
