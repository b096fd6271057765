// Package extract picks out the sentences in which a work states its findings. A trained model
// reads the abstract. Elsewhere, where such models fail, the work's structure and its phrasing decide.
package extract

import (
	"cmp"
	"slices"

	"stemma/readings/assist/extract/role"
	"stemma/segment"
)

// Name is the origin of the claims that this package finds.
const Name = "offline extractor"

// Claim is one finding, and the sentence that states it best.
type Claim struct {
	// Wording has maths as TeX between \( and \).
	Wording string
	// Quote is the text of the passage with the id Passage, from Start to End in code points.
	Quote      string
	Passage    string
	Start, End int
	// Restatements are the other sentences that state the finding, in reading order.
	Restatements []Statement
	// Reported says that the work gives the finding as someone else's.
	Reported bool
	// NeedsContext says that the wording leans on words outside it, as "This effect is large" does.
	NeedsContext bool
}

// Statement is a sentence at its place, counted as a Claim counts its own.
type Statement struct {
	Quote      string
	Passage    string
	Start, End int
}

// Statements lists the claim's own sentence, and then its restatements.
func (c Claim) Statements() []Statement {
	return append([]Statement{{Quote: c.Quote, Passage: c.Passage, Start: c.Start, End: c.End}}, c.Restatements...)
}

// Beyond the abstract's findings, sentences that score clearScore are taken up to manyClaims,
// those that score faintScore up to fewClaims, and any that is not ruled out up to fewestClaims.
const (
	clearScore, manyClaims = 6.5, 12
	faintScore, fewClaims  = 3.5, 6
	fewestClaims           = 3
)

// Claims returns a text's findings, the weightiest first.
func Claims(text *segment.Text) []Claim { return ClaimsBy(role.Trained(), text) }

// ClaimsBy is Claims with another model.
func ClaimsBy(model role.Model, text *segment.Text) []Claim {
	work := read(text)
	work.judgeAbstract(model)
	work.judgeBody(model)
	findings := work.findings()
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(b.weight(), a.weight()) })
	claims := make([]Claim, len(findings))
	for i, found := range findings {
		claims[i] = found.claim()
	}
	return claims
}

// finding is a sentence with those that say the same.
type finding struct {
	lead   *candidate
	others []*candidate
}

func (w *work) findings() []finding {
	var findings []finding
	var body []*candidate
	for _, c := range w.sentences {
		if c.headline {
			findings = append(findings, finding{lead: c})
		} else if c.place != abstract && c.score > 0 {
			body = append(body, c)
		}
	}
	if !slices.ContainsFunc(w.sentences, func(c *candidate) bool { return c.place != abstract }) {
		return findings
	}
	w.weighTerms()
	w.tie(findings)
	// What else the abstract reports competes with the body.
	for _, c := range w.sentences {
		if c.place == abstract && !c.headline && c.score > 0 {
			body = append(body, c)
		}
	}
	slices.SortStableFunc(body, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range body {
		if !hasRoom(len(findings), c.score) {
			break
		}
		if !c.taken && !c.echo {
			findings = append(findings, finding{lead: c})
			w.tie(findings[len(findings)-1:])
		}
	}
	return findings
}

func hasRoom(found int, score float64) bool {
	return found < fewestClaims || found < fewClaims && score >= faintScore || found < manyClaims && score >= clearScore
}

// weight puts first what the authors chose for their abstract, and what they say again and again.
func (f finding) weight() float64 {
	weight := f.lead.score + 1.5*float64(len(f.others))
	if f.lead.place == abstract {
		weight += 4
	}
	if f.lead.headline {
		weight += 2
	}
	return weight
}

func (f finding) claim() Claim {
	lead := f.lead
	claim := Claim{Wording: lead.wording(), Quote: lead.Quote, Passage: lead.Passage, Start: lead.Start, End: lead.End, Reported: lead.reported}
	claim.NeedsContext = needsContext(claim.Wording)
	for _, other := range f.others {
		claim.Restatements = append(claim.Restatements, other.Statement)
	}
	return claim
}
