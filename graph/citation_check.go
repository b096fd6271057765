package graph

import "stemma/segment"

// CitationCheck is what the citation check found of the sentences in which one source cites a stored work.
// It is a suggestion and can be made again. Archives hold it all the same, since the models are slow.
type CitationCheck struct {
	Meta
	Source Key `json:"source"`
	Work   Key `json:"work"`
	// Text and WorkText are the hashes of the two texts.
	Text     string `json:"text"`
	WorkText string `json:"work_text"`
	// Basis names the texts, the sentences and the version of the check, so that it is not made twice.
	Basis string `json:"basis"`
	// By is ByWords, or names the models that read the sentences.
	By string `json:"by"`
	// Findings names the work's findings that a check by words went by.
	Findings  string            `json:"findings,omitempty"`
	Sentences []CheckedSentence `json:"sentences"`
}

// ByWords marks a check that no model had a part in.
const ByWords = "words"

// CheckedSentence is a citing sentence with its check.
type CheckedSentence struct {
	// Passage and Range place the sentence in the citing text. Mark is in the same passage.
	Passage string `json:"passage"`
	Range   Range  `json:"range"`
	Mark    Range  `json:"mark"`
	Backing
}

// Backing is how far a cited work bears out what one sentence says of it.
type Backing struct {
	Verdict CitationVerdict `json:"verdict"`
	// Score runs from 0 to 1, and is higher the likelier it is that the work says this. It is no probability.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
	// Passages are the work's sentences, captions or table rows that bear most on it, the best first.
	Passages []segment.Anchor `json:"passages,omitempty"`
	// Secondhand says that the work itself only reports this from another.
	Secondhand bool `json:"secondhand,omitempty"`
	// Finding is the work's sentence that it was set beside. Close says that it restates that
	// one. Otherwise that is a reservation which it passes over.
	Finding  *segment.Anchor `json:"finding,omitempty"`
	Close    bool            `json:"close,omitempty"`
	Fidelity Fidelity        `json:"fidelity"`
	// The flags' ranges count in Finding and in the citing sentence.
	Flags []Flag `json:"flags,omitempty"`
}

// CitationVerdict answers whether a cited work says what a sentence cites it for.
type CitationVerdict string

// The verdicts on a citing sentence.
const (
	CitationBacked  CitationVerdict = "backed"
	CitationDiffers CitationVerdict = "differs"
	CitationUnsure  CitationVerdict = "unsure"
	// CitationNotFound says that nothing in the cited text bears on the sentence.
	CitationNotFound CitationVerdict = "not_found"
	// CitationUnchecked says that the work has no text, or that the sentence asserts nothing of it.
	CitationUnchecked CitationVerdict = "unchecked"
)

// IsFlag reports whether the verdict calls for a person's look.
func (v CitationVerdict) IsFlag() bool { return v == CitationDiffers || v == CitationNotFound }

// CitationCheckKey gives the key of the one check of what a source says of a work.
func CitationCheckKey(source, work Key) Key {
	return KeyOf(LabelCitationCheck, string(source), string(work))
}

// Of finds the check of the sentence in which an anchor starts, or gives nil. So does a nil check.
func (c *CitationCheck) Of(at segment.Anchor) *Backing {
	if c == nil || c.Text != at.Text {
		return nil
	}
	for i, s := range c.Sentences {
		if s.Passage == at.Passage && s.Range.Start <= at.Start && at.Start < s.Range.End {
			return &c.Sentences[i].Backing
		}
	}
	return nil
}

// Listings of citation checks.
var (
	CitationChecksBySource = listing[CitationCheck](Index{Name: "citation_checks_by_source", Equal: []string{"source"}})
	CitationChecksByWork   = listing[CitationCheck](Index{Name: "citation_checks_by_work", Equal: []string{"work"}})
	CitationChecksByMaker  = listing[CitationCheck](Index{Name: "citation_checks_by_maker", Equal: []string{"by"}})
)
