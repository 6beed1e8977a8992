// Package codebase generates a mixed code base from a seed, for the benchmark and for tests.
package codebase

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Shape says how much to generate.
type Shape struct {
	Seed                         uint64
	Modules, Classes, SwiftFiles int
}

// A Module lies in the folder of its name. Its Deps are in lower layers.
type Module struct {
	Name        string
	Deps        []*Module
	ObjC, Swift []string
}

// A Codebase is a layered graph of modules, under a program called App.
type Codebase struct {
	Shape
	Graph []*Module
	Files map[string]string
	Rand  *rand.Rand
}

const (
	depsPerModule   = 3
	methodsPerClass = 8
)

// Generate returns the same code base for the same shape.
func Generate(shape Shape) *Codebase {
	c := &Codebase{Shape: shape, Files: map[string]string{}, Rand: rand.New(rand.NewPCG(shape.Seed, 0))}
	width := 1
	for width*width < shape.Modules {
		width++
	}
	for i := range shape.Modules {
		m := &Module{Name: fmt.Sprintf("Mod%d", i)}
		// One dependency is in the layer just below, and the others in any lower one.
		for below := i / width * width; below > 0 && len(m.Deps) < min(depsPerModule, below); {
			dep := c.Graph[c.Rand.IntN(below)]
			if len(m.Deps) == 0 {
				dep = c.Graph[below-1-c.Rand.IntN(width)]
			}
			if !slices.Contains(m.Deps, dep) {
				m.Deps = append(m.Deps, dep)
			}
		}
		c.Graph = append(c.Graph, m)
		c.writeModule(m)
	}
	main := "var total: Int32 = 0\n"
	for _, m := range c.Graph {
		main = fmt.Sprintf("import %s\n%stotal &+= %s(1)\n", m.Name, main, function(m, 0))
	}
	c.Files["App/main.swift"] = main + "print(total)\n"
	return c
}

func class(m *Module, i int) string      { return fmt.Sprintf("%sClass%d", m.Name, i) }
func swiftClass(m *Module, i int) string { return fmt.Sprintf("%sModel%d", m.Name, i) }
func function(m *Module, i int) string   { return fmt.Sprintf("run%s_%d", m.Name, i) }

// anyDep returns a dependency, or the module itself in the lowest layer.
func (c *Codebase) anyDep(m *Module) *Module {
	if len(m.Deps) == 0 {
		return m
	}
	return m.Deps[c.Rand.IntN(len(m.Deps))]
}

func (c *Codebase) writeModule(m *Module) {
	var umbrella string
	for i := range c.Classes {
		c.writeClass(m, i)
		umbrella += fmt.Sprintf("#import <%s/%s.h>\n", m.Name, class(m, i))
	}
	if umbrella != "" {
		c.Files[m.Name+"/"+m.Name+".h"] = umbrella
	}
	for i := range c.SwiftFiles {
		c.writeSwift(m, i)
	}
}

