package tokenizer

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A characterMap is SentencePiece's compiled form of NFKC: a double-array trie whose values are the
// places of replacements, each ended by a zero byte.
type characterMap struct {
	units        []unit
	replacements string
}

// A unit is a cell of the double array, in the layout of darts-clone.
type unit uint32

func (u unit) hasLeaf() bool  { return u&(1<<8) != 0 }
func (u unit) value() uint32  { return uint32(u) &^ (1 << 31) }
func (u unit) label() uint32  { return uint32(u) & (1<<31 | 0xFF) }
func (u unit) offset() uint32 { return uint32(u) >> 10 << (u & (1 << 9) >> 6) }

// newCharacterMap reads the trie's size in bytes, the trie, and the replacements.
func newCharacterMap(data []byte) (*characterMap, error) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, errors.New("the character map is cut short")
	}
	size, data := binary.LittleEndian.Uint32(data), data[4:]
	m := &characterMap{units: make([]unit, size/4), replacements: string(data[size:])}
	for i := range m.units {
		m.units[i] = unit(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return m, nil
}

// unit returns a cell, or one that matches nothing if a damaged map points outside itself.
func (m *characterMap) unit(at uint32) unit {
	if at >= uint32(len(m.units)) {
		return 1<<32 - 1
	}
	return m.units[at]
}

// replacement returns what stands for the shortest beginning of text that the map holds.
func (m *characterMap) replacement(text string) (string, bool) {
	at := m.unit(0).offset()
	for i := 0; i < len(text) && text[i] != 0; i++ {
		at ^= uint32(text[i])
		u := m.unit(at)
		if u.label() != uint32(text[i]) {
			break
		}
		at ^= u.offset()
		if u.hasLeaf() {
			start := min(m.unit(at).value(), uint32(len(m.replacements)))
			replacement, _, _ := strings.Cut(m.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}

// apply normalises text as the reference does: it looks up a short grapheme whole, and any other
// one character at a time.
func (m *characterMap) apply(text string) []byte {
	const longestGrapheme = 5 // bytes
	out := make([]byte, 0, len(text))
	for text != "" {
		grapheme := firstGrapheme(text)
		text = text[len(grapheme):]
		if 1 < len(grapheme) && len(grapheme) <= longestGrapheme {
			if replacement, ok := m.replacement(grapheme); ok {
				out = append(out, replacement...)
				continue
			}
		}
		for i, r := range grapheme {
			if replacement, ok := m.replacement(grapheme[i : i+utf8.RuneLen(r)]); ok {
				out = append(out, replacement...)
			} else {
				out = utf8.AppendRune(out, r)
			}
		}
	}
	return out
}

func firstGrapheme(text string) string {
	// Of two ASCII characters, only CR and LF join.
	if len(text) > 1 && text[0]|text[1] < utf8.RuneSelf && text[0] != '\r' {
		return text[:1]
	}
	grapheme, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return grapheme
}
