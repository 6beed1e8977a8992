package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rules_swift_objc/internal/source"
)

var moduleFlagsLine = regexp.MustCompile(`(?m)^// swift-module-flags: (.*)$`)

// interfaceFlags returns the flags that a .swiftinterface was written with. Its OS version stays,
// since its inlinable code may need that, and the architecture is the build's: Apple ships arm64e for arm64.
func interfaceFlags(file string, own []string) ([]string, error) {
	text, err := source.Read(file)
	if err != nil {
		return nil, err
	}
	match := moduleFlagsLine.FindSubmatch(text)
	if match == nil {
		return nil, fmt.Errorf("%s has no swift-module-flags line, so it is not a Swift interface", file)
	}
	flags := strings.Fields(string(match[1]))
	if at := slices.Index(flags, "-target"); at >= 0 && at+1 < len(flags) {
		architecture, _, _ := strings.Cut(own[slices.Index(own, "-target")+1], "-")
		_, rest, _ := strings.Cut(flags[at+1], "-")
		flags[at+1] = architecture + "-" + rest
	}
	for i, flag := range flags {
		// The file is input, so it may not make the compiler load code, or read or write other files.
		if strings.ContainsAny(flag, "/@") || strings.HasPrefix(flag, "-X") || strings.HasPrefix(flag, "-load-") || strings.HasPrefix(flag, "-emit-") || flag == "-o" {
			return nil, fmt.Errorf("%s: %q is not a flag that an interface may have", file, flags[i])
		}
	}
	return append(flags, "-explicit-interface-module-build", "-suppress-warnings", operand(file)), nil
}
