package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"rules_swift_objc/internal/headernames"
	"rules_swift_objc/internal/hmap"
)

// A headerGroup is the headers that one target puts in one layer.
type headerGroup struct {
	headernames.Owner
	layer, owner string
	indirect     bool
	headers      []string
}

// writeHeaderMaps writes the folder that header_view.go describes. It reads no header.
func writeHeaderMaps(a *action) error {
	var groups []*headerGroup
	var layer string
	field := func(name, usage string, set func(*headerGroup, string)) {
		a.flags.Func(name, usage, func(value string) error {
			if name == "owner" {
				groups = append(groups, &headerGroup{layer: layer})
			}
			set(groups[len(groups)-1], value)
			return nil
		})
	}
	output := a.flags.String("output", "", "the folder to write")
	systemHeaders := a.flags.String("system-headers", "", "a file with the names of the SDK's headers")
	a.flags.StringVar(&layer, "layer", "", "the layer of the groups that follow")
	field("owner", "starts a group: its target", func(g *headerGroup, value string) { g.owner = value })
	field("module", "its module; without one, its headers get no names", func(g *headerGroup, value string) { g.Module = value })
	field("root", "its package", func(g *headerGroup, value string) { g.Package = value })
	field("include", "a folder to search", func(g *headerGroup, value string) { g.Includes = append(g.Includes, value) })
	field("prefix", "another name for its module", func(g *headerGroup, value string) { g.Prefixes = append(g.Prefixes, value) })
	field("header", "a header", func(g *headerGroup, value string) { g.headers = append(g.headers, value) })
	forward := a.flags.Bool("forward", false, "write forwarding headers instead of an overlay, which other rules cannot take")
	var direct []string
	a.list(&direct, "direct", "a target whose headers may be included directly")
	if err := a.parse(); err != nil {
		return err
	}
	for _, group := range groups {
		group.indirect = group.owner != "" && group.owner != a.label && !slices.Contains(direct, group.owner)
	}
	system, err := readLines(*systemHeaders)
	if err != nil {
		return err
	}
	for name, data := range layOutHeaders(*output, groups, system, *forward) {
		if err := errors.Join(os.MkdirAll(path.Dir(path.Join(*output, name)), 0o755), writeFile(path.Join(*output, name), data)); err != nil {
			return err
		}
	}
	return nil
}

type claim struct {
	header string
	group  *headerGroup
}

func (g *headerGroup) names(header string) []headernames.Name {
	if g.Module == "" {
		return nil
	}
	byPath := headernames.Name{Text: header}
	if path.Base(header) == g.Module+".h" && strings.HasSuffix(path.Dir(header), intermediateSuffix) {
		// The generated umbrella must not take a bare name from a real header.
		return []headernames.Name{byPath, {Text: g.Module + "/" + g.Module + ".h", Angled: true}}
	}
	return append(g.Of(repositoryPath(header)), byPath)
}

