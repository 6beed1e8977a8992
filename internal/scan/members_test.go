package scan

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	// Each declares one member, which goes by NAME among others.
	memberPieces = []string{
		"- (void)NAME;\n", "+ (instancetype)NAME:(int)first and:(void (^)(int inner))second;\n", "-NAME;", "/// Says why; or not.\n- (int)NAME; // @end\n",
		"@property (nonatomic, copy) NSString *NAME;\n", "@property (getter=NAME) BOOL flag;\n", "@property void (^NAME)(int);\n",
		"- (void)other:(int)x RENAMED(NAME(_:));\n", "- (void)other __attribute__((swift_name(\"NAME()\")));\n",
	}
	// Each must stay in the frame, wherever it stands in a class.
	framePieces = []string{
		"#define NAME 1\n", "extern int NAME;\n", "static const int NAME = 1\n+ (2);\n", "- (struct NAME *)tagged;\n",
		"- (void)split\n#if NAME\n:(int)x\n#endif\n;\n", "static inline int NAME(void) { return 1\n- (2); }\n", "NAME(x)\n- (void)afterMacro;\n",
	}
)

func TestOnlyMembersLeaveTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "@interface Shape : NSObject {\n  int sides;\n}\n"
		var members, others []string
		for i, piece := range rapid.SliceOf(rapid.SampledFrom(slices.Concat(memberPieces, framePieces))).Draw(t, "pieces") {
			name := fmt.Sprintf("name%03d", i)
			if text += strings.ReplaceAll(piece, "NAME", name); slices.Contains(memberPieces, piece) {
				members = append(members, name)
			} else {
				others = append(others, name)
			}
		}
		split := Split([]byte(text + "@end\n"))
		if len(split.Members) != len(members) {
			t.Fatalf("%d members in:\n%s", len(split.Members), text)
		}
		for i, name := range members {
			if !slices.Contains(split.Members[i].Names, name) || bytes.Contains(split.Frame, []byte(name)) {
				t.Fatalf("%s is not set apart in:\n%s", name, text)
			}
		}
		for _, name := range others {
			if !bytes.Contains(split.Frame, []byte(name)) {
				t.Fatalf("the frame lacks %s in:\n%s", name, text)
			}
		}
	})
}

func TestWhatChangesTheFrame(t *testing.T) {
	const added = "/// New.\n- (void)two;\n"
	for text, changes := range map[string]bool{
		"@interface A : B\n- (void)one;\nHERE@end\nNS_ASSUME_NONNULL_END\n":                    false,
		"@interface A : B\n- (void)one;\nHERE@end\n@interface C : B\n- (void)one;\n@end\n":     false,
		"@interface A : B\n- (void)one;\nHERE@end\nstatic int line(void) { return __LINE__; }": true,
		"@protocol P\n- (void)one;\nHERE@end\n":                                                true,
		"#if X\n@interface A : B\n#else\n@protocol A\n#endif\n- (void)one;\nHERE@end\n":        true,
		"@interface A : B\n#include \"more.h\"\n- (void)one;\nHERE@end\n":                      true,
		"@interface A : B\n- (void)one;\nHERE":                                                 true,
	} {
		before, after := Split([]byte(strings.Replace(text, "HERE", "", 1))), Split([]byte(strings.Replace(text, "HERE", added, 1)))
		if bytes.Equal(before.Frame, after.Frame) == changes {
			t.Errorf("%q gives %q, and then %q", text, before.Frame, after.Frame)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add([]byte("@import A;\n@interface A : B\n" + strings.Join(slices.Concat(memberPieces, framePieces), "") + "@end\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		split := Split(text)
		for _, member := range split.Members {
			if !bytes.HasSuffix(member.Text, []byte(";")) || !bytes.Contains(text, member.Text) {
				t.Errorf("%+v", member)
			}
		}
	})
}
