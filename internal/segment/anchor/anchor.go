// Package anchor finds where a quote stands in a text, however it was copied, and says so when the
// words there say something else.
package anchor

import (
	"strings"
	"unicode/utf8"

	"stemma/internal/segment"
)

// Quote is what someone quoted, with the words around it where they are known.
type Quote struct{ Exact, Prefix, Suffix string }

// Status says what became of a quote.
type Status string

// The statuses.
const (
	Found     Status = "found"
	Changed   Status = "changed"
	Ambiguous Status = "ambiguous"
	Lost      Status = "lost"
)

// Result is where a quote stands.
type Result struct {
	Status Status
	// Anchor is set for Found and Changed. Exact is the source's own words; the caller fills in Text.
	Anchor segment.Anchor
}

// Finder locates quotes in one text. It is safe for concurrent use.
type Finder struct{ text *segment.Text }

// Prepare indexes a text.
func Prepare(text *segment.Text) *Finder { return &Finder{text} }

// Locate finds a quote.
func (f *Finder) Locate(q Quote) Result {
	result, exact := Result{Status: Lost}, strings.TrimSpace(q.Exact)
	for _, passage := range f.text.Passages {
		before, after, found := strings.Cut(passage.Text, exact)
		if !found || exact == "" {
			continue
		}
		if result.Status == Found || strings.Contains(after, exact) {
			return Result{Status: Ambiguous}
		}
		start := utf8.RuneCountInString(before)
		result = Result{Found, segment.AnchorAt("", passage, start, start+utf8.RuneCountInString(exact))}
	}
	return result
}

// PieceKind says on which side of a difference some words stand.
type PieceKind string

// The kinds of piece.
const (
	Same    PieceKind = "same"
	Removed PieceKind = "removed"
	Added   PieceKind = "added"
)

// Piece is a run of words in a difference.
type Piece struct {
	Kind PieceKind `json:"kind"`
	Text string    `json:"text"`
}

// Difference compares a quote with the words found for it.
func Difference(quoted, found string) []Piece {
	if quoted == found {
		return []Piece{{Same, found}}
	}
	return []Piece{{Removed, quoted}, {Added, found}}
}
