package tokenizer

import (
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

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9':
		return letter
	case r == ' ', r == '\t', r == '\n', r == '\r':
		return space
	case '!' <= r && r <= '~':
		return single
	case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Mn):
		return ignored
	case unicode.IsSpace(r):
		return space
	case unicode.In(r, unicode.P, ideographs):
		return single
	}
	return letter
}
