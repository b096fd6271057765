package readings

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
)

// count gives the verdicts that count for an instance.
func (d *Desk) count(ctx context.Context, at spot) (graph.Count, error) {
	counts, err := graph.LoadCounts(ctx, d.graph, []*graph.Instance{at.instance}, map[graph.Key]*graph.Source{at.source.Key: at.source})
	return counts[at.instance.Key], err
}

// undisputed holds a record still while it is argued over.
func undisputed(open graph.Key, what string) error {
	if open == "" {
		return nil
	}
	return Refuse(ErrStale, "This %s is in dispute, and stays as it is until that ends. The dispute is at /disputes/%s.", what, open)
}

// openDisputeAt gives an open dispute of a reading of any of some instances, or of a link that starts or ends at one.
func (d *Desk) openDisputeAt(ctx context.Context, instances ...graph.Key) (open graph.Key, err error) {
	readings, err := graph.Asserting[graph.Reading](ctx, d.graph, instances, graph.EdgeReads)
	if err != nil {
		return "", err
	}
	links, err := graph.Asserting[graph.Link](ctx, d.graph, instances, graph.EdgeMadeBy, graph.EdgeRestates)
	for _, reading := range readings {
		open = cmp.Or(open, reading.Dispute)
	}
	for _, link := range links {
		open = cmp.Or(open, link.Dispute)
	}
	return open, err
}

// refuseIfDisputed keeps an instance as the parties and the judges found it.
func (d *Desk) refuseIfDisputed(ctx context.Context, instance graph.Key) error {
	open, err := d.openDisputeAt(ctx, instance)
	return cmp.Or(err, undisputed(open, "instance"))
}

// refuseIfJudged keeps what an instance says while it is in dispute or a ruling holds for it or its link, since the verdict would pass to another question.
func (d *Desk) refuseIfJudged(ctx context.Context, at spot) error {
	if err := d.refuseIfDisputed(ctx, at.instance.Key); err != nil {
		return err
	}
	count, err := d.count(ctx, at)
	if err != nil {
		return err
	}
	links, err := graph.Asserting[graph.Link](ctx, d.graph, []graph.Key{at.instance.Key}, graph.EdgeMadeBy)
	settled := count.Ruling.Settled
	for _, link := range links {
		if err := d.endLapsedRuling(ctx, link); err != nil {
			return err
		} else if link.Ruled != "" {
			settled = link.Settled
		}
	}
	if settled != "" {
		return Refuse(ErrInvalid, "A ruling holds for this instance as it is. To say something else of these words, mark them as another instance. The ruling is at /disputes/%s.", settled)
	}
	return err
}

// refuseRegrouping keeps a claim from being merged away, or split off again, while it or any of its instances is in dispute.
func (d *Desk) refuseRegrouping(ctx context.Context, claim *graph.Claim) error {
	instances, err := d.instancesOf(ctx, claim.Key)
	if err != nil {
		return err
	}
	open, err := d.openDisputeAt(ctx, instanceKeys(instances)...)
	return cmp.Or(err, undisputed(claim.Dispute, "claim’s assessment"), undisputed(open, "claim has an instance that"))
}

// instancesOf lists a claim's instances, those of its duplicates included.
func (d *Desk) instancesOf(ctx context.Context, claim graph.Key) ([]*graph.Instance, error) {
	family, _, err := d.graph.Beneath(ctx, []graph.Key{claim})
	if err != nil {
		return nil, err
	}
	return graph.Asserting[graph.Instance](ctx, d.graph, family, graph.EdgeInstanceOf)
}

func instanceKeys(instances []*graph.Instance) []graph.Key {
	return graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Key })
}

// statusRuling gives the ruling that holds for a claim's status, or an empty one. It holds until there is evidence that the
// judges did not have: a reading by someone other than the overruled or the present steward, or one of a text that came later.
func (d *Desk) statusRuling(ctx context.Context, claim *graph.Claim) (none graph.Contested, err error) {
	assessments, err := graph.LoadAll[graph.Assessment](ctx, d.graph, []graph.Key{claim.Assessment})
	assessment := assessments[claim.Assessment]
	if assessment == nil || assessment.Ruled == "" {
		return none, err
	}
	ruling, err := graph.Load[graph.Ruling](ctx, d.graph, graph.RulingKey(assessment.Settled))
	if err != nil {
		return none, err
	}
	instances, err := d.instancesOf(ctx, claim.Key)
	if err != nil {
		return none, err
	}
	readings, err := graph.Asserting[graph.Reading](ctx, d.graph, instanceKeys(instances), graph.EdgeReads)
	if err != nil {
		return none, err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, d.graph, graph.Keys(readings, func(reading *graph.Reading) graph.Key { return reading.Source }))
	if err != nil {
		return none, err
	}
	if slices.ContainsFunc(readings, func(reading *graph.Reading) bool {
		text, _ := sources[reading.Source].Text(reading.Text)
		byAnother := reading.Steward != assessment.Steward && reading.Steward != claim.Steward
		return reading.Standing == graph.Accepted && max(reading.Created, reading.Ended) > ruling.Created && (byAnother || text.Retrieved > ruling.Created)
	}) {
		return none, nil
	}
	return assessment.Contested, nil
}

// keepStatusRuling passes a ruling on to a claim's next assessment, and refuses one that says otherwise.
func (d *Desk) keepStatusRuling(ctx context.Context, claim *graph.Claim, next *graph.Assessment) (err error) {
	if next.Contested, err = d.statusRuling(ctx, claim); next.Ruled != "" && next.Status != next.Stands() {
		return Invalid("status", "A ruling gave this claim the status “%s”, and no new evidence has been read since. Dispute the assessment to change that.", next.Ruled)
	}
	return err
}

// refuseHidingRuling keeps a claim whose status was ruled from vanishing behind one with another status, or none.
func (d *Desk) refuseHidingRuling(ctx context.Context, duplicate, into *graph.Claim) error {
	hidden, err := d.statusRuling(ctx, duplicate)
	if err != nil || hidden.Ruled == "" {
		return err
	}
	if standing, err := d.statusRuling(ctx, into); err != nil || standing.Ruled != "" {
		return err
	}
	return Refuse(ErrInvalid, "A ruling gave this claim the status “%s”, which the merge would hide. Merge the other claim into this one.", hidden.Ruled)
}

// endLapsedRuling frees a link of its ruling, once either source no longer says the words that were judged.
func (d *Desk) endLapsedRuling(ctx context.Context, link *graph.Link) error {
	if link.Ruled == "" {
		return nil
	}
	settled, err := graph.Load[graph.Dispute](ctx, d.graph, link.Settled)
	if err != nil {
		return err
	}
	for _, end := range []graph.Key{link.Instance, link.OnInstance} {
		if end == "" {
			continue
		}
		at, err := d.spot(ctx, end)
		if err != nil {
			return err
		}
		if at.instance.QuoteChanged(settled.TextOf(at.source), at.source.CurrentText) {
			link.Fidelity, link.Contested = link.Stands(), graph.Contested{Dispute: link.Dispute}
		}
	}
	return nil
}
