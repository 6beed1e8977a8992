package plan

import (
	"fmt"
	"slices"
	"strings"
)

// An edge is a line by which one module needs another.
type edge struct {
	from *file
	*use
}

func (m *module) edges() (edges []edge) {
	for _, f := range m.files {
		for i := range f.uses {
			if u := &f.uses[i]; u.module != nil && u.module != m && !m.fixed() {
				edges = append(edges, edge{f, u})
			}
		}
	}
	return edges
}

// cycles returns the graph's strongly connected components of more than one module, by Tarjan's method.
func (p *planner) cycles() (components [][]*module) {
	order := map[*module]int{}
	var stack []*module
	var visit func(m *module) int
	visit = func(m *module) int {
		if at, seen := order[m]; seen {
			return at
		}
		own, height := len(order), len(stack)
		order[m], stack = own, append(stack, m)
		lowest := own
		for _, e := range m.edges() {
			lowest = min(lowest, visit(e.module))
		}
		if lowest == own {
			if len(stack) > height+1 {
				components = append(components, slices.Clone(stack[height:]))
			}
			for _, done := range stack[height:] {
				order[done] = len(p.modules)
			}
			stack = stack[:height]
		}
		return lowest
	}
	for _, m := range p.modules {
		visit(m)
	}
	return components
}

// mergeCycles makes one module of folders that include each other, where no import would break.
func (p *planner) mergeCycles() (merged bool) {
	for _, cycle := range p.cycles() {
		var named []*module
		kind := Library
		swiftNames := words{}
		possible := true
		for _, m := range cycle {
			if name := m.moduleName(); p.evidence.imported[name] || p.evidence.generated[name] || m.moduleMap != nil {
				named = append(named, m)
			}
			if m.kind == Test {
				kind = Test
			}
			possible = possible && m.origin < byDirective && (m.kind == Library || m.kind == Test) && m.folder.inTests == cycle[0].folder.inTests
			for _, f := range m.files {
				possible = possible && !swiftNames[f.base()]
				swiftNames[f.base()] = f.language == swift
			}
		}
		if !possible || len(named) > 1 {
			continue
		}
		var name string
		if len(named) == 1 {
			name = named[0].moduleName()
		}
		whole := p.merge(cycle, kind)
		if name != "" {
			whole.name = name
		}
		whole.chooseModuleMap()
		for _, m := range p.modules {
			if slices.Contains(cycle, m.library) {
				m.library = whole
			}
		}
		merged = true
	}
	p.dropEmptyModules()
	return merged
}

// reportCycles first drops the optional imports that close a cycle, since no build could have those.
func (p *planner) reportCycles() {
	for _, cycle := range p.cycles() {
		for _, m := range cycle {
			for _, e := range m.edges() {
				if !e.certain && slices.Contains(cycle, e.module) {
					*e.use = use{settled: true}
				}
			}
		}
	}
	for _, cycle := range p.cycles() {
		loop := shortestLoop(cycle)
		var lines []string
		for _, e := range loop {
			lines = append(lines, fmt.Sprintf("\n  %s:%d: %s needs %s", e.from.path, e.line, e.from.owner.label(), e.module.label()))
		}
		p.report(loop[0].from, loop[0].line, "these modules need each other, which Bazel cannot build:%s\n"+
			"Remove one of the lines, or make them one module with `# gazelle:mixed_module` in the folder above and no target of their own", strings.Join(lines, ""))
	}
}

// shortestLoop returns the edges of a shortest way from the first module back to itself.
func shortestLoop(cycle []*module) (loop []edge) {
	start := cycle[0]
	arrival := map[*module]edge{}
	for queue := []*module{start}; arrival[start].use == nil; queue = queue[1:] {
		for _, e := range queue[0].edges() {
			if arrival[e.module].use == nil && slices.Contains(cycle, e.module) {
				arrival[e.module], queue = e, append(queue, e.module)
			}
		}
	}
	for e := arrival[start]; ; e = arrival[e.from.owner] {
		if loop = append(loop, e); e.from.owner == start {
			slices.Reverse(loop)
			return loop
		}
	}
}
