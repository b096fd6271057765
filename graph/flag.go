package graph

// Flag is one way in which a restatement departs from its original.
// Its lists are never nil, and each range has its words at the same index.
type Flag struct {
	Kind             FlagKind `json:"kind"`
	Reason           string   `json:"reason"`
	Original         []Range  `json:"original"`
	Restatement      []Range  `json:"restatement"`
	OriginalWords    []string `json:"original_words"`
	RestatementWords []string `json:"restatement_words"`
}

// FlagKind names a departure. Whatever compares the two texts lists the kinds.
type FlagKind string

// Range is a part of a text, in code points. End is exclusive.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}
