package disputes

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes/protocol"
	"stemma/readings/instances"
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
func (s Service) OpenDispute(ctx context.Context, caller readings.Caller, sent NewDispute) (key graph.Key, err error) {
	err = s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		subject, err := s.Disputable(ctx, tx.Actor, sent.Subject)
		if err != nil {
			return err
		}
		record, err := s.draftDispute(ctx, tx, subject, sent)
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
		c := Case{Record: record, Transcript: &graph.Transcript{Meta: graph.Meta{Key: graph.TranscriptKey(key)}, Dispute: key}, Game: protocol.Replay(record.Terms, tx.Now, nil)}
		tx.Log(graph.Event{Kind: graph.EventDisputeOpened, Value: string(record.Terms.Held), Previous: string(record.Terms.Standing), About: c.about()})
		return s.putCase(ctx, tx, c)
	})
	return key, err
}

func (s Service) draftDispute(ctx context.Context, tx *graph.Tx, subject Disputable, sent NewDispute) (*graph.Dispute, error) {
	var in readings.Input
	verdicts := graph.Holdings(sent.Subject.Label())
	record := &graph.Dispute{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelDispute)}, Subject: sent.Subject, Instance: subject.Instance, Claim: subject.Claim,
		Sources: subject.Sources, Wording: subject.Wording, Text: subject.text, Reason: in.Note("reason", sent.Reason), Created: tx.Now,
	}
	terms, err := protocol.Complete(graph.Terms{
		Protocol: readings.OneOf(&in, "protocol", cmp.Or(sent.Protocol, graph.Crux), graph.Protocols()),
		Opener:   tx.Actor, Respondent: subject.Respondent, Held: readings.OneOf(&in, "verdict", sent.Verdict, verdicts), Standing: subject.Standing,
		Verdicts: verdicts, Limit: sent.Limit, Discussion: sent.Discussion, TurnHours: sent.TurnHours, Barred: subject.barred,
	})
	if err := cmp.Or(in.Err(), refusalOf(err)); err != nil {
		return nil, err
	}
	if subject.Own != "" && subject.Own != terms.Held {
		return nil, readings.Invalid("verdict", "Your own reading of this instance says “%s”. Hold that verdict, or revise your reading first.", subject.Own)
	}
	record.Terms = terms
	record.Quotes, err = s.newQuoter(record.Sources).quotes(ctx, "reason", record.Reason)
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
func (s Service) Disputable(ctx context.Context, opener, key graph.Key) (target Disputable, err error) {
	found, err := s.loadContested(ctx, key)
	if errors.Is(err, graph.ErrNotFound) {
		return target, readings.Invalid("subject", "%q is no reading, assessment or link.", key)
	} else if err != nil {
		return target, err
	}
	target = Disputable{covers: []contested{found}, barred: []graph.Key{found.author}, Respondent: cmp.Or(found.Holder, found.author), Standing: cmp.Or(found.Ruled, found.says)}
	if found.Dispute != "" {
		return target, readings.Refuse(readings.ErrStale, "This is in dispute already, as %s.", found.Dispute)
	}
	switch record := found.record.(type) {
	case *graph.Reading:
		err = s.disputableReading(ctx, &target, record, opener)
	case *graph.Assessment:
		err = s.disputableAssessment(ctx, &target, record)
	case *graph.Link:
		err = s.disputableLink(ctx, &target, record)
	}
	if err != nil {
		return target, err
	} else if target.Respondent == opener {
		return target, readings.Refuse(readings.ErrInvalid, "The verdict that stands is your own, and a dispute takes two.")
	}
	return target, s.barEarlierJudges(ctx, &target, found)
}

