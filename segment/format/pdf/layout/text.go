package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment/format/pdf/glyph"
)

// Text is a string with a style for each of its bytes, so that it can be searched and cut as a string is.
type Text struct {
	String string
	Styles []glyph.Style
}

// Slice gives the bytes from one offset up to another.
func (t Text) Slice(from, to int) Text { return Text{t.String[from:to], t.Styles[from:to]} }

// From gives what follows an offset, without the space before it.
func (t Text) From(at int) Text {
	return t.Slice(len(t.String)-len(strings.TrimLeft(t.String[at:], " ")), len(t.String))
}

// Lead measures the start of the text that has one of the styles.
func (t Text) Lead(styles glyph.Style) (end int) {
	for at, r := range t.String {
		if t.Styles[at].Has(styles) {
			end = at + utf8.RuneLen(r)
		} else if r != ' ' {
			break
		}
	}
	return end
}

// share gives the part of the letters that have one of the styles. Maths takes no side.
func (t Text) share(styles glyph.Style) float64 {
	with, all := 0, 0
	for at, r := range t.String {
		if unicode.IsLetter(r) && !t.Styles[at].Has(glyph.Maths|glyph.Raised|glyph.Lowered) {
			all++
			if t.Styles[at].Has(styles) {
				with++
			}
		}
	}
	return float64(with) / float64(max(all, 1))
}

// words counts the words of running text: three or more letters, outside maths.
func (t Text) words() (count int) {
	letters := 0
	for at, r := range t.String {
		switch {
		case unicode.Is(unicode.Han, r):
			count++
		case !unicode.IsLetter(r) || t.Styles[at].Has(glyph.Maths|glyph.Raised|glyph.Lowered):
			letters = 0
		default:
			if letters++; letters == 3 {
				count++
			}
		}
	}
	return count
}

// endsSentence looks past closing quotes and raised marks.
func (t Text) endsSentence() bool {
	end := len(t.String)
	for end > 0 && t.Styles[end-1].Has(glyph.Raised) {
		end--
	}
	s := strings.TrimRight(t.String[:end], `)]”’"' `)
	return strings.ContainsRune(".!?:。□∎■", lastRune(s)) && !strings.HasSuffix(s, " et al.") && !strings.HasSuffix(s, "e.g.") && !strings.HasSuffix(s, "i.e.")
}

type textBuilder struct {
	bytes  []byte
	styles []glyph.Style
}

func (b *textBuilder) write(s string, style glyph.Style) {
	b.bytes = append(b.bytes, s...)
	for range len(s) {
		b.styles = append(b.styles, style)
	}
}

func (b *textBuilder) append(t Text) {
	b.bytes, b.styles = append(b.bytes, t.String...), append(b.styles, t.Styles...)
}

// space takes the style that the text on both sides shares.
func (b *textBuilder) space(next glyph.Style) {
	if len(b.styles) > 0 {
		b.write(" ", next&b.styles[len(b.styles)-1])
	}
}

func (b *textBuilder) text() Text { return Text{string(b.bytes), slices.Clip(b.styles)} }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func inCapitals(s string) bool {
	upper, lower := 0, 0
	for _, r := range s {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	return upper >= 3 && upper > 8*lower
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
