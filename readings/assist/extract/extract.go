// Package extract picks out the sentences in which a work states its findings. A trained model
// reads the abstract. Elsewhere, where such models fail, the work's structure and its phrasing decide.
package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/extract/role"
	"stemma/readings/assist/glossary"
	"stemma/segment"
	"stemma/segment/english"
)

// Name is the origin of the claims that this package finds.
const Name = "offline extractor"

// Claim is one finding, and the sentence that states it best.
type Claim struct {
	// Wording spells out the work's own names for things. It has maths as TeX between \( and \).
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
// those that score faintScore up to fewClaims, and any that stands alone up to fewestClaims.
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
	for i := range findings {
		work.chooseLead(&findings[i])
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(b.weight, a.weight) })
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
	weight float64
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
	// Where there is a body to draw on, an abstract's last word on its own worth is no loss.
	findings = slices.DeleteFunc(findings, func(f finding) bool { return f.lead.tellsOfWorth() || w.isStray(f.lead) })
	w.weighTerms()
	w.tie(findings)
	// What else the abstract reports competes with the body.
	for _, c := range w.sentences {
		if c.place == abstract && !c.headline && c.score > 0 {
			body = append(body, c)
		}
	}
	slices.SortStableFunc(body, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	take := func(c *candidate) {
		findings = append(findings, finding{lead: c})
		w.tie(findings[len(findings)-1:])
	}
	for _, c := range body {
		if !hasRoom(len(findings), c.score) {
			break
		}
		if !c.taken && !c.echo && w.isWorthTaking(c) {
			take(c)
		}
	}
	// A sentence that needs its context is better than none.
	for _, c := range body {
		if len(findings) == 0 && !c.taken && !c.echo {
			take(c)
		}
	}
	return findings
}

// isWorthTaking passes over a sentence that needs its context, unless the abstract announces it or the work has few others.
func (w *work) isWorthTaking(c *candidate) bool {
	return !w.isLong() || c.place == abstract && c.cues.has("announces") || w.standsAlone(c)
}

var firstPerson = regexp.MustCompile(`\b[Ww]e\b`)

// standsAlone is stricter than the mark, since a work has other sentences to choose from.
func (w *work) standsAlone(c *candidate) bool {
	// Wording is costly, and most sentences cannot name the subject whatever is done to them.
	if own := w.names().Own; w.isLong() && w.hasFullTitle() && c.place != theorem && shared(w.title, c.terms) == 0 && (own.Name == "" || !strings.Contains(glossary.WithOwn(c.Quote, own.Name), own.Name)) {
		return false
	}
	w.word(c)
	return !c.leans && !w.hasPrivateName(c.wording, aFewTimes) && (c.cues.has("announces") || !firstPerson.MatchString(c.wording))
}

// chooseLead weighs a finding, and has a restatement speak for it if only that can be understood alone.
func (w *work) chooseLead(f *finding) {
	w.word(f.lead)
	f.weight = f.lead.score + 1.5*float64(len(f.others)) + 0.5*min(4, float64(shared(w.title, termsOf(english.Words(f.lead.wording)))))
	// What the authors chose for their abstract comes first, and what they say again and again.
	if f.lead.place == abstract {
		f.weight += 4
	}
	if f.lead.headline {
		f.weight += 2
	}
	if !f.lead.leans {
		return
	}
	at := slices.IndexFunc(f.others, func(c *candidate) bool { return c.asserts() && w.standsAlone(c) })
	if at < 0 {
		f.weight -= 3
		return
	}
	f.lead, f.others[at] = f.others[at], f.lead
	slices.SortFunc(f.others, func(a, b *candidate) int { return slices.Index(w.sentences, a) - slices.Index(w.sentences, b) })
}

func hasRoom(found int, score float64) bool {
	return found < fewestClaims || found < fewClaims && score >= faintScore || found < manyClaims && score >= clearScore
}

func (f finding) claim() Claim {
	lead := f.lead
	claim := Claim{Wording: lead.wording, Quote: lead.Quote, Passage: lead.Passage, Start: lead.Start, End: lead.End, Reported: lead.reported}
	claim.NeedsContext = lead.leans
	for _, other := range f.others {
		claim.Restatements = append(claim.Restatements, other.Statement)
	}
	return claim
}
