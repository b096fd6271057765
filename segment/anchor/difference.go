package anchor

import (
	"strings"
	"unicode"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// PieceKind says on which side of a difference some words stand.
type PieceKind string

// The kinds of piece.
const (
	Same PieceKind = "same"
	// Removed words are only in the quote.
	Removed PieceKind = "removed"
	// Added words are only in the source.
	Added PieceKind = "added"
)

// Piece is a run of words in a difference, with the space after it.
type Piece struct {
	Kind PieceKind `json:"kind"`
	Text string    `json:"text"`
}

// chunk is a word as it is written, with the spaces and marks after it.
type chunk struct {
	text, folded string
	afterCut     bool
}

// Difference compares a quote with the source's words, and ignores mere reshapings.
// The Same and Added pieces together spell found.
func Difference(quoted, found string) []Piece {
	quote, source := chunksOf(quoted), chunksOf(found)
	var pieces []Piece
	removed, added := 0, 0
	settle := func() {
		gone, come := joined(quote[:removed]), joined(source[:added])
		cut := removed == 0 && len(quote) > 0 && quote[0].afterCut
		if gone.folded == come.folded || cut && !negatesWhatFollows(come.text) {
			pieces = appendPiece(pieces, Same, come.text)
		} else {
			pieces = appendPiece(appendPiece(pieces, Removed, gone.text), Added, come.text)
		}
		quote, source, removed, added = quote[removed:], source[added:], 0, 0
	}
	ids := map[string]rune{}
	for _, diff := range diffmatchpatch.New().DiffMainRunes(encode(quote, ids), encode(source, ids), false) {
		switch n := len([]rune(diff.Text)); diff.Type {
		case diffmatchpatch.DiffDelete:
			removed += n
		case diffmatchpatch.DiffInsert:
			added += n
		case diffmatchpatch.DiffEqual:
			settle()
			pieces = appendPiece(pieces, Same, joined(source[:n]).text)
			quote, source = quote[n:], source[n:]
		}
	}
	settle()
	return pieces
}

func negatesWhatFollows(words string) bool {
	s := foldQuote([]rune(words + " x"))
	return s.hidesNegation(0, s.len()-1)
}

func chunksOf(text string) (chunks []chunk) {
	raw := []rune(text)
	s := foldQuote(raw)
	var folded strings.Builder
	start, end, cut, startsAtCut := 0, 0, false, false
	for _, u := range s.units[:s.len()] {
		if cut = cut || u.is(afterCut); u.is(optional | aside) {
			continue
		}
		split := int(u.start)
		for split > end && !unicode.IsSpace(raw[split-1]) && !standsAlone(u.r) {
			split--
		}
		if folded.Len() > 0 && (split > end || split == end && standsAlone(u.r)) {
			chunks = append(chunks, chunk{string(raw[start:split]), folded.String(), startsAtCut})
			folded.Reset()
			start, startsAtCut = split, cut
		}
		if u.is(symbol) && u.is(capital) {
			u.r = unicode.ToUpper(u.r)
		}
		folded.WriteRune(u.r)
		end, cut = int(u.end), false
	}
	if start < len(raw) {
		chunks = append(chunks, chunk{string(raw[start:]), folded.String(), startsAtCut})
	}
	return chunks
}

// encode spells each distinct word as one code point, above the surrogates, for the diff to compare.
func encode(chunks []chunk, ids map[string]rune) []rune {
	const first, room = 0x10000, unicode.MaxRune - 0x10000
	encoded := make([]rune, len(chunks))
	for i, c := range chunks {
		if ids[c.folded] == 0 {
			ids[c.folded] = first + rune(len(ids))%room
		}
		encoded[i] = ids[c.folded]
	}
	return encoded
}

func joined(chunks []chunk) chunk {
	var text, folded strings.Builder
	for _, c := range chunks {
		text.WriteString(c.text)
		folded.WriteString(c.folded)
	}
	return chunk{text: text.String(), folded: folded.String()}
}

func appendPiece(pieces []Piece, kind PieceKind, text string) []Piece {
	if n := len(pieces); n > 0 && pieces[n-1].Kind == kind {
		pieces[n-1].Text += text
	} else if text != "" {
		pieces = append(pieces, Piece{kind, text})
	}
	return pieces
}
