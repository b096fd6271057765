package kept

import (
	"context"
	"slices"
	"time"

	"stemma/graph"
	"stemma/readings/assist/stance"
	"stemma/readings/questions"
	"stemma/readings/view"
	"stemma/segment"
)

// Name and NameByWords are the origins of the suggested rows.
const (
	Name        = "stance check"
	NameByWords = "stance check by words"
)

// stances gives the stance that an instance has for each answer. A silent source has no instance.
var stances = map[stance.Stance]graph.Stance{
	stance.Affirms: graph.Affirms, stance.Denies: graph.Denies, stance.Mixed: graph.Qualifies, stance.Unsure: graph.Mentions,
}

// Suggestion is what the program found in one source.
type Suggestion struct {
	Source *graph.Source
	questions.Finding
	// Wording is the one that was judged: the claim's own, or that of the claim that stands.
	Wording string
	// New says that the source, or its text, came after the question was kept.
	New bool
	// order keeps the rows of one change in the order in which they were shown.
	order int
}

func (s Suggestion) answer() graph.Answer {
	return graph.Answer{Judged: graph.JudgedOn(s.Wording, s.Source.CurrentText), ByWords: s.ByWords}
}

// Suggest makes a source's row say what was found, and takes back what was suggested before. It leaves a source alone
// that people have decided on, and adds none that is a version or a copy of one with a row.
func (q *Question) Suggest(ctx context.Context, tx *graph.Tx, found Suggestion) error {
	source, held := found.Source, q.instances[found.Source.Key]
	isOutdated := slices.ContainsFunc(found.Anchors, func(anchor segment.Anchor) bool { return anchor.Text != source.CurrentText })
	if source.State != graph.SourceStored || isOutdated {
		return nil
	}
	var before *graph.Instance
	if at := slices.IndexFunc(held, isUndecided); at >= 0 {
		before = new(*held[at])
	}
	if before != nil && found.ByWords && !before.ByWords && !IsStale(before, q.Standing, source) {
		return nil // words know no better than the models did
	}
	isWanted := stances[found.Stance] != "" && !q.IsSettled(source.Key)
	if isWanted && before == nil {
		counted, err := q.isCountedElsewhere(ctx, source)
		if isWanted = !counted; err != nil {
			return err
		}
	}
	var row []*graph.Instance
	if isWanted {
		var err error
		if row, err = q.writeRow(ctx, tx, found, before); err != nil {
			return err
		}
	}
	q.takeBack(tx, source.Key, row)
	// What was taken back gets another chance with each wording and text, and when the models come.
	for _, instance := range held {
		if now := found.answer(); instance.Lapsed && (instance.Judged != now.Judged || instance.ByWords && !now.ByWords) {
			instance.Judged, instance.ByWords = now.Judged, now.ByWords
			tx.Touch(instance)
		}
	}
	// A person who decides on the claim or marks the source meanwhile writes one of these.
	if !tx.IsEmpty() {
		tx.Guard(source)
		for _, claim := range graph.Distinct([]graph.Key{q.Claim.Key, q.Standing.Key}) {
			tx.Touch(q.family[claim])
		}
	}
	return nil
}

func (q *Question) isCountedElsewhere(ctx context.Context, source *graph.Source) (bool, error) {
	others, _, err := questions.SameWork(ctx, q.graph, source)
	return slices.ContainsFunc(others, func(other graph.Key) bool { return q.has(other) || q.IsSettled(other) }), err
}

