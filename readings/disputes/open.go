package readings

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stemma/graph"
	"stemma/readings/dispute"
)

// NewDispute opens a dispute.
type NewDispute struct {
	Subject    graph.Key      `json:"subject" doc:"The id of a current reading, a claim's current assessment or an accepted link."`
	Verdict    graph.Holding  `json:"verdict" doc:"The verdict, status or fidelity that you hold instead."`
	Reason     string         `json:"reason,omitempty" doc:"Markdown. Everyone sees it at once."`
	Protocol   graph.Protocol `json:"protocol,omitempty" doc:"crux (the default), debate or panel."`
	Limit      int            `json:"limit,omitempty" doc:"A crux's turns (2 to 20; 6), a debate's rounds (1 to 4; 2) or a panel's judges (3 to 9; 3)."`
	Discussion bool           `json:"discussion,omitempty" doc:"A divided panel discusses, and votes again."`
	TurnHours  int            `json:"turn_hours,omitempty" doc:"The time for each step: up to 2160 hours, and 168 by default."`
}

// OpenDispute marks a record as disputed, and so holds it as it is until the dispute ends.
func (d *Desk) OpenDispute(ctx context.Context, caller Caller, sent NewDispute) (key graph.Key, err error) {
	err = d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		subject, err := d.Disputable(ctx, tx.Actor, sent.Subject)
		if err != nil {
			return err
		}
		record, err := d.draftDispute(ctx, tx, subject, sent)
		if err != nil {
			return err
		}
		key = record.Key
		for _, covered := range subject.covers {
			covered.Dispute = key
			record.Covers = append(record.Covers, covered.key)
			tx.Put(covered.record)
		}
		if subject.assessed != nil {
			subject.assessed.Dispute = key
			tx.Put(subject.assessed)
		}
		// Putting what the dispute holds still makes an edit of it at this moment try again, and be refused.
		tx.Put(subject.held...)
		c := Case{Record: record, Transcript: &graph.Transcript{Meta: graph.Meta{Key: graph.TranscriptKey(key)}, Dispute: key}, Game: dispute.Replay(record.Terms, tx.Now, nil)}
		tx.Log(graph.Event{Kind: graph.EventDisputeOpened, Value: string(record.Terms.Held), Previous: string(record.Terms.Standing), About: c.about()})
		return d.putCase(ctx, tx, c)
	})
	return key, err
}

func (d *Desk) draftDispute(ctx context.Context, tx *graph.Tx, subject Disputable, sent NewDispute) (*graph.Dispute, error) {
	var in Input
	verdicts := graph.Holdings(sent.Subject.Label())
	record := &graph.Dispute{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelDispute)}, Subject: sent.Subject, Instance: subject.Instance, Claim: subject.Claim,
		Sources: subject.Sources, Wording: subject.Wording, Text: subject.text, Reason: in.Note("reason", sent.Reason), Created: tx.Now,
	}
	terms, err := dispute.Complete(graph.Terms{
		Protocol: OneOf(&in, "protocol", cmp.Or(sent.Protocol, graph.Crux), graph.Protocols()),
		Opener:   tx.Actor, Respondent: subject.Respondent, Held: OneOf(&in, "verdict", sent.Verdict, verdicts), Standing: subject.Standing,
		Verdicts: verdicts, Limit: sent.Limit, Discussion: sent.Discussion, TurnHours: sent.TurnHours, Barred: subject.barred,
	})
	if err := cmp.Or(in.Err(), refusalOf(err)); err != nil {
		return nil, err
	}
	if subject.Own != "" && subject.Own != terms.Held {
		return nil, Invalid("verdict", "Your own reading of this instance says “%s”. Hold that verdict, or revise your reading first.", subject.Own)
	}
	record.Terms = terms
	record.Quotes, err = d.quoter(record.Sources).quotes(ctx, "reason", record.Reason)
	return record, err
}

// Disputable is a record as a dispute of it would start.
type Disputable struct {
	Instance, Claim graph.Key
	Sources         []graph.Key
	Wording         string
	Respondent      graph.Key
	// Standing is the verdict that counts now, and Own the one in the opener's reading of the same instance.
	Standing, Own graph.Holding

	covers   []contested
	barred   []graph.Key
	assessed *graph.Claim
	text     string
	held     []graph.Record
}

// maxQuotedSources bounds the texts that each move is searched in.
const maxQuotedSources = 8

