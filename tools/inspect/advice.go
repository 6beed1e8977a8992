package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rules_swift_objc/internal/labels"
	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// A suggestion is a change that would rebuild less.
type suggestion struct {
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Message string `json:"message"`
}

// includes returns what each file of the project includes.
func (p *project) includes() map[string][]string {
	included := map[string][]string{}
	seen := map[[2]string]bool{}
	for _, t := range p.targets {
		for _, compile := range t.compiles {
			for _, edge := range compile.Includes {
				if !seen[edge] {
					seen[edge], included[edge[0]] = true, append(included[edge[0]], edge[1])
				}
			}
		}
	}
	return included
}

var (
	comments   = regexp.MustCompile(`(?s)/\*.*?\*/|(?m://.*?$|^#\s*(?:import|include).*?$)`)
	wordOrStar = regexp.MustCompile(`(\w+)(\s*\*)?`)
	className  = regexp.MustCompile(`@interface\s+(\w+)\s*:`)
)

// forwardDeclarations finds the includes in headers that serve only for pointers to classes.
func (p *project) forwardDeclarations() (advice []suggestion) {
	included := p.includes()
	code, names := map[string]string{}, map[string][]string{}
	for header := range p.owners {
		text, _ := source.Read(p.onDisk(header))
		scanned, _ := scan.C(text, true)
		code[header], names[header] = comments.ReplaceAllString(string(text), ""), slices.Concat(scanned.Defined, scanned.Macros)
	}
	for _, header := range slices.Sorted(maps.Keys(p.owners)) {
		onlyPointer := map[string]bool{}
		for _, match := range wordOrStar.FindAllStringSubmatch(code[header], -1) {
			before, seen := onlyPointer[match[1]]
			onlyPointer[match[1]] = match[2] != "" && (before || !seen)
		}
		for _, other := range included[header] {
			var classes []string
			needed := false
			for reach, i := []string{other}, 0; i < len(reach) && !needed; i++ {
				for _, name := range names[reach[i]] {
					pointer, used := onlyPointer[name]
					isClass := used && slices.ContainsFunc(className.FindAllStringSubmatch(code[reach[i]], -1), func(match []string) bool { return match[1] == name })
					if needed = needed || used && !(pointer && isClass); isClass {
						classes = append(classes, name)
					}
				}
				reach = append(reach, slices.DeleteFunc(slices.Clone(included[reach[i]]), func(next string) bool { return slices.Contains(reach, next) })...)
			}
			if len(classes) > 0 && !needed && isSourceFile(header) {
				message := fmt.Sprintf("%s includes %s only for pointers. Write `@class %s;` instead.", header, other, strings.Join(classes, ", "))
				advice = append(advice, suggestion{"forward_declaration", header, message})
			}
		}
	}
	return advice
}

// dependencyAdvice goes by includes and imports, so a dependency that is only linked counts as unused.
func (p *project) dependencyAdvice() (advice []suggestion) {
	included := p.includes()
	for _, t := range p.targets {
		for _, dep := range p.targets {
			isDep := func(label string) bool { return labels.Short(label) == dep.Label }
			public := slices.ContainsFunc(t.Deps, isDep)
			if !public && !slices.ContainsFunc(t.PrivateDeps, isDep) || len(dep.Objects) == 0 && len(dep.Deps) > 0 {
				continue
			}
			uses := func(file string) bool {
				if slices.ContainsFunc(included[file], func(header string) bool { return p.owners[header] == dep }) {
					return true
				}
				// An @import, or a header that no source here includes, is not in the tree.
				text, _ := source.Read(p.onDisk(file))
				scanned, _ := scan.C(text, false)
				return slices.ContainsFunc(scanned.Includes, func(include scan.Include) bool {
					return strings.Split(include.Name, ".")[0] == dep.Module || slices.ContainsFunc(dep.Headers, func(header string) bool {
						return strings.HasSuffix("/"+header, "/"+strings.TrimPrefix(include.Name, dep.Module+"/"))
					})
				})
			}
			exposed, used := slices.ContainsFunc(t.Headers, uses), slices.ContainsFunc(t.PrivateHeaders, uses)
			for _, compile := range t.compiles {
				exposed = exposed || slices.Contains(compile.Imports, dep.Module)
				used = used || slices.Contains(compile.HiddenImports, dep.Module) || !compile.Swift && uses(compile.Sources[0])
			}
			switch {
			case !exposed && !used:
				message := fmt.Sprintf("%s neither imports nor includes %s. Remove it, unless it is there to be linked.", t.Label, dep.Label)
				advice = append(advice, suggestion{"unused_dependency", t.Label, message})
			case !exposed && public && t.IsLibrary:
				message := fmt.Sprintf("%s could have %s in private_deps.", t.Label, dep.Label)
				advice = append(advice, suggestion{"private_dependency", t.Label, message})
			}
		}
	}
	return advice
}
