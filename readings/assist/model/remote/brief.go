package remote

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/assist/evidence"
	"stemma/readings/disputes/protocol"
	"stemma/segment"
)

// Brief is all that the model is told for one move in a dispute.
type Brief struct {
	Dispute *graph.Dispute
	// For is the party that it speaks for.
	For graph.Key
	// Quote is the sentence at issue, At its place in Text if it has one, and Grounds what its author gave for the disputed verdict.
	Quote, Grounds string
	At             *segment.Anchor
	// Text is empty where the dispute has no source with one.
	Text       *segment.Text
	Statements []protocol.Statement
}

var disputedQuestions = map[graph.Label]string{
	graph.LabelReading:    "Does the document's own evidence carry what it says?",
	graph.LabelAssessment: "Is the claim true?",
	graph.LabelLink:       "Does the sentence, which stands in another work, pass on faithfully what this document says?",
}

// evidenceFor picks passages by the claim alone, so that nothing said later changes what a fresh context holds.
func (c *Client) evidenceFor(b Brief) Part {
	var subject Subject
	if b.At != nil {
		subject.Passage = b.At.Passage
	}
	var indexes []int
	for _, hit := range evidence.Find(b.Text, evidence.Claim{Wording: b.Dispute.Wording, Quote: b.Quote, At: b.At}).Hits {
		indexes = append(indexes, slices.IndexFunc(b.Text.Passages, func(p segment.Passage) bool { return p.ID == hit.Passage.ID }))
	}
	if len(indexes) == 0 {
		for i := range min(len(b.Text.Passages), mostWeighed) {
			indexes = append(indexes, i)
		}
	}
	return gather(b.Text, subject, [][]int{indexes}, c.readingSize()/2)
}

// writeBrief gives half the room to the passages and half to what was said. Each statement is one line, so that none can pass for a line of ours.
func (c *Client) writeBrief(b Brief, part Part, task string) string {
	terms := b.Dispute.Terms
	said := slices.DeleteFunc(slices.Clone(b.Statements), func(s protocol.Statement) bool { return s.Text == "" && s.Crux == "" })
	share := max(c.readingSize()/2/(len(said)+4), 80)
	short := func(words string) string { return segment.Shorten(line(words), share) }
	var out strings.Builder
	fmt.Fprintf(&out, "%s\nClaim: %s\nSentence: %s\nQuestion: %s\n", part.write(b.Text), short(b.Dispute.Wording), short(b.Quote), disputedQuestions[b.Dispute.Subject.Label()])
	fmt.Fprintf(&out, "Verdicts: %v\nYour side holds: %s\nThe other side holds: %s\n", terms.Verdicts, terms.VerdictOf(b.For), terms.VerdictOf(terms.Other(b.For)))
	fmt.Fprintf(&out, "First said for %s: %s\nFirst said for %s: %s\n", terms.Standing, short(b.Grounds), terms.Held, short(b.Dispute.Reason))
	for _, s := range said {
		side := "other side"
		if s.By == b.For {
			side = "your side"
		}
		fmt.Fprintf(&out, "[%s] %s, %s, under %s: %s\n", s.ID, side, s.Role, cmp.Or(s.Parent, "the verdicts"), short(s.Crux+" "+s.Text))
	}
	return out.String() + "\nYour task: " + task + "\n"
}
