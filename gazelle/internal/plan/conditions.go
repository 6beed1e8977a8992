package plan

import (
	"strings"

	"rules_swift_objc/gazelle/internal/platform"
	"rules_swift_objc/internal/scan"
)

// reach says where a line is compiled.
type reach struct {
	on platform.Set
	// certain is set if, on some platform, that does not hang on an unknown macro or a probe.
	certain bool
}

func (r *resolver) reachOf(f *file, condition *scan.Condition) (found reach) {
	if condition == nil {
		return reach{r.on, true}
	}
	for one := range r.on.Each() {
		probed := false
		value := condition.Eval(func(fact scan.Fact) scan.Value {
			probed = probed || fact.Function == "canImport" || fact.Function == "__has_include"
			return r.answer(f, one, fact)
		})
		if value != scan.False {
			found.on |= one
			found.certain = found.certain || value.Known && !probed
		}
	}
	return found
}

func (r *resolver) answer(f *file, one platform.Set, fact scan.Fact) scan.Value {
	switch fact.Function {
	case "canImport":
		return r.probe(r.findModule(f, fact.Module()), one)
	case "__has_include":
		if include, ok := scan.ParseOperand(fact.Argument); ok {
			return r.probe(r.findInclude(f, include), one)
		}
	case "", "defined":
		value, known := r.macro(f, one, fact.Argument)
		if known && fact.Function == "defined" {
			return scan.Truth(value != scan.False)
		} else if known {
			return value
		}
	}
	return one.Answer(fact)
}

// probe answers whether something can be imported. SwiftPM offers only what the manifest declares.
func (r *resolver) probe(found use, one platform.Set) scan.Value {
	if found.module != nil && found.module != r.module && r.declared != nil {
		return scan.Truth(r.declares(found.module))
	}
	return scan.Truth(found.module != nil || found.external != nil || found.sdk.On&one != 0)
}

func (r *resolver) macro(f *file, one platform.Set, name string) (value scan.Value, known bool) {
	if value, known = f.folder.Assumed[name]; known {
		return value, true
	}
	switch {
	case name == "SWIFT_PACKAGE":
		return scan.Truth(r.declared != nil), true
	case name == "COCOAPODS" || name == "CARTHAGE":
		return scan.False, true
	case name == "__cplusplus" && f.language.isCompiled():
		return scan.Value{Number: 201703 * scan.Truth(f.language == cxx || f.language == objcxx).Number, Known: true}, true
	case name == "__OBJC__" && f.language.isCompiled():
		return scan.Truth(f.language == objc || f.language == objcxx), true
	case r.declared == nil:
		return value, false
	}
	for _, setting := range r.declared.Settings {
		if macro, body, valued := strings.Cut(setting.Value, "="); macro == name && setting.On&one != 0 && strings.HasSuffix(setting.Attribute, "_defines") {
			if valued {
				return scan.Number(body), true
			}
			return scan.True, true
		}
	}
	// Swift has no #define, so the manifest knows all of its conditions.
	return scan.False, f.language == swift && name != "DEBUG"
}