// layOutHeaders returns the contents of the folder, by file name.
func layOutHeaders(folder string, groups []*headerGroup, system []string, forward bool) map[string][]byte {
	claims := map[headernames.Name][]claim{}
	lists := map[string][]byte{}
	cases := caseIndex{}
	cases.add(path.Join(folder, ambiguousFile))
	for _, name := range system {
		cases.add(name)
	}
	for _, group := range groups {
		lists[group.layer+listSuffix] = fmt.Appendf(lists[group.layer+listSuffix], "\t%s\t%s\t%t\n", group.owner, group.Module, group.indirect)
		for _, header := range group.headers {
			lists[group.layer+listSuffix] = append(append(lists[group.layer+listSuffix], header...), '\n')
			cases.add(path.Base(header))
			cases.add(header)
			for _, name := range group.names(header) {
				cases.add(name.Text)
				claims[name] = append(claims[name], claim{header, group})
			}
		}
	}

	tables := map[string]map[string]string{}
	overlay := map[string]string{}
	var ties []string
	for name, rivals := range claims {
		suffix, virtualFolder := quotedSuffix, quotedFolder
		if name.Angled {
			suffix, virtualFolder = angledSuffix, angledFolder
		}
		// Backwards, so that in the overlay the first layer has the last word.
		for _, layer := range slices.Backward(layers) {
			headers := contenders(name, rivals, layer.name)
			if len(headers) == 0 {
				continue
			}
			header := headers[0]
			if len(headers) > 1 {
				header = path.Join(folder, ambiguousFile)
				ties = append(ties, name.Text+"\t"+strings.Join(headers, "\t"))
			}
			if cases.differs(name.Text) {
				overlay[path.Join(folder, virtualFolder, name.Text)] = header
				continue
			}
			if tables[layer.name+suffix] == nil {
				tables[layer.name+suffix] = map[string]string{}
			}
			if cases.differs(header) || !strings.Contains(header, "/") {
				header = "./" + header
			}
			// Clang looks a relative result up again, in the same map.
			tables[layer.name+suffix][name.Text], tables[layer.name+suffix][header] = header, header
		}
		if !name.Angled && !strings.Contains(name.Text, "/") {
			keepOwnMeaning(overlay, name.Text, rivals)
		}
	}

	files := lists
	// Other rules name this layer's maps without knowing whether it has headers.
	files["deps"+quotedSuffix], files["deps"+angledSuffix] = hmap.Encode(nil), hmap.Encode(nil)
	for name, table := range tables {
		files[name] = hmap.Encode(table)
	}
	for name, header := range overlay {
		if inside, found := headernames.Below(folder, name); found && forward {
			files[inside] = []byte(`#include "` + strings.Repeat("../", strings.Count(name, "/")) + header + "\"\n")
		}
	}
	if len(overlay) > 0 && !forward {
		files[overlayFile] = formatOverlay(overlay)
	}
	if slices.Sort(ties); len(ties) > 0 {
		files[ambiguousFile] = []byte("#error " + ambiguousMessage + "\n")
		files[ambiguousFile+listSuffix] = []byte(strings.Join(ties, "\n") + "\n")
	}
	return files
}

const ambiguousMessage = "more than one header has this name"

// contenders returns the headers that a name could mean in a layer, or nil if the layer has none.
// A target's private headers tie with its public ones, and its private deps with its deps.
// A header's whole path means that header, whatever else has the same name.
func contenders(name headernames.Name, rivals []claim, layer string) (headers []string) {
	if !slices.ContainsFunc(rivals, func(c claim) bool { return c.group.layer == layer }) {
		return nil
	}
	peer := map[string]string{"private": "public", "private_deps": "deps"}[layer]
	for _, c := range rivals {
		generated := strings.HasSuffix(path.Dir(c.header), intermediateSuffix)
		if c.group.layer != layer && (c.group.layer != peer || generated) {
			continue
		}
		if c.header == name.Text || name.Angled && name.Text == c.group.Module+"/"+strings.TrimPrefix(c.header, c.group.Package+"/") {
			return []string{c.header}
		}
		headers = append(headers, c.header)
	}
	slices.Sort(headers)
	return slices.Compact(headers)
}

// keepOwnMeaning makes a contested bare name mean, in a dependency's headers, that dependency's file.
// Clang looks beside the includer first, so the overlay puts the file there.
func keepOwnMeaning(overlay map[string]string, name string, rivals []claim) {
	if !slices.ContainsFunc(rivals, func(c claim) bool { return c.group.owner != rivals[0].group.owner }) {
		return
	}
	for _, c := range rivals {
		twin := slices.ContainsFunc(rivals, func(other claim) bool { return other.group == c.group && other.header != c.header })
		if twin || !strings.HasSuffix(c.group.layer, "deps") {
			continue
		}
		for _, neighbour := range c.group.headers {
			beside := path.Join(path.Dir(neighbour), name)
			if !slices.ContainsFunc(rivals, func(other claim) bool { return other.header == beside }) {
				overlay[beside] = c.header
			}
		}
	}
}

// A caseIndex finds names that a header map would confuse. It maps a folded name to the one name
// that has it, or to "" for several.
type caseIndex map[string]string

func (c caseIndex) add(name string) {
	folded := hmap.Fold(name)
	if first, seen := c[folded]; !seen {
		c[folded] = name
	} else if first != name {
		c[folded] = ""
	}
}

func (c caseIndex) differs(name string) bool { return c[hmap.Fold(name)] == "" }

func formatOverlay(entries map[string]string) []byte {
	// In YAML's single quotes only the quote itself is special.
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	text := []byte("{version: 0, case-sensitive: true, roots: [\n")
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		text = fmt.Appendf(text, "{type: file, name: %s, external-contents: %s},\n", quote("./"+name), quote(entries[name]))
	}
	return append(text, "]}\n"...)
}
