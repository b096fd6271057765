package removal

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// stated is an instance in a source that stays, as it bears on a claim that its own may be merged into.
type stated struct {
	*graph.Instance
	// claim is its own. opposite says that this is worded as the other's denial.
	claim    *graph.Claim
	opposite bool
}

// settleClaims drops the claims that no other source states and nobody has kept, and rids the others of the sources' words.
func (p *plan) settleClaims(ctx context.Context) {
	touched, claims := p.touchedClaims(ctx)
	statements := map[graph.Key][]stated{}
	for _, instance := range listed(ctx, p, graph.InstancesByClaim, slices.Collect(maps.Keys(claims))) {
		if p.goes(instance.Key) {
			continue
		}
		if p.words.share(instance.Quote); touched[instance.Claim] {
			p.spare(ctx, []graph.Key{instance.Source}, &claims[instance.Claim].Wording)
		}
		own, opposite := claims[instance.Claim], false
		for claim, steps := own, 0; claim != nil && steps < len(claims); claim, steps = claims[claim.MergedInto], steps+1 {
			statements[claim.Key] = append(statements[claim.Key], stated{instance, own, opposite})
			opposite = opposite != claim.Opposite
		}
	}
	var gone []graph.Key
	asked := keptAmong(claims)
	for _, key := range slices.Sorted(maps.Keys(claims)) {
		switch claim := claims[key]; {
		case len(statements[key]) == 0 && !asked[key] && (touched[key] || isBeneathUnstated(claim, claims, statements) && !asked[claim.MergedInto]):
			p.gone[key], gone = claim, append(gone, key)
		case touched[key]:
			p.keepClaim(claim, statements[key])
		}
	}
	p.strikeEarlierWordings(ctx, statements)
	drop(p, asserting[graph.Assessment](ctx, p, gone, graph.EdgeAssesses))
	drop(p, loaded[graph.Embedding](ctx, p, graph.Keys(slices.Concat(gone, p.reworded), graph.EmbeddingKey)))
	drop(p, asserting[graph.ClaimMatch](ctx, p, gone, graph.EdgeMatches))
	drop(p, slices.DeleteFunc(every[graph.Relation](ctx, p), func(r *graph.Relation) bool { return !p.goes(r.From) && !p.goes(r.To) }))
}

// keptAmong names the kept questions, and the claims that they were merged into. A question needs no source to stay.
func keptAmong(claims graph.Claims) map[graph.Key]bool {
	asked := map[graph.Key]bool{}
	for _, claim := range claims {
		for above := claim; claim.IsKept() && above != nil && !asked[above.Key]; above = claims[above.MergedInto] {
			asked[above.Key] = true
		}
	}
	return asked
}

// isBeneathUnstated reports a duplicate of a claim that goes.
func isBeneathUnstated(claim *graph.Claim, claims graph.Claims, statements map[graph.Key][]stated) bool {
	return claims[claim.MergedInto] != nil && len(statements[claim.MergedInto]) == 0
}

// touchedClaims names the claims that the sources state or once stated, and those that they were merged into.
// It gives these with all their duplicates.
func (p *plan) touchedClaims(ctx context.Context) (touched map[graph.Key]bool, claims graph.Claims) {
	if p.err != nil || len(p.instances) == 0 {
		return nil, nil
	}
	var events []graph.Event
	if events, p.err = p.graph.EventsAbout(ctx, graph.RecordKeys(p.instances)...); p.err != nil {
		return nil, nil
	}
	keys := graph.Keys(p.instances, func(instance *graph.Instance) graph.Key { return instance.Claim })
	for _, event := range events {
		keys = append(keys, event.About...)
	}
	if claims, p.err = graph.LoadClaims(ctx, p.graph, graph.Distinct(keys)); p.err != nil {
		return nil, nil
	}
	touched = map[graph.Key]bool{}
	for key := range claims {
		touched[key] = true
	}
	for keys = slices.Collect(maps.Keys(claims)); len(keys) > 0; {
		duplicates := slices.DeleteFunc(asserting[graph.Claim](ctx, p, keys, graph.EdgeMergedInto), func(c *graph.Claim) bool { return claims[c.Key] != nil })
		for _, duplicate := range duplicates {
			claims[duplicate.Key] = duplicate
		}
		keys = graph.RecordKeys(duplicates)
	}
	return touched, claims
}

