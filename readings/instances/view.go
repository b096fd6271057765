package view

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// Instance is a place where a source takes a stance on a claim.
type Instance struct {
	ID               graph.Key       `json:"id"`
	Source           SourceName      `json:"source"`
	Claim            ClaimSummary    `json:"claim"`
	Stance           graph.Stance    `json:"stance"`
	Conditions       string          `json:"conditions,omitempty"`
	Voice            graph.Voice     `json:"voice"`
	Quote            string          `json:"quote"`
	Comment          string          `json:"comment,omitempty" doc:"Markdown that came with the mark. It is no verdict."`
	Anchor           *segment.Anchor `json:"anchor,omitempty" doc:"The place in the current text; absent if the quote was not found there."`
	Rank             int             `json:"rank,omitempty" doc:"The place of its finding among those extracted from the source, from 1 for the headline."`
	Restates         graph.Key       `json:"restates,omitempty" doc:"The instance in the same source that it was extracted as a restatement of."`
	Standing         graph.Standing  `json:"standing"`
	Origin           Origin          `json:"origin"`
	AttachedBy       string          `json:"attached_by,omitempty" doc:"The program that attached it to this claim, which another source makes too."`
	Readings         []Reading       `json:"readings" nullable:"false" doc:"Current readings, the claim's steward's first."`
	Earlier          []Reading       `json:"earlier_readings" nullable:"false" doc:"Revised and withdrawn readings, the latest first."`
	Ruling           *InstanceRuling `json:"ruling,omitempty" doc:"It counts once, in place of its parties' readings."`
	Drafting         *ModelJob       `json:"drafting,omitempty" doc:"A draft that was asked for and has not come. Only stewards are told."`
	Links            []InstanceLink  `json:"links" nullable:"false" doc:"What it draws on."`
	Revision         string          `json:"revision" doc:"Send it with an edit, to be told of a conflicting one."`
	ReadingRevision  string          `json:"reading_revision" doc:"Send it with your reading, to be told if the wording or your own reading has changed."`
	DecisionRevision string          `json:"decision_revision" doc:"Send it when you accept, dismiss or restore it, to be told if someone has decided on it or changed it."`
	// Findings are its source's, for the cards and forms of readings.
	Findings []FindingName `json:"-"`
	// CurrentText is the hash of its source's, for forms that act on that text.
	CurrentText string `json:"-"`
}

// Reading is a steward's verdict on an instance.
type Reading struct {
	ID       graph.Key `json:"id"`
	Instance graph.Key `json:"instance"`
	Steward  *Person   `json:"steward"`
	// ByClaimSteward is set where the steward is the claim's own.
	ByClaimSteward bool          `json:"by_claim_steward"`
	Verdict        graph.Verdict `json:"verdict" doc:"On what the source says, which may be the claim's denial: see stance."`
	Stance         graph.Stance  `json:"stance" doc:"Its instance's, towards the claim as it is worded today."`
	InWords        string        `json:"in_words" doc:"The stance and the verdict, in one sentence."`
	Contest
	Counted        bool               `json:"counted" doc:"It adds one to the totals: to the ruled verdict if it has one, or else to its own."`
	Note           string             `json:"note,omitempty"`
	Extent         graph.Extent       `json:"extent"`
	Text           string             `json:"text,omitempty" doc:"The hash of the text that was read."`
	TextCurrent    bool               `json:"text_current" doc:"That text is still the source's current one."`
	Anchor         *segment.Anchor    `json:"anchor,omitempty" doc:"The words that were read, and their place in that text."`
	QuoteChanged   bool               `json:"quote_changed" doc:"The current text no longer says what was read. It needs another look, until it is revised or confirmed."`
	Confirmed      graph.Time         `json:"confirmed,omitempty" doc:"When its steward last stood by it, after the quote had changed."`
	Weighed        []graph.Weighed    `json:"weighed" nullable:"false" doc:"Passages of that text."`
	Findings       []graph.Key        `json:"findings" nullable:"false" doc:"The findings of examinations that it cites."`
	Wording        string             `json:"wording" doc:"The claim's wording when it was read."`
	WordedAsDenial bool               `json:"worded_as_denial,omitempty" doc:"That wording is the denial of today's, since its claim was merged as the opposite."`
	State          graph.ReadingState `json:"state"`
	Standing       graph.Standing     `json:"standing"`
	Created        graph.Time         `json:"created"`
	Ended          graph.Time         `json:"ended,omitempty"`
	Reason         string             `json:"reason,omitempty" doc:"Why it was revised or withdrawn."`
}

// Stands gives the verdict that counts: a ruling's, or else the reading's own.
func (r Reading) Stands() graph.Verdict { return cmp.Or(graph.Verdict(r.Ruled), r.Verdict) }

// Instance reads one instance.
func (r *Reader) Instance(ctx context.Context, key graph.Key) (Instance, error) {
	record, err := graph.Load[graph.Instance](ctx, r.graph, key)
	if err != nil {
		return Instance{}, err
	}
	instances, err := r.withReadings(ctx, []*graph.Instance{record})
	if err != nil {
		return Instance{}, err
	}
	return instances[0], nil
}

// Reading reads one reading, current or not.
func (r *Reader) Reading(ctx context.Context, key graph.Key) (Reading, error) {
	_, reading, err := r.instanceAndReading(ctx, key)
	return reading, err
}

