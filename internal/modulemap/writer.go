package modulemap

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

// Format writes declarations as a module map.
func Format(decls []Decl) []byte {
	w := &writer{}
	for _, decl := range decls {
		decl.write(w)
	}
	return w.Bytes()
}

type writer struct {
	bytes.Buffer
	depth int
}

// line writes the words that are not empty.
func (w *writer) line(words ...string) {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	w.WriteString(strings.Repeat("  ", w.depth) + strings.Join(words, " ") + "\n")
}

func when(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

func quote(text string) string {
	out := []byte{'"'}
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c < ' ':
			out = fmt.Appendf(out, `\%03o`, c)
		default:
			out = append(out, c)
		}
	}
	return string(out) + `"`
}

// String returns the name as a map spells it.
func (n Name) String() string {
	parts := slices.Clone(n)
	for i, part := range parts {
		if keywords[part] || part != source.Identifier(part) || strings.ContainsFunc(part, func(r rune) bool { return r > '~' }) {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}

func bracketed(attributes []string) string {
	return when(len(attributes) > 0, "["+strings.Join(attributes, "] [")+"]")
}

func (m *Module) write(w *writer) {
	w.line(when(m.Explicit, "explicit"), when(m.Framework, "framework"), "module",
		when(m.Name == nil, "*"), m.Name.String(), bracketed(m.Attributes), "{")
	w.depth++
	for _, member := range m.Members {
		member.write(w)
	}
	w.depth--
	w.line("}")
}

func (h *Header) write(w *writer) {
	role := [...]string{"", "textual", "private", "private textual", "umbrella", "exclude"}[h.Role]
	var facts string
	if h.Size != nil {
		facts += fmt.Sprintf(" size %d", *h.Size)
	}
	if h.ModTime != nil {
		facts += fmt.Sprintf(" mtime %d", *h.ModTime)
	}
	w.line(role, "header", quote(h.Path), when(facts != "", "{"+facts+" }"))
}

func (e *Export) write(w *writer) {
	w.line("export", strings.Join(e.Name, ".")+when(e.Wildcard && e.Name != nil, ".")+when(e.Wildcard, "*"))
}

func (r *Requires) write(w *writer) {
	var features []string
	for _, feature := range r.Features {
		features = append(features, when(feature.Absent, "!")+feature.Name)
	}
	w.line("requires", strings.Join(features, ", "))
}

func (c *ConfigMacros) write(w *writer) {
	w.line("config_macros", bracketed(c.Attributes), strings.Join(c.Macros, ", "))
}

func (e *Extern) write(w *writer)      { w.line("extern module", e.Name.String(), quote(e.Path)) }
func (u *UmbrellaDir) write(w *writer) { w.line("umbrella", quote(u.Path)) }
func (e *ExportAs) write(w *writer)    { w.line("export_as", e.Name) }
func (l *Link) write(w *writer)        { w.line("link", when(l.Framework, "framework"), quote(l.Name)) }
func (u *Use) write(w *writer)         { w.line("use", u.Name.String()) }
func (c *Conflict) write(w *writer)    { w.line("conflict", c.Name.String()+",", quote(c.Message)) }
func (e *Exclude) write(w *writer)     { w.line("exclude", e.Name) }
