package plan

import (
	"maps"
	"slices"

	"rules_swift_objc/internal/source"
)

// claimForRules gives their files to the rules that Gazelle may not change and to those pinned.
func (p *planner) claimForRules() {
	for _, folder := range p.folders {
		folder.survey = survey{}
		for _, rule := range folder.Rules {
			if rule.Kind == Part || !rule.Fixed && !p.pinned[rule] && len(rule.Kept) == 0 {
				continue
			}
			m := &module{folder: folder, target: rule.Name, kind: rule.Kind, origin: byRule, on: folder.Platforms, rule: rule, prefixes: rule.Lists["include_prefixes"]}
			if len(rule.Modules) > 0 {
				m.name = rule.Modules[0]
			}
			p.modules, folder.modules = append(p.modules, m), append(folder.modules, m)
			for _, name := range slices.Sorted(maps.Keys(rule.Files)) {
				// A header that two rules list belongs to the one that offers it.
				if f := p.byPath[name]; f != nil && (f.owner == nil || isPublicAttribute(rule.Files[name]) && !isPublicAttribute(f.attribute)) {
					m.add(f)
					f.attribute = rule.Files[name]
				}
			}
			if !rule.Fixed && isPrimary(rule, folder) {
				folder.primary = m
			}
		}
	}
	for _, f := range p.files {
		f.ignored = f.owner == nil && f.folder.Unread
	}
}

func isPublicAttribute(name string) bool {
	return name == "hdrs" || name == "textual_hdrs" || name == "umbrella_header"
}

// isPrimary reports whether a folder's new files go to the rule.
func isPrimary(rule *Rule, folder *Folder) bool {
	rival := func(other *Rule) bool {
		return other != rule && !other.Fixed && other.Kind != Part && other.Kind != Import && (other.Kind != Test || rule.Kind == Test)
	}
	return rule.Kind != Import && (rule.Name == folder.name() || !slices.ContainsFunc(folder.Rules, rival))
}

// matchRules finds the rule that each module already has.
func (p *planner) matchRules() {
	for _, m := range p.modules {
		for _, rule := range m.folder.Rules {
			if m.rule == nil && rule.Name == m.target && rule.Kind != Part && (m.declared != nil || m.name != "" && rule.Modules[0] == source.Identifier(rule.Name) || slices.Contains(rule.Modules, m.moduleName())) {
				m.rule = rule
			}
		}
		// A kind chosen by hand holds for as long as the files stay the same.
		if m.rule != nil && m.bundle == nil && len(m.files) == len(m.rule.Files) && !m.has(func(f *file) bool { return m.rule.Files[f.path] == "" }) {
			m.kind = m.rule.Kind
		}
	}
}

// pinUnexplainedRules reports whether a rule was found that no module accounts for.
func (p *planner) pinUnexplainedRules() (found bool) {
	for _, folder := range p.folders {
		for _, rule := range folder.Rules {
			explained := slices.ContainsFunc(folder.modules, func(m *module) bool { return m.rule == rule })
			if !explained && rule.Kind != Part && !p.pinned[rule] {
				p.pinned[rule], found = true, true
			}
		}
	}
	return found
}