func (p *plan) keepClaim(claim *graph.Claim, statements []stated) {
	p.kept = append(p.kept, claim.Key)
	p.change(claim)
	claim.NoteReadingChange()
	if claim.IsKept() && p.isTheirs(claim.Question, claim, statements) {
		p.words.addWhole(claim.Question)
		claim.Question = ""
	}
	if !p.isTheirs(claim.Wording, claim, statements) {
		return
	}
	p.words.addWhole(claim.Wording)
	p.reworded = append(p.reworded, claim.Key)
	claim.Wording, claim.NeedsContext = p.otherWording(claim, statements)
	// Other words may say more or less than those that were assessed. An open dispute is left to settle that.
	if claim.Dispute == "" {
		claim.Status, claim.Assessment, claim.Outdated = graph.Unassessed, "", false
	}
}

// isTheirs reports whether a wording of a claim is in the sources' words, and not also in those of one that stays.
func (p *plan) isTheirs(wording string, claim *graph.Claim, statements []stated) bool {
	letters := graph.Letters(wording)
	for _, other := range statements {
		if strings.Contains(graph.Letters(other.Quote), letters) || !p.madeFor(other.claim) && graph.Letters(other.claim.Wording) == letters && other.claim != claim {
			return false
		}
	}
	return p.words.quotedIn(wording) || p.madeFor(claim) && p.words.echoedIn(wording)
}

// madeFor reports whether a claim was made in one change with an instance in the sources.
func (p *plan) madeFor(claim *graph.Claim) bool {
	return slices.ContainsFunc(p.instances, func(instance *graph.Instance) bool { return instance.Created == claim.Created && !instance.IsAnswer() })
}

// otherWording takes a duplicate's wording, or else a quote that affirms the claim. No other quote will do,
// since every stance would then be towards something else.
func (p *plan) otherWording(claim *graph.Claim, statements []stated) (wording string, needsContext bool) {
	statements = slices.DeleteFunc(slices.Clone(statements), func(s stated) bool { return s.Standing == graph.Dismissed })
	slices.SortFunc(statements, graph.ByAge)
	for _, other := range statements {
		if other.claim != claim && !other.opposite && !p.madeFor(other.claim) && !p.words.quotedIn(other.claim.Wording) {
			return other.claim.Wording, other.claim.NeedsContext
		}
	}
	for _, other := range statements {
		if stance := other.Stance; stance == graph.Affirms && !other.opposite || stance == graph.Denies && other.opposite {
			return segment.Shorten(strings.Join(strings.Fields(other.Quote), " "), readings.MaxLine), true
		}
	}
	// The key keeps two such claims from being taken for one.
	return fmt.Sprintf("%s %s", graph.RemovedWords, claim.Key), true
}

// strikeEarlierWordings notes the wordings in the sources' words that claims which stay have had, so that they leave the log too.
func (p *plan) strikeEarlierWordings(ctx context.Context, statements map[graph.Key][]stated) {
	if p.err != nil {
		return
	}
	var events []graph.Event
	events, p.err = p.graph.EventsAbout(ctx, p.kept...)
	for _, event := range events {
		claim, isKept := p.changed[event.Subject(graph.LabelClaim)].(*graph.Claim)
		for _, wording := range []string{event.Value, event.Previous} {
			if isKept && wording != claim.Wording && p.isTheirs(wording, claim, statements[claim.Key]) {
				p.words.addWhole(wording)
			}
		}
	}
}
