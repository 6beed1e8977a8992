package gazelle

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"rules_swift_objc/gazelle/internal/plan"
	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/scan"
	"rules_swift_objc/internal/source"
)

// directives holds what each directive does to its folder. docs/gazelle.md describes them.
var directives = map[string]func(f *plan.Folder, value string) error{
	"mixed_module": func(f *plan.Folder, name string) error {
		if name != "" && name != source.Identifier(name) {
			return fmt.Errorf("a module's name is an identifier, such as %s", source.Identifier(name))
		}
		f.Module, f.ModuleName = true, name
		return nil
	},
	"mixed_container": func(f *plan.Folder, value string) error {
		if f.Container = true; value != "" {
			return errors.New("it takes no value")
		}
		return nil
	},
	"mixed_public_headers":  func(f *plan.Folder, value string) error { return addPattern(&f.PublicHeaders, f.Path, value) },
	"mixed_textual_headers": func(f *plan.Folder, value string) error { return addPattern(&f.TextualHeaders, f.Path, value) },
	"mixed_ignore_import":   func(f *plan.Folder, value string) error { return addPattern(&f.IgnoredImports, "", value) },
	"mixed_arc":             func(f *plan.Folder, value string) error { return setOpposite(&f.NoARC, value) },
	"mixed_package_swift":   func(f *plan.Folder, value string) error { return setOpposite(&f.IgnoreManifests, value) },
	bridgeDirective:         func(_ *plan.Folder, value string) error { return setOpposite(new(bool), value) },
	"mixed_platforms": func(f *plan.Folder, value string) error {
		on, err := parsePlatforms(strings.Fields(value))
		f.Platforms = on
		return err
	},
	"mixed_sdk_module": func(f *plan.Folder, value string) error {
		name, platforms, _ := strings.Cut(value, " ")
		if name == "" || name != source.Identifier(name) {
			return errors.New("it takes a module's name, and then any platforms")
		}
		on, err := parsePlatforms(strings.Fields(platforms))
		f.SDKModules = with(f.SDKModules, name, on)
		return err
	},
	"mixed_assume": func(f *plan.Folder, value string) error {
		for word := range strings.FieldsSeq(value) {
			name, number, valued := strings.Cut(word, "=")
			name, absent := strings.CutPrefix(name, "!")
			assumed := scan.Truth(!absent)
			if valued {
				assumed = scan.Number(number)
			}
			if name != source.Identifier(name) || !assumed.Known {
				return errors.New("it takes NAME, !NAME or NAME=NUMBER")
			}
			f.Assumed = with(f.Assumed, name, assumed)
		}
		return nil
	},
}

func (*mixedLanguage) KnownDirectives() []string { return slices.Sorted(maps.Keys(directives)) }

// with leaves the map as it is, since other folders share it.
func with[V any](inherited map[string]V, key string, value V) map[string]V {
	own := map[string]V{}
	maps.Copy(own, inherited)
	own[key] = value
	return own
}

var patternEscapes = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)

// addPattern takes the whole value as one pattern, so that it may hold spaces. No value clears the list.
func addPattern(patterns *[]string, folder, pattern string) error {
	switch {
	case pattern == "":
		*patterns = nil
	case !doublestar.ValidatePattern(pattern):
		return errors.New("it is not a pattern")
	default:
		*patterns = append(slices.Clip(*patterns), path.Join(patternEscapes.Replace(folder), pattern))
	}
	return nil
}

func setOpposite(setting *bool, value string) error {
	on, err := strconv.ParseBool(value)
	if err != nil {
		return errors.New("it takes true or false")
	}
	*setting = !on
	return nil
}

func parsePlatforms(names []string) (on platform.Set, err error) {
	for _, name := range names {
		if platform.Named(name) == 0 {
			return platform.All, fmt.Errorf("%s is not one of apple, %s", name, strings.Join(platform.Names, ", "))
		}
		on |= platform.Named(name)
	}
	if on == 0 {
		on = platform.All
	}
	return on, nil
}
