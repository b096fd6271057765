package tokenizer

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A class says what BERT does with a character of decomposed text.
type class int

const (
	letter  class = iota // part of a word
	space                // ends a word
	single               // a word by itself: punctuation, or a Chinese character
	ignored              // an accent or an invisible character
)

// ideographs are the blocks that the reference counts as Chinese. Its sixth begins 256 places late.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

// recent are the ranges whose marks and punctuation came after Unicode 8. The reference's tables stop
// there, so it takes them for letters. `measure encoder` compares every character.
var recent = [][2]rune{
	{0x61D, 0x61D}, {0x7FD, 0x7FD}, {0x890, 0x8E2}, {0x9FD, 0x9FE}, {0xA76, 0xA76}, {0xAFA, 0xAFF},
	{0xB55, 0xB55}, {0xC04, 0xC3C}, {0xC77, 0xC77}, {0xC84, 0xC84}, {0xD00, 0xD00}, {0xD3B, 0xD3C},
	{0xD81, 0xD81}, {0xEBA, 0xEBA}, {0xECE, 0xECE}, {0x180F, 0x1886}, {0x1ABF, 0x1ACE}, {0x1B7D, 0x1B7E},
	{0x1DF6, 0x1DFB}, {0x2E43, 0x2E5D}, {0xA82C, 0xA82C}, {0xA8C5, 0xA8C5}, {0xA8FF, 0xA8FF}, {0xA9BD, 0xA9BD},
	{0x10D24, 0x10F89}, {0x11070, 0x11074}, {0x110C2, 0x110CD}, {0x111CF, 0x111CF}, {0x1123E, 0x11241}, {0x1133B, 0x1133B},
	{0x11438, 0x1145E}, {0x11660, 0x1166C}, {0x116B9, 0x116B9}, {0x1182F, 0x11FFF}, {0x12FF1, 0x13455}, {0x16E97, 0x16F4F},
	{0x16FE2, 0x16FE4}, {0x1CF00, 0x1CF46}, {0x1E000, 0x1E4EF}, {0x1E944, 0x1E95F},
}

func isRecent(r rune) bool {
	i, _ := slices.BinarySearchFunc(recent, r, func(span [2]rune, r rune) int { return int(span[1] - r) })
	return i < len(recent) && recent[i][0] <= r
}

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9':
		return letter
	case r == ' ', r == '\t', r == '\n', r == '\r':
		return space
	case '!' <= r && r <= '~':
		return single
	case isRecent(r):
		return letter
	case r == '\u166D', r == '\U000111C9': // Punctuation in Unicode 8.
		return single
	case r == '\u1734': // An accent in Unicode 8.
		return ignored
	case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Mn):
		return ignored
	case unicode.IsSpace(r):
		return space
	case unicode.In(r, unicode.P, ideographs):
		return single
	}
	return letter
}
