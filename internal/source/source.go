// Package source holds what every reader of users' files shares: line ends, positions and errors.
package source

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
)

// MaxSize bounds every file that is read whole. SQLite's amalgamation is 9 MB.
const MaxSize = 256 << 20

// Read returns a file's bytes as Normalize leaves them.
func Read(path string) ([]byte, error) { return ReadInto(path, new([]byte)) }

// ReadInto is Read with a buffer that it may grow, and that the next call overwrites.
func ReadInto(path string, buffer *[]byte) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MB", path, MaxSize>>20)
	}
	*buffer = slices.Grow((*buffer)[:0], int(info.Size()))
	text := (*buffer)[:info.Size()]
	if _, err := io.ReadFull(file, text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return nil, fmt.Errorf("%s: saved as UTF-16, which the compilers do not read; save it as UTF-8", path)
	}
	return Normalize(text), nil
}

// Normalize drops a byte order mark and ends every line with "\n".
// Nothing is decoded: the lexers care only for ASCII, so Latin-1 passes through.
func Normalize(text []byte) []byte {
	text = bytes.TrimPrefix(text, []byte("\xef\xbb\xbf"))
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

// Pos is a place in a file. Both fields count from 1, and Column counts bytes.
type Pos struct{ Line, Column int }

// PosOf returns the position of an offset in text.
func PosOf(text []byte, offset int) Pos {
	before := text[:min(offset, len(text))]
	return Pos{bytes.Count(before, []byte("\n")) + 1, len(before) - bytes.LastIndexByte(before, '\n')}
}

// Error is a fault at a position. The caller puts the file's name before it.
type Error struct {
	Pos
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// IsLetter reports whether an identifier may start with c, which any byte beyond ASCII may.
func IsLetter(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' || c >= 0x80
}

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// WordEnd returns the offset after the letters and digits that start at offset.
func WordEnd(text []byte, offset int) int {
	for offset < len(text) && (IsLetter(text[offset]) || IsDigit(text[offset])) {
		offset++
	}
	return offset
}

// Identifier replaces each character that an identifier cannot hold with an underscore.
func Identifier(name string) string {
	var out []rune
	for _, r := range name {
		if r == '$' || r < 0x80 && !IsLetter(byte(r)) && !IsDigit(byte(r)) {
			r = '_'
		}
		out = append(out, r)
	}
	if name == "" || IsDigit(name[0]) {
		return "_" + string(out)
	}
	return string(out)
}