// Disputable refuses a record that an account cannot dispute now.
func (d *Desk) Disputable(ctx context.Context, opener, key graph.Key) (s Disputable, err error) {
	found, err := d.contested(ctx, key)
	if errors.Is(err, graph.ErrNotFound) {
		return s, Invalid("subject", "%q is no reading, assessment or link.", key)
	} else if err != nil {
		return s, err
	}
	s = Disputable{covers: []contested{found}, barred: []graph.Key{found.author}, Respondent: cmp.Or(found.Holder, found.author), Standing: cmp.Or(found.Ruled, found.says)}
	if found.Dispute != "" {
		return s, Refuse(ErrStale, "This is in dispute already, as %s.", found.Dispute)
	}
	switch record := found.record.(type) {
	case *graph.Reading:
		err = d.disputableReading(ctx, &s, record, opener)
	case *graph.Assessment:
		err = d.disputableAssessment(ctx, &s, record)
	case *graph.Link:
		err = d.disputableLink(ctx, &s, record)
	}
	if err != nil {
		return s, err
	} else if s.Respondent == opener {
		return s, Refuse(ErrInvalid, "The verdict that stands is your own, and a dispute takes two.")
	}
	return s, d.barEarlierJudges(ctx, &s, found)
}

func (d *Desk) disputableReading(ctx context.Context, s *Disputable, reading *graph.Reading, opener graph.Key) error {
	at, err := d.spot(ctx, reading.Instance)
	if err != nil {
		return err
	}
	count, err := d.count(ctx, at)
	if err != nil {
		return err
	} else if !reading.Counts() && !count.StandsForRuling(reading.Key) {
		return Refuse(ErrInvalid, "Only a reading that counts can be disputed. This one was revised or withdrawn, or is a model’s suggestion.")
	}
	marked := count.Marked(reading)
	s.Respondent, s.Standing = cmp.Or(marked.Holder, reading.Steward), graph.Holding(marked.Stands())
	// A new ruling replaces the one in force, so those whom that one binds do not judge.
	s.barred = append(s.barred, count.Parties...)
	s.text, s.held = at.source.CurrentText, []graph.Record{at.instance, at.claim}
	s.Instance, s.Claim, s.Sources, s.Wording = at.instance.Key, at.instance.Claim, []graph.Key{at.source.Key}, at.claim.Wording
	for _, party := range []graph.Key{opener, s.Respondent} {
		own, err := d.currentReading(ctx, reading.Instance, party)
		switch {
		case err != nil:
			return err
		case own == nil || !own.Counts() || party == s.Respondent && count.Marked(own).Stands() != marked.Stands():
			continue
		case party == opener:
			s.Own = graph.Holding(own.Verdict)
		}
		if own.Key != reading.Key && own.Dispute == "" {
			s.covers = append(s.covers, contestedOf(own))
		}
	}
	return nil
}

func (d *Desk) disputableAssessment(ctx context.Context, s *Disputable, assessment *graph.Assessment) (err error) {
	if s.assessed, err = d.graph.FindClaim(ctx, assessment.Claim); err != nil {
		return err
	} else if s.assessed.Assessment != assessment.Key {
		return Refuse(ErrInvalid, "This is no longer the claim’s assessment. Dispute the current one.")
	}
	s.Claim, s.Wording = s.assessed.Key, assessment.Wording
	instances, err := d.instancesOf(ctx, s.Claim)
	slices.SortStableFunc(instances, func(a, b *graph.Instance) int { return cmp.Compare(a.Created, b.Created) })
	for _, instance := range instances {
		if len(s.Sources) < maxQuotedSources && !slices.Contains(s.Sources, instance.Source) {
			s.Sources = append(s.Sources, instance.Source)
		}
	}
	return err
}

func (d *Desk) disputableLink(ctx context.Context, s *Disputable, link *graph.Link) error {
	if link.Standing != graph.Accepted {
		return Refuse(ErrInvalid, "Only an accepted link can be disputed. This one is %s, so you can decide on it yourself.", link.Standing)
	}
	if s.Instance, s.Sources = link.Instance, []graph.Key{link.Source, link.On}; link.Instance == "" {
		return nil
	}
	at, err := d.spot(ctx, link.Instance)
	if err == nil {
		s.Claim, s.Wording = at.instance.Claim, at.claim.Wording
		s.text, s.held = at.source.CurrentText, []graph.Record{at.instance, at.claim}
	}
	return err
}

// barEarlierJudges gives a second dispute of a question fresh eyes, whichever reading or assessment it names.
func (d *Desk) barEarlierJudges(ctx context.Context, s *Disputable, subject contested) error {
	subjects := []graph.Key{subject.key}
	if subject.key.Label() == graph.LabelReading {
		all, err := graph.ReadingsByInstance.All(ctx, d.graph, string(s.Instance))
		if err != nil {
			return err
		}
		subjects = graph.Keys(all, func(reading *graph.Reading) graph.Key { return reading.Key })
	}
	earlier, err := graph.Asserting[graph.Dispute](ctx, d.graph, subjects, graph.EdgeContests)
	if err != nil {
		return err
	}
	settled := append(graph.Keys(earlier, func(e *graph.Dispute) graph.Key { return e.Key }), subject.Settled)
	rulings, err := graph.LoadAll[graph.Ruling](ctx, d.graph, graph.Keys(settled, graph.RulingKey))
	for _, ruling := range rulings {
		s.barred = append(s.barred, graph.Keys(ruling.Judgements, func(j graph.Judgement) graph.Key { return j.Judge })...)
	}
	return err
}
