package view

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/dispute"
)

// Dispute is a dispute as the caller may see it.
type Dispute struct {
	DisputeSummary
	Disputed
	Wording    string          `json:"wording,omitempty" doc:"The claim's wording when the dispute was opened."`
	Sources    []SourceName    `json:"sources" nullable:"false" doc:"Where quotes are looked for."`
	Reason     string          `json:"reason,omitempty" doc:"The opener's, in Markdown."`
	Quotes     []Quote         `json:"quotes" nullable:"false" doc:"Those in the reason."`
	Verdicts   []graph.Holding `json:"verdicts" nullable:"false" doc:"All that the subject could say."`
	Limit      int             `json:"limit" doc:"A crux's turns, a debate's rounds or a panel's judges."`
	Discussion bool            `json:"discussion,omitempty"`
	TurnHours  int             `json:"turn_hours"`
	Phase      dispute.Phase   `json:"phase" enum:"talking,arguing,objecting,picking,closing,judging,voting,discussing,ended"`
	Round      int             `json:"round" doc:"A crux's turn, a debate's round or a panel's vote, from 1."`
	Judges     []*Person       `json:"judges" nullable:"false"`
	Seats      int             `json:"seats"`
	Agreed     graph.Holding   `json:"agreed,omitempty" doc:"The verdict that both came to hold in a crux."`
	Crux       string          `json:"crux,omitempty" doc:"The one that was named last."`
	Path       []Pair          `json:"path" nullable:"false" doc:"What a debate pursued, the narrowest point last."`
	Statements []Statement     `json:"statements" nullable:"false" doc:"In order. Their parents make a tree."`
	YourMoves  []OpenMove      `json:"your_moves" nullable:"false" doc:"What the caller can do now."`
	Model      []ModelMove     `json:"model_moves" nullable:"false" doc:"Moves that a model is writing, or gave up. Only parties are told."`
	Untold     bool            `json:"untold,omitempty" doc:"The caller has yet to take note of its end."`
	Ruling     *Ruling         `json:"ruling,omitempty"`
	Revision   string          `json:"revision" doc:"Send it with a move, to be told if another round has begun."`
}

// Disputed is the record that a dispute is about, as it stands now.
type Disputed struct {
	Instance   *Instance   `json:"instance,omitempty" doc:"Of a disputed reading."`
	Reading    *Reading    `json:"reading,omitempty"`
	Assessment *Assessment `json:"assessment,omitempty"`
	Link       *Link       `json:"link,omitempty"`
}

// Pair names a challenged claim and its objection.
type Pair struct {
	Claim     string `json:"claim"`
	Objection string `json:"objection"`
}

// OpenMove is a move that the caller can make.
type OpenMove struct {
	Kind     graph.MoveKind `json:"kind"`
	Optional bool           `json:"optional,omitempty" doc:"The dispute does not wait for it."`
	About    []string       `json:"about" nullable:"false" doc:"The ids of the statements to reply to, or to choose among."`
}

// ModelMove is a move that is left to the model.
type ModelMove struct {
	For     *Person        `json:"for"`
	Kind    graph.MoveKind `json:"kind"`
	Problem string         `json:"problem,omitempty" doc:"Why it gave up."`
}

// Ruling says how a dispute was settled.
type Ruling struct {
	ID         graph.Key       `json:"id"`
	Basis      graph.Basis     `json:"basis" enum:"agreement_verified,agreement_rejected,verdict_chosen,point_decided,weighted_vote,draw"`
	Verdict    graph.Holding   `json:"verdict,omitempty" doc:"The one that counts in the totals. Without it, the ruling changes nothing."`
	Judgements []Judgement     `json:"judgements" nullable:"false"`
	Tally      []dispute.Count `json:"tally,omitempty" doc:"A panel's: the opener's verdict, then the respondent's."`
	Created    graph.Time      `json:"created"`
}

// Judgement is one judge's view before reading the argument, and after.
type Judgement struct {
	Judge    *Person       `json:"judge"`
	Before   graph.Opinion `json:"before"`
	After    graph.Opinion `json:"after"`
	Reasons  string        `json:"reasons" doc:"Markdown."`
	Dissents bool          `json:"dissents,omitempty"`
}