// writeRow gives the row's instances: one for the best sentence, and a restatement of it for each of the others.
func (q *Question) writeRow(ctx context.Context, tx *graph.Tx, found Suggestion, before *graph.Instance) (row []*graph.Instance, err error) {
	source, own := found.Source, stances[found.Stance]
	if _, opposite := q.family.Standing(q.Claim.Key); opposite && found.Wording != q.Claim.Wording {
		own = own.Reversed()
	}
	origin, created := graph.Origin{Program: Name}, graph.TimeOf(tx.Now.Std().Add(time.Duration(found.order)*time.Microsecond))
	if found.ByWords {
		origin.Program = NameByWords
	}
	if before != nil {
		created = before.Created
	}
	answer := found.answer()
	_, stated := q.family.Stated(&graph.Instance{Claim: q.Claim.Key, Stance: own})
	changesSides := before == nil || q.stanceOf(before) != stated
	isNews := found.New && changesSides
	answer.New = isNews || before != nil && before.New
	written := false
	for _, anchor := range found.Anchors {
		instance, err := q.instanceAt(ctx, source, anchor)
		if err != nil {
			return nil, err
		} else if instance == nil || slices.ContainsFunc(row, func(other *graph.Instance) bool { return other.Key == instance.Key }) {
			continue
		}
		was := *instance
		instance.Source, instance.Claim, instance.Stance, instance.Voice = source.Key, q.Claim.Key, own, graph.Own
		instance.Standing, instance.Origin, instance.Answer, instance.Created = graph.Suggested, origin, answer, created
		if instance.Conditions, instance.Restates = segment.Shorten(found.Conditions, view.ShortQuote), ""; len(row) > 0 {
			instance.Conditions, instance.Restates = "", row[0].Key
		}
		if at, _ := instance.AnchorIn(anchor.Text); at != anchor {
			instance.Anchors = append(instance.Anchors, anchor)
		}
		if row = append(row, instance); !saysTheSame(&was, instance) {
			tx.Put(instance)
			written = true
		}
		if was.Source == "" {
			q.instances[source.Key] = append(q.instances[source.Key], instance)
		}
	}
	if written {
		event := graph.Event{Kind: graph.EventAnswerJudged, Value: string(stated), About: []graph.Key{row[0].Key, q.Standing.Key, source.Key}}
		if isNews {
			event.Kind = graph.EventAnswerArrived
		}
		tx.Log(event)
	}
	return row, nil
}

func saysTheSame(a, b *graph.Instance) bool {
	return a.Answer == b.Answer && a.Standing == b.Standing && a.Stance == b.Stance && a.Conditions == b.Conditions &&
		a.Restates == b.Restates && len(a.Anchors) == len(b.Anchors)
}

// instanceAt gives the program's instance for a sentence, or a new one. It gives nil if a person has decided on that sentence.
func (q *Question) instanceAt(ctx context.Context, source *graph.Source, anchor segment.Anchor) (*graph.Instance, error) {
	var own *graph.Instance
	for _, instance := range q.instances[source.Key] {
		switch {
		case !instance.IsAnswer() || graph.Letters(instance.Quote) != graph.Letters(anchor.Exact):
		case instance.Standing != graph.Suggested && !instance.Lapsed:
			return nil, nil //nolint:nilnil // the sentence is left out
		case instance.Claim == q.Claim.Key:
			own = instance
		}
	}
	if own != nil {
		return own, nil
	}
	// The key is taken if a person moved the instance to another claim.
	key := graph.AnswerKey(q.Claim.Key, source, anchor.Exact)
	if moved, err := graph.Find[graph.Instance](ctx, q.graph, key); err != nil || moved != nil {
		return nil, err
	}
	return &graph.Instance{Meta: graph.Meta{Key: key}, Quote: anchor.Exact}, nil
}

// takeBack dismisses the undecided rows of a source, but for the instances that stay. They are not deleted, since a model may have read them.
func (q *Question) takeBack(tx *graph.Tx, source graph.Key, stay []*graph.Instance) {
	held := q.instances[source]
	isFree := func(instance *graph.Instance) bool {
		followsDecided := slices.ContainsFunc(held, func(lead *graph.Instance) bool {
			return lead.Key == instance.Restates && lead.Standing == graph.Accepted
		})
		return instance.IsAnswer() && instance.Standing == graph.Suggested && !followsDecided && !slices.Contains(stay, instance)
	}
	var gone []graph.Key
	for _, instance := range held {
		if isFree(instance) {
			instance.Standing, instance.Lapsed, instance.Restates = graph.Dismissed, true, ""
			tx.Put(instance)
			gone = append(gone, instance.Key)
		}
	}
	switch {
	case len(gone) == 0:
	case len(stay) == 0:
		tx.Log(graph.Event{Kind: graph.EventAnswerLapsed, About: []graph.Key{gone[0], q.Standing.Key, source}})
	default:
		tx.Log(graph.Event{Kind: graph.EventAnswerLapsed, About: []graph.Key{gone[0], source}})
	}
}
