package disputes_test

import (
	"fmt"
	"strings"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/links"
)

// court is a desk at which Bo has read an instance as "supports", and Ada as "overstates". The others can judge.
type court struct {
	*desk.Desk
	instance, claim graph.Key
	// reading is Bo's.
	reading graph.Key
}

func newCourt(d *desk.Desk) court {
	shade := d.Quoting(d.Paper, "shade increases")
	c := court{Desk: d, instance: shade.ID, claim: shade.Claim.ID, reading: d.Read(d.Bo, shade.ID, graph.Supports)}
	d.Read(d.Ada, shade.ID, graph.Overstates)
	return c
}

// open has Ada dispute something.
func (c court) open(subject graph.Key, held graph.Holding) graph.Key {
	c.T.Helper()
	return c.Made(c.Dispute(c.Ada, subject, held))
}

// uphold has Bo give way to Ada, and the judge rule as they agreed.
func (c court) uphold(dispute graph.Key, judge readings.Caller, ruled graph.Holding) {
	c.T.Helper()
	c.Settle(dispute, c.Ada, c.Bo, judge, ruled, ruled)
}

func (c court) totals() instances.Totals { return c.Source(c.Paper).Totals }

func (c court) counts(when, want string) {
	c.T.Helper()
	expect.Equal(c.T, "the verdicts "+when, fmt.Sprint(c.totals().Verdicts), want)
}

// otherClaim makes a claim that Ada looks after.
func (c court) otherClaim(quote string) instances.Instance {
	return c.Mark(c.Ada, c.Paper, instances.NewInstance{Place: desk.Quote(quote)})
}

// assessment has Bo take a claim over, and call it verified.
func (c court) assessment(claim graph.Key) graph.Key {
	c.T.Helper()
	c.OK(c.HandOver(c.Ada, claim, "bo"))
	c.OK(c.Assess(c.Bo, claim, graph.Verified))
	return c.Claim(claim).Assessments[0].ID
}

// repeat adds a paper that repeats the court's instance, and links the two.
func (c court) repeat(by readings.Caller) links.Link {
	const sentence = "Ferns are known to like the shade."
	return c.Draw(by, c.AddProse("2404.00002", "Moss", sentence), desk.Repeats(sentence, "", c.instance))
}

// changeFinding adds a version in which the court's instance says something else.
func (c court) changeFinding() {
	paper := arxivtest.Invent(desk.PaperID)
	paper.Version, paper.Abstract = 2, strings.Replace(paper.Abstract, "12%", "2%", 1)
	c.AddPaper(paper)
}

func (c court) choose(hash string) {
	c.T.Helper()
	c.OK(desk.Err(c.Refiling().Choose(c.Ctx, c.Ada, c.Paper, hash, readings.Grounds{})))
}
