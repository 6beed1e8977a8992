package codebase

import (
	"fmt"
	"strings"
)

// An Edit changes one file, in a new way for each count.
type Edit struct {
	Name, File  string
	mark, added string
}

// Edits picks a file for each scenario, in the lowest quarter of the graph.
func (c *Codebase) Edits() (edits []Edit) {
	low := func() *Module { return c.Graph[c.Rand.IntN((len(c.Graph)+3)/4)] }
	pick := func(files []string) string { return files[c.Rand.IntN(len(files))] }
	if c.Classes > 0 {
		edits = append(edits, Edit{"header_edit", strings.TrimSuffix(pick(low().ObjC), "m") + "h", "@end", "- (int)added%d;\n"})
	}
	return append(edits,
		Edit{"swift_api_edit", pick(low().Swift), "  // More API.", "  public func added%d() -> Int32 { 0 }\n"},
		Edit{"swift_body_edit", pick(low().Swift), "  // More body.", "  sum &+= %d\n"})
}

// Apply makes the edit in Files, and returns the file's new text.
func (c *Codebase) Apply(edit Edit, count int) string {
	c.Files[edit.File] = strings.Replace(c.Files[edit.File], edit.mark, fmt.Sprintf(edit.added, count)+edit.mark, 1)
	return c.Files[edit.File]
}