func (c *Codebase) writeClass(m *Module, i int) {
	name := class(m, i)
	var header, source strings.Builder
	header.WriteString("#import <Foundation/Foundation.h>\n")
	fmt.Fprintf(&source, "#import \"%s.h\"\n", name)
	parent := "NSObject"
	if dep := c.anyDep(m); dep != m && c.Rand.IntN(2) == 0 {
		parent = class(dep, c.Rand.IntN(c.Classes))
		fmt.Fprintf(&header, "#import <%s/%s.h>\n", dep.Name, parent)
	}
	// Each class uses a neighbour and a dependency, and one in six uses its module's Swift.
	neighbour, dep := class(m, c.Rand.IntN(c.Classes)), c.anyDep(m)
	far := class(dep, c.Rand.IntN(c.Classes))
	fmt.Fprintf(&source, "#import \"%s.h\"\n#import <%s/%s.h>\n", neighbour, dep.Name, far)
	extra := "0"
	if i%6 == 5 && c.SwiftFiles > 0 {
		fmt.Fprintf(&source, "#import <%s/%[1]s-Swift.h>\n", m.Name)
		extra = fmt.Sprintf("[%s base]", swiftClass(m, c.Rand.IntN(c.SwiftFiles)))
	}
	fmt.Fprintf(&header, "\n@interface %s : %s\n+ (int)base;\n", name, parent)
	fmt.Fprintf(&source, "\n@implementation %s\n+ (int)base { return %d; }\n", name, c.Rand.IntN(100))
	for method := range methodsPerClass {
		fmt.Fprintf(&header, "- (int)step%dOf%s:(int)value;\n", method, name)
		fmt.Fprintf(&source, "- (int)step%dOf%s:(int)value {\n  for (int i = 0; i < %d; i++) value += [%s base] ^ i;\n  return value + [%s base] + %s;\n}\n",
			method, name, method+2, neighbour, far, extra)
	}
	file := m.Name + "/" + name
	c.Files[file+".h"], c.Files[file+".m"], m.ObjC = header.String()+"@end\n", source.String()+"@end\n", append(m.ObjC, file+".m")
}

func (c *Codebase) writeSwift(m *Module, i int) {
	var text strings.Builder
	name, dep := swiftClass(m, i), c.anyDep(m)
	if i < len(m.Deps) {
		dep = m.Deps[i]
	}
	far := "0"
	if dep != m {
		fmt.Fprintf(&text, "import %s\n", dep.Name)
		far = swiftClass(dep, c.Rand.IntN(c.SwiftFiles)) + ".base()"
	}
	declaration, own := "public final class "+name, "1"
	if c.Classes > 0 {
		text.WriteString("import Foundation\n")
		declaration, own = "@objcMembers public class "+name+": NSObject", class(m, c.Rand.IntN(c.Classes))+".base()"
		if dep != m {
			far += " &+ " + class(dep, c.Rand.IntN(c.Classes)) + ".base()"
		}
	}
	fmt.Fprintf(&text, "\n%s {\n  public static func base() -> Int32 { %d }\n", declaration, c.Rand.IntN(100))
	for method := range methodsPerClass {
		fmt.Fprintf(&text, "  public func step%d(_ value: Int32) -> Int32 {\n    var sum = value\n    for i in Int32(0)..<%d { sum &+= i ^ %s }\n    return sum &+ %s\n  }\n",
			method, method+2, own, far)
	}
	fmt.Fprintf(&text, "  // More API.\n}\n\npublic struct %sValue: Equatable {\n  public var low = 0, high = 0\n}\n\n", name)
	fmt.Fprintf(&text, "public func %s(_ value: Int32) -> Int32 {\n  var sum = %s().step0(value)\n  sum &+= 1\n  // More body.\n  return sum\n}\n", function(m, i), name)
	file := m.Name + "/" + name + ".swift"
	c.Files[file], m.Swift = text.String(), append(m.Swift, file)
}

// Foundation returns 800 more headers for that framework, 9 MB in all, by name.
func Foundation() map[string]string {
	const headers, bytesEach = 800, 9_000_000 / 800
	files := map[string]string{}
	for i := range headers {
		text := fmt.Appendf(nil, "#import <Foundation/NSString.h>\n\nNS_ASSUME_NONNULL_BEGIN\n\n@interface NSThing%d : NSObject\n", i)
		for method := 0; len(text) < bytesEach; method++ {
			text = fmt.Appendf(text, "// Returns the receiver's text at the given index, formed with the options, or nil if there is no such text.\n"+
				"// The result belongs to the caller. Passing an index past the end is an error that the receiver reports.\n"+
				"- (nullable NSString *)text%dOfThing%d:(NSUInteger)index options:(NSInteger)options;\n", method, i)
		}
		files[fmt.Sprintf("NSThing%d.h", i)] = string(text) + "@end\n\nNS_ASSUME_NONNULL_END\n"
	}
	return files
}