func (s Service) disputableReading(ctx context.Context, target *Disputable, reading *graph.Reading, opener graph.Key) error {
	at, err := instances.Load(ctx, s.Graph, reading.Instance)
	if err != nil {
		return err
	}
	count, err := instances.CountVerdicts(ctx, s.Graph, at)
	if err != nil {
		return err
	} else if !reading.Counts() && !count.StandsForRuling(reading.Key) {
		return readings.Refuse(readings.ErrInvalid, "Only a reading that counts can be disputed. This one was revised or withdrawn, or is a model’s suggestion.")
	}
	marked := count.Marked(reading)
	target.Respondent, target.Standing = cmp.Or(marked.Holder, reading.Steward), graph.Holding(marked.Stands())
	// A new ruling replaces the one in force, so those whom that one binds do not judge.
	target.barred = append(target.barred, count.Parties...)
	target.text, target.held = at.Source.CurrentText, []graph.Record{at.Instance, at.Claim}
	target.Instance, target.Claim, target.Sources, target.Wording = at.Instance.Key, at.Instance.Claim, []graph.Key{at.Source.Key}, at.Claim.Wording
	for _, party := range []graph.Key{opener, target.Respondent} {
		own, err := instances.CurrentReading(ctx, s.Graph, reading.Instance, party)
		switch {
		case err != nil:
			return err
		case own == nil || !own.Counts() || party == target.Respondent && count.Marked(own).Stands() != marked.Stands():
			continue
		case party == opener:
			target.Own = graph.Holding(own.Verdict)
		}
		if own.Key != reading.Key && own.Dispute == "" {
			target.covers = append(target.covers, contestedOf(own))
		}
	}
	return nil
}

func (s Service) disputableAssessment(ctx context.Context, target *Disputable, assessment *graph.Assessment) (err error) {
	if target.assessed, err = s.Graph.FindClaim(ctx, assessment.Claim); err != nil {
		return err
	} else if target.assessed.Assessment != assessment.Key {
		return readings.Refuse(readings.ErrInvalid, "This is no longer the claim’s assessment. Dispute the current one.")
	}
	target.Claim, target.Wording = target.assessed.Key, assessment.Wording
	instances, err := readings.InstancesOf(ctx, s.Graph, target.Claim)
	slices.SortStableFunc(instances, func(a, b *graph.Instance) int { return cmp.Compare(a.Created, b.Created) })
	for _, instance := range instances {
		if len(target.Sources) < maxQuotedSources && !slices.Contains(target.Sources, instance.Source) {
			target.Sources = append(target.Sources, instance.Source)
		}
	}
	return err
}

func (s Service) disputableLink(ctx context.Context, target *Disputable, link *graph.Link) error {
	if link.Standing != graph.Accepted {
		return readings.Refuse(readings.ErrInvalid, "Only an accepted link can be disputed. This one is %s, so you can decide on it yourself.", link.Standing)
	}
	if target.Instance, target.Sources = link.Instance, []graph.Key{link.Source, link.On}; link.Instance == "" {
		return nil
	}
	at, err := instances.Load(ctx, s.Graph, link.Instance)
	if err == nil {
		target.Claim, target.Wording = at.Instance.Claim, at.Claim.Wording
		target.text, target.held = at.Source.CurrentText, []graph.Record{at.Instance, at.Claim}
	}
	return err
}

// barEarlierJudges gives a second dispute of a question fresh eyes, whichever reading or assessment it names.
func (s Service) barEarlierJudges(ctx context.Context, target *Disputable, subject contested) error {
	subjects := []graph.Key{subject.key}
	if subject.key.Label() == graph.LabelReading {
		all, err := graph.ReadingsByInstance.All(ctx, s.Graph, string(target.Instance))
		if err != nil {
			return err
		}
		subjects = graph.RecordKeys(all)
	}
	earlier, err := graph.Asserting[graph.Dispute](ctx, s.Graph, subjects, graph.EdgeContests)
	if err != nil {
		return err
	}
	settled := append(graph.RecordKeys(earlier), subject.Settled)
	rulings, err := graph.LoadAll[graph.Ruling](ctx, s.Graph, graph.Keys(settled, graph.RulingKey))
	for _, ruling := range rulings {
		target.barred = append(target.barred, graph.Keys(ruling.Judgements, func(j graph.Judgement) graph.Key { return j.Judge })...)
	}
	return err
}
