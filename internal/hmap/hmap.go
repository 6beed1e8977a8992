// Package hmap writes and reads Clang's header maps: hash tables on disk from the name in an
// include to a path. Clang compares the names without regard to ASCII case.
package hmap

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
)

const (
	magic      = 'h'<<24 | 'm'<<16 | 'a'<<8 | 'p'
	version    = 1
	headerSize = 24
	bucketSize = 12
)

var order = binary.LittleEndian

// Fold returns the form in which Clang compares a name.
func Fold(name string) string {
	folded := []byte(name)
	for i, c := range folded {
		if c >= 'A' && c <= 'Z' {
			folded[i] = c | 0x20
		}
	}
	return string(folded)
}

// Clang sums the characters as `char`, which is signed on x86-64 and on Apple's arm64.
func hash(folded string) (sum uint32) {
	for _, c := range []byte(folded) {
		sum += uint32(int8(c)) * 13
	}
	return sum
}

// Encode returns a header map. No two names may have the same Fold.
func Encode(paths map[string]string) []byte {
	buckets := uint32(1) << bits.Len(uint(len(paths)*2))
	stringsAt := headerSize + buckets*bucketSize
	// Offset 0 marks an empty bucket, and is also the empty suffix of every path.
	data := make([]byte, stringsAt+1)
	offsets := map[string]uint32{}
	intern := func(text string) uint32 {
		if offsets[text] == 0 {
			offsets[text] = uint32(len(data)) - stringsAt
			data = append(append(data, text...), 0)
		}
		return offsets[text]
	}
	// Clang's hash has few values, so runs are long. Each probe resumes where the last one stopped.
	resume := map[uint32]uint32{}
	longest := 0
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		key, path := intern(name), intern(paths[name])
		home := hash(Fold(name))
		at := func() uint32 { return headerSize + (home+resume[home])%buckets*bucketSize }
		for order.Uint32(data[at():]) != 0 {
			resume[home]++
		}
		order.PutUint32(data[at():], key)
		order.PutUint32(data[at()+4:], path)
		longest = max(longest, len(paths[name]))
	}
	for i, field := range []uint32{magic, version, stringsAt, uint32(len(paths)), buckets, uint32(longest)} {
		order.PutUint32(data[i*4:], field)
	}
	return data
}

// Lookup finds a name in a map that Encode wrote, as Clang does.
func Lookup(data []byte, name string) (path string, found bool) {
	stringsAt, buckets := order.Uint32(data[8:]), order.Uint32(data[16:])
	stringAt := func(field []byte) string {
		text, _, _ := bytes.Cut(data[stringsAt+order.Uint32(field):], []byte{0})
		return string(text)
	}
	name = Fold(name)
	for i := hash(name); ; i++ {
		bucket := data[headerSize+i%buckets*bucketSize:]
		if order.Uint32(bucket) == 0 {
			return "", false
		}
		if Fold(stringAt(bucket)) == name {
			return stringAt(bucket[4:]), true
		}
	}
}
