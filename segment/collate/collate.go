// Package collate sets two texts side by side: what became of each passage, and how much of their wording they share.
package collate

import (
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/anchor"
)

// Fate says what became of a passage or a quote between two texts.
type Fate string

// The fates.
const (
	Kept    Fate = "kept"
	Changed Fate = "changed"
	Dropped Fate = "dropped"
	Added   Fate = "added"
)

// Headings and references are collated as passages of these kinds.
const (
	KindHeading   segment.PassageKind = "heading"
	KindReference segment.PassageKind = "reference"
)

// Locus names a passage, a heading or a reference.
type Locus struct {
	ID   string              `json:"id"`
	Kind segment.PassageKind `json:"kind"`
	// Section is the heading that it stands under.
	Section string `json:"section,omitempty"`
}

// Collation is what became of one passage, or of several that were split or joined.
type Collation struct {
	Fate Fate `json:"fate" enum:"kept,changed,dropped,added"`
	// Moved says that it stands elsewhere among the others, whether or not its words changed.
	Moved bool    `json:"moved,omitempty"`
	From  []Locus `json:"from" nullable:"false"`
	To    []Locus `json:"to" nullable:"false"`
	// Pieces are its words, each run marked as in both texts or in one.
	Pieces []anchor.Piece `json:"pieces" nullable:"false"`
}

// Texts accounts for every passage of two texts, in the order of the second. What was dropped stands where it stood.
func Texts(from, to *segment.Text) []Collation {
	p := pair(unitsOf(from), unitsOf(to))
	p.markMoves()
	var entries []Collation
	nextOld := 0
	dropUpTo := func(end int) {
		for ; nextOld < end; nextOld++ {
			if u := p.old[nextOld]; u.group == nil {
				entries = append(entries, alone(u, Dropped))
			}
		}
	}
	for _, u := range p.new {
		switch g := u.group; {
		case g == nil:
			entries = append(entries, alone(u, Added))
		case g.new[0] == u && g.moved:
			entries = append(entries, g.entry())
		case g.new[0] == u:
			dropUpTo(g.old[0].index)
			entries = append(entries, g.entry())
			end := g.old[len(g.old)-1].index + 1
			for end < len(p.old) && p.old[end].group == nil {
				end++
			}
			dropUpTo(end)
		}
	}
	dropUpTo(len(p.old))
	return entries
}

func alone(u *unit, fate Fate) Collation {
	if fate == Dropped {
		return Collation{Fate: fate, From: []Locus{u.Locus}, To: []Locus{}, Pieces: []anchor.Piece{{Kind: anchor.Removed, Text: u.text}}}
	}
	return Collation{Fate: fate, From: []Locus{}, To: []Locus{u.Locus}, Pieces: []anchor.Piece{{Kind: anchor.Added, Text: u.text}}}
}

func (g *group) entry() Collation {
	entry := Collation{Fate: Kept, Moved: g.moved}
	var before, after string
	entry.From, before = spell(g.old)
	entry.To, after = spell(g.new)
	if entry.Pieces = Words(before, after); slices.ContainsFunc(entry.Pieces, differs) {
		entry.Fate = Changed
	}
	return entry
}

func spell(units []*unit) (places []Locus, text string) {
	var parts []string
	for _, u := range units {
		places, parts = append(places, u.Locus), append(parts, u.text)
	}
	return places, strings.Join(parts, "\n")
}

func differs(piece anchor.Piece) bool { return piece.Kind != anchor.Same }

// Words compares two wordings. As in anchoring, case, punctuation and the way that maths is written make no difference.
func Words(before, after string) []anchor.Piece {
	if before == after {
		return []anchor.Piece{{Kind: anchor.Same, Text: after}}
	}
	return gather(anchor.Difference(before, after))
}

// gather joins changes that only one short word keeps apart, so that a rewritten sentence is not shown as confetti.
func gather(pieces []anchor.Piece) []anchor.Piece {
	const shortWord = len("with ")
	gathered := []anchor.Piece{}
	var removed, added strings.Builder
	flush := func() {
		for _, piece := range []anchor.Piece{{Kind: anchor.Removed, Text: removed.String()}, {Kind: anchor.Added, Text: added.String()}} {
			if piece.Text != "" {
				gathered = append(gathered, piece)
			}
		}
		removed.Reset()
		added.Reset()
	}
	for i, piece := range pieces {
		if !differs(piece) && (i == 0 || i == len(pieces)-1 || len(piece.Text) > shortWord) {
			flush()
			gathered = append(gathered, piece)
			continue
		}
		if piece.Kind != anchor.Added {
			removed.WriteString(piece.Text)
		}
		if piece.Kind != anchor.Removed {
			added.WriteString(piece.Text)
		}
	}
	flush()
	return gathered
}
