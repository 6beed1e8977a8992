package modulemap

import (
	"fmt"
	"strconv"
	"strings"

	"rules_swift_objc/internal/source"
)

// Limits, well above real maps: the largest in Apple's SDKs are 100 kB and nest five deep.
const (
	MaxSize  = 16 << 20
	MaxDepth = 100
)

// ParseFile parses the map at path. An error starts with "path:line:column".
func ParseFile(path string) ([]Decl, error) {
	text, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	decls, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return decls, nil
}

// Parse parses a map. An error is a *source.Error.
func Parse(text []byte) (decls []Decl, err error) {
	p := &parser{text: source.Normalize(text), line: 1}
	defer func() {
		if recovered := recover(); recovered != nil {
			err = recovered.(*source.Error)
		}
	}()
	if len(text) > MaxSize {
		p.failAt(0, "a module map may hold at most %d MB", MaxSize>>20)
	}
	top := &scope{}
	for p.next(); p.token.kind != end; {
		decls = append(decls, p.module(top))
	}
	return decls, nil
}

type parser struct{ lexer }

// A scope is what is known so far about one module, or about the file at depth 0.
type scope struct {
	depth                 int
	children              map[string]*scope
	umbrella, hasInferred bool
	// A module from another file, as in a private map's `module Kit.Private`.
	foreign bool
}

func (s *scope) add(name string) *scope {
	if s.children == nil {
		s.children = map[string]*scope{}
	}
	s.children[name] = &scope{depth: s.depth + 1}
	return s.children[name]
}

func (p *parser) fail(format string, args ...any) { p.failAt(p.token.offset, format, args...) }

func (p *parser) at(text string) bool {
	return (p.token.kind == keyword || p.token.kind == punctuation) && p.token.text == text
}

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail("expected %q", text)
	}
}

func (p *parser) take(want kind, what string) string {
	if p.token.kind != want {
		p.fail("expected %s", what)
	}
	return p.next().text
}

func (p *parser) name() Name {
	var name Name
	for more := true; more; more = p.accept(".") {
		if p.token.kind != identifier && p.token.kind != quoted {
			p.fail("expected a module name")
		}
		name = append(name, p.next().text)
	}
	return name
}

func (p *parser) attributes() (attributes []string) {
	for p.accept("[") {
		attributes = append(attributes, p.take(identifier, "an attribute"))
		p.expect("]")
	}
	return attributes
}

func (p *parser) module(parent *scope) Decl {
	if p.accept("extern") {
		p.expect("module")
		return &Extern{Name: p.name(), Path: p.take(quoted, "the path of a module map")}
	}
	start := p.token.offset
	module := &Module{Explicit: p.accept("explicit"), Framework: p.accept("framework")}
	p.expect("module")
	if p.at("*") {
		return p.inferredModule(module, parent)
	}
	module.Name = p.name()
	if parent.depth > 0 && len(module.Name) > 1 {
		p.failAt(start, "only a top-level module can have a dotted name")
	}
	if module.Explicit && parent.depth == 0 && len(module.Name) == 1 {
		p.failAt(start, "a top-level module cannot be explicit")
	}
	own := p.define(parent, module.Name, start)
	module.Attributes = p.attributes()
	for p.expect("{"); !p.accept("}"); {
		module.Members = append(module.Members, p.member(own))
	}
	return module
}

func (p *parser) define(parent *scope, name Name, offset int) *scope {
	if parent.depth+len(name) > MaxDepth {
		p.failAt(offset, "modules may nest at most %d deep", MaxDepth)
	}
	for _, part := range name[:len(name)-1] {
		if parent.children[part] == nil {
			if parent.depth > 0 && !parent.foreign {
				p.failAt(offset, "no module %s is defined before its submodule", part)
			}
			parent.add(part).foreign = true
		}
		parent = parent.children[part]
	}
	if parent.children[name[len(name)-1]] != nil {
		p.failAt(offset, "module %s is defined twice", strings.Join(name, "."))
	}
	return parent.add(name[len(name)-1])
}

