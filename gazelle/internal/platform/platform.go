// Package platform knows the operating systems that BUILD files are written for: what an #if finds
// on each, and what their SDKs hold.
package platform

import (
	"iter"
	"slices"
	"strings"

	"rules_swift_objc/internal/scan"
)

// A Set is some of the platforms.
type Set uint8

// The platforms, in the order of Names.
const (
	IOS Set = 1 << iota
	Linux
	MacOS
	TVOS
	VisionOS
	WatchOS

	All   Set = 1<<iota - 1
	Apple     = All &^ Linux
)

// Names holds each platform's name in directives and in `select`.
var Names = []string{"ios", "linux", "macos", "tvos", "visionos", "watchos"}

// Named returns the platform of that name in any letter case, all of Apple's for "apple", or none.
func Named(name string) Set {
	switch name = strings.ToLower(name); name {
	case "apple":
		return Apple
	case "osx":
		return MacOS
	}
	if i := slices.Index(Names, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Each yields the set's platforms, with their names.
func (s Set) Each() iter.Seq2[Set, string] {
	return func(yield func(Set, string) bool) {
		for i, name := range Names {
			if s&(1<<i) != 0 && !yield(1<<i, name) {
				return
			}
		}
	}
}

// TargetConditionals.h defines these on every Apple platform, as 1 on those given.
var targetConditionals = map[string]Set{
	"TARGET_OS_MAC": Apple, "TARGET_OS_OSX": MacOS, "TARGET_OS_IPHONE": Apple &^ MacOS, "TARGET_OS_IOS": IOS,
	"TARGET_OS_TV": TVOS, "TARGET_OS_WATCH": WatchOS, "TARGET_OS_VISION": VisionOS, "TARGET_OS_XR": VisionOS,
	"TARGET_OS_WIN32": 0, "TARGET_OS_LINUX": 0, "TARGET_OS_DRIVERKIT": 0,
}

// The compiler defines these on the platforms given, and nowhere else.
var predefined = map[string]Set{
	"__APPLE__": Apple, "__MACH__": Apple, "__linux__": Linux, "__linux": Linux, "__unix__": Linux, "__clang__": All, "__GNUC__": All,
	"_WIN32": 0, "WIN32": 0, "_WIN64": 0, "__WIN32__": 0, "_MSC_VER": 0, "__MINGW32__": 0, "__MINGW__": 0, "__CYGWIN__": 0, "__ANDROID__": 0,
	"__FreeBSD__": 0, "__OpenBSD__": 0, "__NetBSD__": 0, "__sun": 0, "__wasi__": 0, "__EMSCRIPTEN__": 0, "__HAIKU__": 0,
}

// Answer returns what is known of a fact on one platform.
func (s Set) Answer(fact scan.Fact) scan.Value {
	switch fact.Function {
	case "os":
		return scan.Truth(Named(fact.Argument) == s)
	case "_runtime":
		return scan.Truth((fact.Argument == "_ObjC") == (s != Linux))
	case "targetEnvironment":
		if s == Linux || s == MacOS || fact.Argument == "macCatalyst" {
			return scan.False
		}
	case "", "defined":
		if on, found := predefined[fact.Argument]; found {
			return scan.Truth(on&s != 0)
		}
		if on, found := targetConditionals[fact.Argument]; found {
			return scan.Truth(on&s != 0 || fact.Function == "defined" && s != Linux)
		}
	}
	return scan.Unknown
}
