package demo

import "stemma/graph"

// Examination is an invented steward's check of one section, for one of the sample claims.
type Examination struct {
	// Claim is the claim's wording.
	Claim, Steward, Paper, Section string
	Facet                          graph.Facet
	Brief, Summary                 string
	// Quote and Finding say where it found what.
	Quote, Finding string
}

// Examinations returns the sample examinations. Readings of their papers that say "overstates" cite their findings.
func Examinations() []Examination {
	return []Examination{{
		Claim: serifsHelpMore, Steward: odile, Paper: "arxiv:0001.00003", Section: "S3", Facet: graph.FacetStatistics,
		Brief:   "Does any test compare the two typefaces with each other?",
		Summary: "None does. The reported tests are computed correctly, but each is against the control group.",
		Quote:   "The benefit therefore belongs to the serif.",
		Finding: "This does not follow from the two tests before it. The direct contrast is 7.2 − 5.6 = 1.6 points, *t*(117) = 0.48.",
	}}
}