// Dispute reads one dispute.
func (r *Reader) Dispute(ctx context.Context, key graph.Key) (shown Dispute, err error) {
	c, err := readings.LoadCase(ctx, r.graph, key)
	if err != nil {
		return shown, err
	}
	record, game := c.Record, c.Game
	rel, instances, err := r.relateStances(ctx, slices.Concat(record.Terms.Parties(), game.Judges, game.Absent, record.Sources, quotedSources(c), []graph.Key{record.Claim, record.Instance}))
	if err != nil {
		return shown, err
	}
	shown = Dispute{
		DisputeSummary: rel.disputeSummary(record, instances[record.Instance]), Wording: rel.wording(record.Wording), Reason: record.Reason, Quotes: each(record.Quotes, rel.quote),
		Sources:  each(record.Sources, func(key graph.Key) SourceName { return sourceName(rel.sources[key]) }),
		Verdicts: record.Terms.Verdicts, Limit: record.Terms.Limit, Discussion: record.Terms.Discussion, TurnHours: record.Terms.TurnHours,
		Phase: game.Phase, Round: game.Round, Judges: each(game.Judges, rel.person), Seats: game.Seats(), Agreed: game.Agreed(), Crux: game.RemainingCrux(),
		Path:       each(game.Path, func(pair dispute.Pair) Pair { return Pair{pair.Claim.ID, pair.Objection.ID} }),
		Statements: each(game.SeenBy(rel.caller), rel.statement), YourMoves: openMoves(game, readings.CallerOf(ctx)), Model: []ModelMove{},
		Untold: slices.Contains(record.Untold, rel.caller), Revision: c.Revision(),
	}
	if record.Terms.IsParty(rel.caller) {
		shown.Model = each(c.Transcript.Asks, func(ask graph.ModelAsk) ModelMove { return ModelMove{rel.person(ask.For), ask.Kind, ask.Problem} })
	}
	if shown.State, shown.Ruled = game.State, game.Verdict; game.State == graph.DisputeSettled {
		ruling, err := graph.Load[graph.Ruling](ctx, r.graph, graph.RulingKey(key))
		if err != nil {
			return shown, err
		}
		shown.Ruling = rel.ruling(ruling, record.Terms)
	}
	shown.Disputed, err = r.disputed(ctx, record.Subject)
	return shown, err
}

func (r *Reader) disputed(ctx context.Context, key graph.Key) (Disputed, error) {
	switch key.Label() {
	case graph.LabelLink:
		link, err := r.Link(ctx, key)
		return Disputed{Link: &link}, err
	case graph.LabelReading:
		instance, reading, err := r.instanceAndReading(ctx, key)
		return Disputed{Instance: &instance, Reading: &reading}, err
	}
	record, err := graph.Load[graph.Assessment](ctx, r.graph, key)
	if err != nil {
		return Disputed{}, err
	}
	rel, err := r.relate(ctx, []graph.Key{record.Steward, record.Claim})
	if err != nil {
		return Disputed{}, err
	}
	return Disputed{Assessment: new(rel.assessment(record, rel.claims[record.Claim]))}, nil
}

func openMoves(game *dispute.Game, caller readings.Caller) []OpenMove {
	if caller.Account == nil || !caller.Is(graph.RoleSteward) || caller.Account.Model && !game.Terms.IsParty(caller.Key()) {
		return []OpenMove{}
	}
	ids := func(statements []dispute.Statement) []string {
		return each(statements, func(s dispute.Statement) string { return s.ID })
	}
	return each(game.DueOf(caller.Key()), func(due dispute.Due) OpenMove {
		move := OpenMove{Kind: due.Kind, Optional: due.Optional, About: []string{}}
		switch point, narrowed := game.Narrowest(); {
		case due.Kind == graph.MoveObject:
			move.About = ids(game.ClaimsAgainst(due.By))
		case due.Kind == graph.MovePick:
			move.About = each(game.Challenged(), func(pair dispute.Pair) string { return pair.Objection.ID })
		case due.Kind == graph.MoveAsk:
			move.About = ids(game.Askable(due.By))
		case due.Kind == graph.MoveShow:
			move.About = ids(game.Questions(due.By))
		case due.Kind == graph.MoveAnswer:
			move.About = []string{due.About}
		case due.Kind == graph.MoveRule && narrowed:
			move.About = []string{point.Claim.ID, point.Objection.ID}
		}
		return move
	})
}

func (rel related) ruling(record *graph.Ruling, terms graph.Terms) *Ruling {
	ruling := &Ruling{ID: record.Key, Basis: record.Basis, Verdict: record.Verdict, Created: record.Created}
	ruling.Judgements = each(record.Judgements, func(j graph.Judgement) Judgement {
		return Judgement{Judge: rel.person(j.Judge), Before: j.Before, After: j.After, Reasons: j.Reasons, Dissents: record.Verdict != "" && j.After.Verdict != record.Verdict}
	})
	if terms.Protocol == graph.Panel {
		ruling.Tally = dispute.Tally(terms, record.Judgements)
	}
	return ruling
}
