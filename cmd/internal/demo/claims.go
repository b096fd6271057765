package demo

import "stemma/graph"

// Claim is one that an invented steward has gathered from the samples' findings, and assessed.
type Claim struct {
	Wording, Steward string
	Status           graph.Status
	Reasoning        string
	Instances        []Instance
	// Specifies is the wording of an earlier, broader claim.
	Specifies string
}

// Instance names an extracted finding as Reading does, and says what it does with the claim.
type Instance struct {
	Paper, Quote string
	Stance       graph.Stance
	Conditions   string
}

const (
	typefaceHelps  = "A change of typeface helps writers catch their own errors."
	serifsHelpMore = "A change to a serif typeface helps proofreading more than a change to a sans-serif one."
)

// Claims returns the sample claims.
func Claims() []Claim {
	return []Claim{
		{
			Wording: typefaceHelps, Steward: odile, Status: graph.Doubtful,
			Reasoning: "One small study found a gain with a wide interval, and reported it with care. The paper that made it a rule " +
				"has no data of its own. A planned replication eight times the size found **no gain**, and rules out the first estimate.",
			Instances: []Instance{
				{Paper: "arxiv:0001.00001", Quote: "may help writers catch their own errors", Stance: graph.Qualifies, Conditions: "they proofread within an hour of writing"},
				{Paper: "arxiv:0001.00002", Quote: "for any writer and any text", Stance: graph.Affirms},
				{Paper: "arxiv:0001.00004", Quote: "no evidence that a change of typeface helps", Stance: graph.Denies},
			},
		},
		{
			Wording: serifsHelpMore, Steward: odile, Status: graph.Doubtful,
			Reasoning: "The paper that says so never compared the two. The one direct comparison found no difference.",
			Instances: []Instance{
				{Paper: "arxiv:0001.00003", Quote: "serif typefaces are more effective for proofreading", Stance: graph.Affirms},
				{Paper: "arxiv:0001.00004", Quote: "Serif faces did not outperform", Stance: graph.Denies},
			},
			Specifies: typefaceHelps,
		},
	}
}
