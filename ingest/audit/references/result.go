package references

import (
	"slices"

	"stemma/graph"
	"stemma/segment"
)

// Status is what came of checking a reference.
type Status string

// The statuses.
const (
	Found Status = "found"
	// Mismatch says that the work exists, and that the reference misstates its id, title, authors or year.
	Mismatch Status = "mismatch"
	// Retracted covers withdrawals and partial retractions. An expression of concern is a problem of a work that is found.
	Retracted Status = "retracted"
	// NotFound says that every service answered, and that none has the work.
	NotFound Status = "not_found"
	// Unchecked says that a service that could have the work was not asked, or did not answer.
	Unchecked Status = "unchecked"
)

// Result is what is known of one reference. It can be stored as JSON, and given back to Text and Duplicates.
type Result struct {
	// Reference is the id of the reference in its manuscript, and Label what a message calls it.
	Reference string `json:"reference"`
	Label     string `json:"label,omitempty"`
	Status    Status `json:"status"`
	// Work is the work that the reference means, or nil if that is not known.
	Work *Work `json:"work,omitempty"`
	// Problems are in the order of their kinds. A status other than Found has at least one.
	Problems []Problem `json:"problems,omitempty"`
	// LookedIn names the places that answered, such as "the library" and "Crossref".
	LookedIn []string `json:"looked_in,omitempty"`
	// Names tell two entries for one work, where that is not found.
	Names    []string `json:"names,omitempty"`
	Abstract string   `json:"abstract,omitempty"`
}

// Work is a cited work.
type Work struct {
	// ID is the public id, such as arxiv:2407.04622 or doi:10.7554/elife.01567.
	ID string `json:"id"`
	// Key is set if the work is in the library.
	Key graph.Key `json:"key,omitempty"`
	// Facts leave the abstract to the Result.
	Facts segment.Facts `json:"facts"`
	// Versions are the ids of the work's preprints, or of the article that it became.
	Versions []string `json:"versions,omitempty"`
	// FullTexts are the addresses of the open copies that a registry names.
	FullTexts []string `json:"full_texts,omitempty"`
}

// Problem is one thing to tell the author of a reference.
type Problem struct {
	Kind Kind `json:"kind"`
	// Message is one or more whole sentences.
	Message string `json:"message"`
}

// Kind says what sort of problem a reference has.
type Kind string

// The kinds of problem.
const (
	KindRetracted Kind = "retracted"
	KindWithdrawn Kind = "withdrawn"
	KindConcern   Kind = "concern"
	KindWrongID   Kind = "wrong_id"
	KindTitle     Kind = "wrong_title"
	KindAuthors   Kind = "wrong_authors"
	KindYear      Kind = "wrong_year"
	KindNotFound  Kind = "not_found"
	KindDuplicate Kind = "duplicate"
	KindUnchecked Kind = "unchecked"
	KindCorrected Kind = "corrected"
	KindPublished Kind = "published"
	// KindVariant is a difference that another version of the work may explain.
	KindVariant Kind = "variant"
)

// Kinds lists every kind of problem, the gravest first.
func Kinds() []Kind {
	return []Kind{
		KindRetracted, KindWithdrawn, KindConcern, KindWrongID, KindTitle, KindAuthors, KindYear,
		KindNotFound, KindDuplicate, KindUnchecked, KindCorrected, KindPublished, KindVariant,
	}
}

// IsNote reports whether the kind is worth knowing, and no fault of the reference.
func (k Kind) IsNote() bool {
	return slices.Contains([]Kind{KindUnchecked, KindCorrected, KindPublished, KindVariant}, k)
}

// Extent says how much of a cited work could be had.
type Extent string

// The extents.
const (
	FullText     Extent = "full_text"
	AbstractOnly Extent = "abstract"
	NoText       Extent = "none"
)

// Cited is the text of a cited work.
type Cited struct {
	// Text is nil if Extent is NoText.
	Text   *segment.Text `json:"text,omitempty"`
	Extent Extent        `json:"extent"`
	// Hash names the text's blob, if it is the library's.
	Hash string `json:"hash,omitempty"`
	// From is the address that the text was fetched from, if it was.
	From string `json:"from,omitempty"`
	// Note says in whole sentences which text this is, and why there is no better one.
	Note string `json:"note"`
}