func (p *parser) inferredModule(module *Module, parent *scope) Decl {
	switch top := parent.depth == 0; {
	case top && (!module.Framework || module.Explicit):
		p.fail("at the top level only `framework module *` can be inferred")
	case !top && module.Framework:
		p.fail("an inferred submodule cannot be a framework")
	case !top && !parent.umbrella:
		p.fail("inferred submodules need an umbrella before them")
	case !top && parent.hasInferred:
		p.fail("submodules are already inferred")
	}
	parent.hasInferred = true
	p.next()
	module.Attributes = p.attributes()
	for p.expect("{"); !p.accept("}"); {
		if parent.depth == 0 {
			p.expect("exclude")
			module.Members = append(module.Members, &Exclude{p.take(identifier, "a module name")})
		} else {
			p.expect("export")
			p.expect("*")
			module.Members = append(module.Members, &Export{Wildcard: true})
		}
	}
	return module
}

func (p *parser) member(own *scope) Decl {
	if p.at("explicit") || p.at("extern") || p.at("framework") || p.at("module") {
		return p.module(own)
	}
	if own.depth > 1 && (p.at("use") || p.at("export_as") || p.at("config_macros")) {
		p.fail("only a top-level module can have %s", p.token.text)
	}
	switch {
	case p.at("header"):
		return p.header(Normal)
	case p.accept("textual"):
		return p.header(Textual)
	case p.accept("exclude"):
		return p.header(Excluded)
	case p.accept("private"):
		if p.accept("textual") {
			return p.header(PrivateTextual)
		}
		return p.header(Private)
	case p.at("umbrella"):
		return p.umbrella(own)
	case p.accept("export"):
		return p.export()
	case p.accept("export_as"):
		return &ExportAs{p.take(identifier, "a module name")}
	case p.accept("use"):
		return &Use{p.name()}
	case p.accept("link"):
		return &Link{Framework: p.accept("framework"), Name: p.take(quoted, "the name of a library")}
	case p.accept("requires"):
		requires := &Requires{}
		for more := true; more; more = p.accept(",") {
			requires.Features = append(requires.Features, Feature{Absent: p.accept("!"), Name: p.take(identifier, "a feature")})
		}
		return requires
	case p.accept("conflict"):
		name := p.name()
		p.expect(",")
		return &Conflict{name, p.take(quoted, "a message")}
	case p.accept("config_macros"):
		config := &ConfigMacros{Attributes: p.attributes()}
		for more := p.token.kind == identifier; more; more = p.accept(",") {
			config.Macros = append(config.Macros, p.take(identifier, "a macro's name"))
		}
		return config
	}
	p.fail(`expected a member of the module, or "}"`)
	return nil
}

func (p *parser) umbrella(own *scope) Decl {
	if own.umbrella {
		p.fail("this module already has an umbrella")
	}
	own.umbrella = true
	line := p.next().line
	if p.at("header") {
		return p.header(Umbrella)
	}
	return &UmbrellaDir{p.take(quoted, "the path of a folder"), line}
}

func (p *parser) header(role Role) Decl {
	p.expect("header")
	header := &Header{Role: role, Line: p.token.line}
	header.Path = p.take(quoted, "the path of a header")
	if !p.accept("{") {
		return header
	}
	for !p.accept("}") {
		field := map[string]**uint64{"size": &header.Size, "mtime": &header.ModTime}[p.token.text]
		if field == nil || p.token.kind != identifier || *field != nil {
			p.fail("expected size or mtime, each at most once")
		}
		p.next()
		value, err := strconv.ParseUint(p.token.text, 0, 64)
		if err != nil || p.token.kind != integer {
			p.fail("expected a number")
		}
		p.next()
		*field = &value
	}
	return header
}

func (p *parser) export() Decl {
	export := &Export{}
	for more := true; more; more = p.accept(".") {
		if export.Wildcard = p.accept("*"); export.Wildcard {
			break
		}
		export.Name = append(export.Name, p.take(identifier, "a module name or *"))
	}
	return export
}
