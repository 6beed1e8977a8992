package plan

import (
	"path"
	"regexp"
	"strings"
)

// The usual names of folders and files. Folders are compared in lower case.

type words map[string]bool

func wordsOf(text string) words {
	set := words{}
	for word := range strings.FieldsSeq(text) {
		set[strings.ReplaceAll(word, "~", " ")] = true
	}
	return set
}

func (w words) names(f *Folder) bool { return w[strings.ToLower(f.name())] }

var (
	// These hold the headers of the module around them.
	headerFolders = wordsOf("include includes headers publicheaders public~headers privateheaders")
	// These hold a part of the module around them.
	partFolders = wordsOf("sources source src srcs classes code lib modules public private internal support supporting~files supportingfiles")
	// These hold modules, unless they hold sources themselves.
	containerFolders = wordsOf(`sources source src modules libraries libs packages frameworks features components apps examples example samples
		demos tools plugins benchmarks tests vendor third_party thirdparty third-party external externals dependencies pods`)
	// These hold nothing that is compiled as it stands.
	skippedFolders    = wordsOf("testdata node_modules deriveddata")
	skippedExtensions = wordsOf(".playground .playgroundbook .xctemplate .docc .xcodeproj .xcworkspace .xcassets .bundle .app .dSYM .lproj")
	bundleExtensions  = wordsOf(".framework .xcframework")

	testName       = regexp.MustCompile(`(^|[-_. ])(?i:tests?|specs?|unittests?)$|[A-Za-z0-9](Tests?|Specs?)$`)
	bridgingHeader = regexp.MustCompile(`(?i)bridging[-_]?header\.h$`)
	prefixHeader   = regexp.MustCompile(`(?i)\.pch$|(^|[-_])prefix([-_]?header)?\.h$`)
)

// Skips reports whether a folder's name says that it holds no sources of the build.
func Skips(name string) bool {
	return name[0] == '.' || skippedFolders[strings.ToLower(name)] || skippedExtensions[path.Ext(name)]
}

func (f *Folder) isBundle() bool { return bundleExtensions[path.Ext(f.Path)] }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

type language uint8

const (
	notSource language = iota
	swift
	c
	cxx
	objc
	objcxx
	assembly
	header
	cxxHeader
	fragment
	moduleMap
	swiftInterface
)

var languages = map[string]language{
	".swift": swift, ".c": c, ".cc": cxx, ".cpp": cxx, ".cxx": cxx, ".c++": cxx, ".C": cxx, ".m": objc, ".mm": objcxx, ".S": assembly, ".s": assembly,
	".h": header, ".pch": header, ".hh": cxxHeader, ".hpp": cxxHeader, ".hxx": cxxHeader, ".h++": cxxHeader, ".H": cxxHeader,
	".inc": fragment, ".def": fragment, ".inl": fragment, ".ipp": fragment, ".tcc": fragment,
	".modulemap": moduleMap, ".swiftinterface": swiftInterface,
}

// IsSource reports whether a file's name is that of a source, a header or a module map.
func IsSource(name string) bool { return languages[path.Ext(name)] != notSource }

func (l language) isHeader() bool   { return l >= header && l <= fragment }
func (l language) isCompiled() bool { return l >= swift && l <= assembly }
func (l language) isClang() bool    { return l >= c && l <= fragment }
