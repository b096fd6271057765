package demo

import "stemma/graph"

// Reading is an invented steward's verdict on one of the samples' findings.
type Reading struct {
	// Paper is a source's id, and Quote is part of just one of the sentences extracted from it.
	Paper, Quote string
	// Steward is a display name.
	Steward string
	Verdict graph.Verdict
	// Whole says that the steward read the whole paper, not only the excerpt.
	Whole bool
	Note  string
}

const (
	odile = "Odile Fairweather"
	rafe  = "Rafe Nakashima"
)

// Readings returns the sample readings. Most findings have none, which leaves a visitor something to do.
func Readings() []Reading {
	return []Reading{
		{
			Paper: "arxiv:0001.00001", Quote: "may help writers catch their own errors",
			Steward: odile, Verdict: graph.Supports, Whole: true,
			Note: "The wording fits the evidence. The interval runs from 1 to 17 points, which earns a *may* and no more, " +
				"and the sentence keeps to the one delay that was tested. A later replication found no gain, " +
				"but that bears on whether the claim is true, not on whether this paper reported its data fairly.",
		},
		{
			Paper: "arxiv:0001.00002", Quote: "for any writer and any text",
			Steward: rafe, Verdict: graph.Overstates, Whole: true,
			Note: "The only data are two means borrowed from Marwick and Okonedo, who tested 48 students on short essays " +
				"and wrote that the change *may* help *within an hour of writing*. Both limits are gone here. " +
				"The theorem cannot make up for them: it assumes the benefit that this sentence announces.",
		},
		{
			Paper: "arxiv:0001.00002", Quote: "a new typeface for every reading leaves the fewest errors",
			Steward: odile, Verdict: graph.Supports,
			Note: "Theorem 1 proves this, and the sentence is careful to say *in this model*.",
		},
		{
			Paper: "arxiv:0001.00003", Quote: "serif typefaces are more effective for proofreading",
			Steward: odile, Verdict: graph.Overstates, Whole: true,
			Note: "One gain is significant (p = .034) and the other is not (p = .098), but that is not a significant " +
				"difference between them, and the paper never tests one. In Table 1 the two faces are 1.6 points apart " +
				"with a standard error of 3.35, so **p is about .63**. The data fit equal gains very well.",
		},
		{
			Paper: "arxiv:0001.00003", Quote: "less tired at the end of the task",
			Steward: rafe, Verdict: graph.AssertsWithoutEvidence, Whole: true,
			Note: "The method has no measure of tiredness, and no figure for it is given anywhere. " +
				"Asking for the name of a typeface is not one.",
		},
		{
			Paper: "arxiv:0001.00004", Quote: "no evidence that a change of typeface helps",
			Steward: rafe, Verdict: graph.Supports, Whole: true,
			Note: "Planned in advance, scored blind, and more than eight times the size of the original. The interval " +
				"excludes the first estimate of 9 points. It leaves room for a gain of two or three, " +
				"and the authors rightly say *no evidence* rather than *no effect*.",
		},
	}
}
