package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
)

// add records a list of arguments as one setting, with a line break between them.
func (r *reader) add(attribute string, on platform.Set, arguments ...string) {
	setting := Setting{attribute, strings.Join(arguments, "\n"), on}
	settings := r.target.Settings
	if at := slices.IndexFunc(settings, func(s Setting) bool { return s.Attribute == attribute && s.Value == setting.Value }); at >= 0 {
		settings[at].On |= on
	} else if on != 0 && setting.Value != "" {
		r.target.Settings = append(settings, setting)
	}
}

// defaultTraits returns the traits that are on unless a client says otherwise, and those that they turn on.
func defaultTraits(declared []*call) []string {
	enables := map[string][]string{}
	for _, trait := range declared {
		enables[cmp.Or(nameOf(trait.fields["name"]), trait.name)] = texts(trait.fields["enabledTraits"])
	}
	enabled := []string{"default"}
	for i := 0; i < len(enabled); i++ {
		more := enables[enabled[i]]
		delete(enables, enabled[i])
		enabled = append(enabled, more...)
	}
	return enabled[1:]
}

func (r *reader) readSetting(group string, c *call) {
	on := r.on
	for _, when := range calls(c.fields[""]) {
		if when.name != "when" {
			continue
		}
		if when.fields["configuration"] != nil {
			r.skip(c, "holds only in some builds")
			return
		}
		if needed := texts(when.fields["traits"]); needed != nil && !slices.ContainsFunc(needed, func(trait string) bool { return slices.Contains(r.traits, trait) }) {
			return
		}
		if when.fields["platforms"] == nil {
			continue
		}
		var listed platform.Set
		for _, named := range calls(when.fields["platforms"]) {
			listed |= platform.Named(named.name)
		}
		on &= listed
	}
	var first value
	if unlabelled := listOf(c.fields[""]); len(unlabelled) > 0 {
		first = unlabelled[0]
	}
	text := nameOf(first)
	to, hasValue := c.fields["to"]
	switch _, literal := to.(string); {
	case c.name == "define" && (text == "" || hasValue && !literal):
		r.skip(c, "is computed")
	case c.name == "define" && group == "swiftSettings":
		r.add("swift_defines", on, text)
	case c.name == "define" && hasValue:
		r.add("local_defines", on, text+"="+nameOf(to))
	case c.name == "define":
		r.add("local_defines", on, text)
	case c.name == "headerSearchPath":
		r.add("local_includes", on, text)
	case c.name == "unsafeFlags":
		attribute := map[string]string{"cSettings": "copts", "cxxSettings": "cxxopts", "swiftSettings": "swift_copts", "linkerSettings": "linkopts"}[group]
		r.add(attribute, on, texts(first)...)
	case c.name == "linkedLibrary":
		r.add("sdk_dylibs", on, text)
	case c.name == "linkedFramework":
		r.add("sdk_frameworks", on, text)
	case c.name == "enableUpcomingFeature":
		r.add("swift_copts", on, "-enable-upcoming-feature", text)
	case c.name == "enableExperimentalFeature":
		r.add("swift_copts", on, "-enable-experimental-feature", text)
	case c.name == "defaultIsolation" && text == ".self":
		r.add("swift_copts", on, "-default-isolation", "MainActor")
	case c.name == "interoperabilityMode":
		r.target.CxxInterop = text == ".Cxx"
	case strings.HasPrefix(c.name, "swiftLanguage") && len(calls(c.fields[""])) > 0:
		r.target.SwiftVersion = modeOf(calls(c.fields[""])[0])
	default:
		r.skip(c, "has no counterpart")
	}
}

func (r *reader) skip(c *call, reason string) {
	r.Skipped = append(r.Skipped, fmt.Sprintf(".%s(%s), which %s", c.name, strings.Join(texts(c.fields[""]), ", "), reason))
}
