package desk

import (
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/instances"
	"stemma/readings/links"
)

// Quote is the place that has the words.
func Quote(words string) readings.Place { return readings.Place{Quote: words} }

// Saying is a reading that gives a reason, so that it may revise an earlier one.
func Saying(verdict graph.Verdict) instances.NewReading {
	return instances.NewReading{Verdict: verdict, Reason: "Again."}
}

// Repeats is a faithful link from some words to a source, or to one of its instances.
func Repeats(words, on string, finding graph.Key) links.NewLink {
	return links.NewLink{Place: Quote(words), On: on, OnInstance: finding, Relation: "repeats", Fidelity: graph.Faithful}
}

// Mark makes an instance, and shows it.
func (d *Desk) Mark(by readings.Caller, source string, sent instances.NewInstance) instances.Instance {
	d.T.Helper()
	return d.Instance(d.Made(d.Instances.AddInstance(d.Ctx, by, source, sent)))
}

// Read records a verdict on an instance.
func (d *Desk) Read(by readings.Caller, instance graph.Key, verdict graph.Verdict) graph.Key {
	d.T.Helper()
	return d.Made(d.Instances.RecordReading(d.Ctx, by, instance, Saying(verdict)))
}

// Withdraw withdraws a reading.
func (d *Desk) Withdraw(by readings.Caller, reading graph.Key) error {
	return d.Instances.WithdrawReading(d.Ctx, by, reading, readings.Grounds{Reason: "Enough."})
}

// Draw records a link, and shows it.
func (d *Desk) Draw(by readings.Caller, source string, sent links.NewLink) links.Link {
	d.T.Helper()
	return d.Link(d.Made(d.Links.RecordLink(d.Ctx, by, source, sent)))
}

// HandOver makes an account a claim's steward, or with no handle, nobody.
func (d *Desk) HandOver(by readings.Caller, claim graph.Key, handle string) error {
	return d.Claims.SetSteward(d.Ctx, by, claim, claims.Stewardship{Handle: handle})
}

// Assess gives a claim a status.
func (d *Desk) Assess(by readings.Caller, claim graph.Key, status graph.Status) error {
	return d.Claims.Assess(d.Ctx, by, claim, claims.NewAssessment{Status: status, Reasoning: "Plainly."})
}

// Dispute opens a dispute of a reading, a link or an assessment.
func (d *Desk) Dispute(by readings.Caller, subject graph.Key, held graph.Holding) (graph.Key, error) {
	return d.Disputes.OpenDispute(d.Ctx, by, disputes.NewDispute{Subject: subject, Verdict: held})
}

// Play makes a move that takes no more than a verdict.
func (d *Desk) Play(by readings.Caller, dispute graph.Key, kind graph.MoveKind, verdict graph.Holding) error {
	return d.Disputes.Move(d.Ctx, by, "", dispute, disputes.NewMove{Kind: kind, Verdict: verdict})
}

// Settle takes a crux to its ruling, after the respondent has come round to the agreed verdict.
func (d *Desk) Settle(dispute graph.Key, opener, respondent, judge readings.Caller, agreed, ruled graph.Holding) {
	d.T.Helper()
	text := View(d, d.Texts.Text, View(d, d.Disputes.Dispute, dispute).Sources[0].ID)
	turn := disputes.NewMove{
		Kind: graph.MoveTurn, Crux: "Is one season enough?", Text: "See the start.",
		Passages: []string{text.Passages[0].ID}, Probabilities: []graph.Probability{{Verdict: agreed, Percent: 100}},
	}
	d.OK(d.Disputes.Move(d.Ctx, opener, "", dispute, turn))
	turn.Adopts = true
	d.OK(d.Disputes.Move(d.Ctx, respondent, "", dispute, turn))
	d.OK(d.Play(judge, dispute, graph.MoveSit, "neither"))
	d.OK(d.Disputes.Move(d.Ctx, judge, "", dispute, disputes.NewMove{Kind: graph.MoveRule, Verdict: ruled, Text: "So I find."}))
}
