package demo

import "stemma/graph"

// The ids of the samples that are no papers.
const (
	PressRelease = "url:https://saltmarsh.example/press-releases/new-typeface"
	BlogPost     = "url:https://inkblot.example/blog/one-weird-font-trick"
)

// Link is an invented steward's record of how one sample draws on a finding of another.
type Link struct {
	// Quote is part of an instance in Source, or else the words that become one. OnQuote is part of an instance in On.
	Source, Quote, On, OnQuote string
	Steward                    string
	Relation                   graph.LinkRelation
	Fidelity                   graph.Fidelity
	Reason                     string
}

// Links returns the sample links, each after the one that makes the instance it draws on.
func Links() []Link {
	const first, firstFinding = "arxiv:0001.00001", "may help writers catch their own errors"
	return []Link{
		{
			Source: PressRelease, Quote: "A change of typeface helps writers catch their own errors, a new study has shown.",
			On: first, OnQuote: firstFinding, Steward: odile, Relation: graph.Summarises, Fidelity: graph.Strengthened,
			Reason: "*May help* has become *helps*, and *within an hour of writing* is gone.",
		},
		{
			Source: BlogPost, Quote: "Scientists have proved that a change of typeface makes any writer catch nearly all of their errors.",
			On: PressRelease, OnQuote: "a new study has shown", Steward: odile, Relation: graph.Repeats, Fidelity: graph.Strengthened,
			Reason: "*Shown* is now *proved*, students are *any writer*, and two thirds are *nearly all*. The author says that she has not read the paper.",
		},
		{
			Source: "arxiv:0001.00002", Quote: "A change of typeface improves proofreading for any writer and any text.",
			On: first, OnQuote: firstFinding, Steward: rafe, Relation: graph.DerivesFrom, Fidelity: graph.Strengthened,
			Reason: "Its only data are the first paper's two means, so it is no second witness.",
		},
		{
			Source: "arxiv:0001.00003", Quote: "It is well established that a change of typeface dramatically improves proofreading",
			On: "arxiv:0001.00002", OnQuote: "for any writer and any text", Steward: odile, Relation: graph.CitesAsEvidence, Fidelity: graph.Strengthened,
			Reason: "Neither *well established* nor *dramatically* is in the paper cited. The sentence cites two works, but they rest on one study.",
		},
		{
			Source: "arxiv:0001.00004", Quote: "reported that a change of typeface may help writers catch their own errors when they proofread within an hour of writing.",
			On: first, OnQuote: firstFinding, Steward: rafe, Relation: graph.Repeats, Fidelity: graph.Faithful,
			Reason: "It keeps both the hedge and the condition.",
		},
		{
			Source: "arxiv:0001.00004", Quote: "Serif faces did not outperform",
			On: "arxiv:0001.00003", OnQuote: "serif typefaces are more effective for proofreading", Steward: odile, Relation: graph.Disputes, Fidelity: graph.Faithful,
			Reason: "It makes the direct comparison that the earlier paper left out.",
		},
	}
}
