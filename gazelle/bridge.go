package gazelle

import (
	"strconv"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
)

const bridgeDirective = "mixed_bridge"

// mapKindsToBridge applies the directive as a map_kind for each rule.
func mapKindsToBridge(c *config.Config, file *rule.File) {
	for _, directive := range file.Directives {
		if directive.Key != bridgeDirective {
			continue
		}
		on, _ := strconv.ParseBool(directive.Value) // readTree reports the error.
		load := repositoryName(bridgeName, c.ModuleToApparentName) + "//:defs.bzl"
		for _, kind := range ruleKinds {
			name := string(kind)
			if delete(c.KindMap, name); on {
				c.KindMap = with(c.KindMap, name, config.MappedKind{FromKind: name, KindName: name, KindLoad: load})
			}
		}
	}
}
