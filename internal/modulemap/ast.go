// Package modulemap reads and writes Clang's module map language.
//
// A map is never patched as text: it is parsed into a tree, changed there and written afresh, so a
// file name can never become a declaration.
package modulemap

// A Decl is one declaration. A file holds only *Module and *Extern.
type Decl interface{ write(*writer) }

// Name is a dotted module name, split at the dots.
type Name []string

// Module is `[explicit] [framework] module Name [attributes] { Members }`.
type Module struct {
	Explicit, Framework bool
	Name                Name // Nil for `module *`.
	Attributes          []string
	Members             []Decl
}

// Extern is `extern module Name "Path"`.
type Extern struct {
	Name Name
	Path string
}

// Role says how a header belongs to its module.
type Role int

// The roles of a header.
const (
	Normal Role = iota
	Textual
	Private
	PrivateTextual
	Umbrella
	Excluded
)

// Header is `[role] header "Path" [{ size N mtime N }]`.
type Header struct {
	Role          Role
	Path          string
	Size, ModTime *uint64
	Line          int
}

// UmbrellaDir is `umbrella "Path"`.
type UmbrellaDir struct {
	Path string
	Line int
}

// Export is `export Name`, `export Name.*` or `export *`.
type Export struct {
	Name     Name
	Wildcard bool
}

// ExportAs is `export_as Name`.
type ExportAs struct{ Name string }

// Feature is one entry of a `requires` list.
type Feature struct {
	Name   string
	Absent bool
}

// Requires is `requires feature, !feature`.
type Requires struct{ Features []Feature }

// Link is `link [framework] "Name"`.
type Link struct {
	Framework bool
	Name      string
}

// Use is `use Name`.
type Use struct{ Name Name }

// Conflict is `conflict Name, "Message"`.
type Conflict struct {
	Name    Name
	Message string
}

// ConfigMacros is `config_macros [attributes] A, B`.
type ConfigMacros struct{ Attributes, Macros []string }

// Exclude is `exclude Name`, which only `framework module *` holds.
type Exclude struct{ Name string }

// Walk calls visit for each declaration, parents before their members.
func Walk(decls []Decl, visit func(Decl)) {
	for _, decl := range decls {
		visit(decl)
		if module, ok := decl.(*Module); ok {
			Walk(module.Members, visit)
		}
	}
}

// Find returns the module of that name among decls, or nil.
func Find(decls []Decl, name string) *Module {
	for _, decl := range decls {
		if module, ok := decl.(*Module); ok && len(module.Name) == 1 && module.Name[0] == name {
			return module
		}
	}
	return nil
}