func (r *Reader) instanceAndReading(ctx context.Context, key graph.Key) (Instance, Reading, error) {
	record, err := graph.Load[graph.Reading](ctx, r.graph, key)
	if err != nil {
		return Instance{}, Reading{}, err
	}
	instance, err := r.Instance(ctx, record.Instance)
	if err != nil {
		return Instance{}, Reading{}, err
	}
	all := slices.Concat(instance.Readings, instance.Earlier)
	return instance, all[slices.IndexFunc(all, func(reading Reading) bool { return reading.ID == key })], nil
}

// withReadings makes views of instances from any sources.
func (r *Reader) withReadings(ctx context.Context, records []*graph.Instance) ([]Instance, error) {
	keys := graph.Keys(records, func(record *graph.Instance) graph.Key { return record.Key })
	readings, err := graph.Asserting[graph.Reading](ctx, r.graph, keys, graph.EdgeReads)
	if err != nil {
		return nil, err
	}
	return r.instances(ctx, records, readings)
}

func (r *Reader) instances(ctx context.Context, records []*graph.Instance, readings []*graph.Reading) ([]Instance, error) {
	var keys []graph.Key
	for _, record := range records {
		keys = append(keys, record.Source, record.Claim, record.Origin.Account)
	}
	slices.SortFunc(readings, func(a, b *graph.Reading) int {
		return cmp.Or(cmp.Compare(a.Created, b.Created), cmp.Compare(a.Key, b.Key))
	})
	byInstance := map[graph.Key][]*graph.Reading{}
	for _, reading := range readings {
		keys = append(keys, reading.Steward)
		byInstance[reading.Instance] = append(byInstance[reading.Instance], reading)
	}
	links, on, err := r.linksOfInstances(ctx, records)
	if err != nil {
		return nil, err
	}
	rel, err := r.relate(ctx, slices.Concat(keys, on))
	if err != nil {
		return nil, err
	}
	counts, err := graph.CountVerdicts(ctx, r.graph, records, rel.sources, readings)
	if err != nil {
		return nil, err
	}
	findings, err := r.findingNames(ctx, records, readings)
	if err != nil {
		return nil, err
	}
	instances := each(records, func(record *graph.Instance) Instance {
		instance := rel.instance(record, byInstance[record.Key], counts[record.Key])
		instance.Links = each(links[record.Key], rel.instanceLink)
		instance.Findings = findings[record.Source]
		return instance
	})
	return instances, r.noteDrafts(ctx, rel, instances)
}

func (rel related) instance(record *graph.Instance, read []*graph.Reading, count graph.Count) Instance {
	source := rel.sources[record.Source]
	claim, _ := rel.claims.Standing(record.Claim)
	instance := Instance{
		ID: record.Key, Source: sourceName(source), Claim: rel.claimSummary(claim),
		Stance: rel.stance(record), Conditions: record.Conditions, Voice: record.Voice, Quote: rel.shownQuote(source, record.Quote, record.Anchors), Comment: record.Comment,
		Standing: record.Standing, Origin: rel.origin(record.Origin), Rank: record.Rank, Restates: record.Restates,
		Readings: []Reading{}, Earlier: []Reading{}, Ruling: rulingOf(count), CurrentText: source.CurrentText,
		DecisionRevision: readings.DecisionRevision(record, claim),
		Revision:         readings.InstanceRevision(record, claim), ReadingRevision: readings.ReadingRevision(claim.Wording, ""),
	}
	if anchor, ok := record.AnchorIn(source.CurrentText); ok {
		instance.Anchor = rel.shownAnchor(source, anchor)
	}
	instance.AttachedBy = rel.claims[record.Claim].MergedBy
	for _, stored := range read {
		if stored.Steward == rel.caller && stored.State == graph.ReadingCurrent {
			instance.ReadingRevision = readings.ReadingRevision(claim.Wording, stored.Key)
		}
		reading := rel.reading(count.Marked(stored), record, claim)
		switch reading.Counted = count.Has(stored.Key); {
		case reading.State != graph.ReadingCurrent:
			instance.Earlier = slices.Insert(instance.Earlier, 0, reading)
		case reading.ByClaimSteward:
			instance.Readings = slices.Insert(instance.Readings, 0, reading)
		default:
			instance.Readings = append(instance.Readings, reading)
		}
	}
	return instance
}

func (rel related) reading(record *graph.Reading, instance *graph.Instance, claim *graph.Claim) Reading {
	source := rel.sources[instance.Source]
	reading := Reading{
		ID: record.Key, Instance: record.Instance, Steward: rel.person(record.Steward), ByClaimSteward: record.Steward == claim.Steward,
		Verdict: record.Verdict, Contest: contestOf(record.Contested), Note: record.Note, Extent: record.Extent,
		Text: record.Text, TextCurrent: record.Text == source.CurrentText, QuoteChanged: record.QuoteChanged(instance, source),
		Weighed: append([]graph.Weighed{}, record.Weighed...), Findings: append([]graph.Key{}, record.Findings...), Wording: rel.wording(record.Wording),
		State: record.State, Standing: record.Standing, Created: record.Created, Ended: record.Ended, Reason: record.Reason,
	}
	reading.Stance, reading.WordedAsDenial = rel.stance(instance), rel.wordedAsDenial(instance.Claim, record.Wording)
	reading.InWords = VerdictWords(reading.Stance, reading.Verdict)
	if record.Anchor != nil {
		reading.Anchor = rel.shownAnchor(source, *record.Anchor)
	}
	if record.Confirmed != nil {
		reading.Confirmed = record.Confirmed.At
	}
	return reading
}
