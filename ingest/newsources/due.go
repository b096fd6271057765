package newsources

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/kept"
)

// keptClaims are all the kept claims that are not dismissed.
type keptClaims struct {
	// claims are the oldest first.
	claims []*graph.Claim
	// merges has them and those that they were merged into, and collections those of theirs that still exist.
	merges      graph.Claims
	collections map[graph.Key]*graph.Collection
}

func loadKept(ctx context.Context, g *graph.Graph) (all keptClaims, err error) {
	if all.claims, err = graph.KeptClaims.All(ctx, g); err != nil || len(all.claims) == 0 {
		return all, err
	}
	if all.merges, err = graph.LoadClaims(ctx, g, graph.Keys(all.claims, func(claim *graph.Claim) graph.Key { return claim.MergedInto })); err != nil {
		return all, err
	}
	var collections []graph.Key
	for _, claim := range all.claims {
		all.merges[claim.Key], collections = claim, append(collections, claim.Collections...)
	}
	all.claims = slices.DeleteFunc(all.claims, func(claim *graph.Claim) bool { return !all.standing(claim).Stands() })
	all.collections, err = graph.LoadAll[graph.Collection](ctx, g, graph.Distinct(collections))
	return all, err
}

func (all keptClaims) standing(claim *graph.Claim) *graph.Claim {
	standing, _ := all.merges.Standing(claim.Key)
	return standing
}

// joined tells when a source joined each of the kept claims' collections.
func (all keptClaims) joined(ctx context.Context, g *graph.Graph, source *graph.Source) (map[graph.Key]graph.Time, error) {
	var keys []graph.Key
	for collection := range all.collections {
		for _, member := range source.Family() {
			keys = append(keys, graph.MembershipKey(collection, member))
		}
	}
	memberships, err := graph.LoadAll[graph.Membership](ctx, g, keys)
	joined := map[graph.Key]graph.Time{}
	for _, membership := range memberships {
		joined[membership.Collection] = max(joined[membership.Collection], membership.Created)
	}
	return joined, err
}

// arrival tells when a source came before a claim, or gives "" if it is outside the claim's collections.
// A claim whose collections were all deleted takes any source.
func (all keptClaims) arrival(claim *graph.Claim, source *graph.Source, joined map[graph.Key]graph.Time) graph.Time {
	var first graph.Time
	narrowed := false
	for _, collection := range claim.Collections {
		narrowed = narrowed || all.collections[collection] != nil
		if at := joined[collection]; at != "" && (first == "" || at < first) {
			first = at
		}
	}
	if narrowed && first == "" {
		return ""
	}
	return max(first, source.Added, source.Current().Retrieved)
}

// due is what is to be done for one source.
type due struct {
	// newTo are the claims that were kept before it came. Check is nil if it has been set beside them.
	newTo []*graph.Claim
	check *graph.QuestionCheck
	// again are the claims whose row in it is to be judged again.
	again []*graph.Claim
}

func (c *Checker) dueFor(ctx context.Context, all keptClaims, source *graph.Source) (d due, _ error) {
	g := c.Judge.Graph
	joined, err := all.joined(ctx, g, source)
	if err != nil {
		return d, err
	}
	check := &graph.QuestionCheck{Meta: graph.Meta{Key: graph.QuestionCheckKey(source.Key)}, Source: source.Key, Text: source.CurrentText, ByWords: c.byWords()}
	for _, claim := range all.claims {
		if at := all.arrival(claim, source, joined); at > claim.Kept {
			d.newTo, check.Arrived = append(d.newTo, claim), max(check.Arrived, at)
		}
	}
	if check.Questions = len(d.newTo); check.Questions > 0 {
		old, err := graph.LoadOrNew[graph.QuestionCheck](ctx, g, check.Key)
		if err != nil {
			return d, err
		}
		if old.Text != check.Text || old.Arrived < check.Arrived || old.Questions < check.Questions || old.ByWords && !check.ByWords {
			d.check = check
		}
	}
	answers, err := graph.AnswersBySource.All(ctx, g, string(source.Key))
	for _, answer := range answers {
		claim := all.merges[answer.Claim]
		if claim != nil && (kept.IsStale(answer, all.standing(claim), source) || kept.IsProvisional(answer) && !c.byWords()) {
			d.again = append(d.again, claim)
		}
	}
	return d, err
}

// lateSources bounds those that are looked at for having come between the asking and the keeping. A sweep finds any others.
const lateSources = 200

// Concerned names the sources for which some events may have made something due, beyond those that the events wrote.
func (c *Checker) Concerned(ctx context.Context, events []graph.Event) (sources []graph.Key, _ error) {
	for _, event := range events {
		for _, subject := range subjects(event) {
			some, err := c.sourcesOf(ctx, subject)
			if err != nil {
				return nil, err
			}
			sources = append(sources, some...)
		}
	}
	return sources, nil
}

// subjects gives the sources and claims of an event that can make something due.
func subjects(event graph.Event) []graph.Key {
	switch event.Kind {
	case graph.EventSourceCollected:
		return graph.Labelled(event.About, graph.LabelSource)
	case graph.EventClaimReworded, graph.EventClaimsMerged, graph.EventMergeUndone, graph.EventQuestionKept, graph.EventSourceRemoved:
		return graph.Labelled(event.About, graph.LabelClaim)
	}
	return nil
}

// sourcesOf gives a source itself, or those that may be due for a claim: its rows', and the latest if they came after it.
func (c *Checker) sourcesOf(ctx context.Context, subject graph.Key) ([]graph.Key, error) {
	g := c.Judge.Graph
	if subject.Label() == graph.LabelSource {
		return []graph.Key{subject}, nil
	}
	keys, _, err := g.Beneath(ctx, []graph.Key{subject})
	if err != nil {
		return nil, err
	}
	family, err := graph.LoadAll[graph.Claim](ctx, g, keys)
	if err != nil {
		return nil, err
	}
	var since graph.Time
	var rows []*graph.Instance
	for _, claim := range family {
		if !claim.IsKept() {
			continue
		}
		listed, err := graph.InstancesByClaim.All(ctx, g, string(claim.Key))
		if err != nil {
			return nil, err
		}
		since, rows = max(since, claim.Kept), append(rows, listed...)
	}
	if since == "" {
		return nil, nil
	}
	latest, err := graph.SourcesByAdded.Page(ctx, g, graph.Paging{Limit: lateSources, Descending: true}, string(graph.SourceStored))
	late := slices.DeleteFunc(latest.Items, func(source *graph.Source) bool { return source.Added <= since })
	return graph.Distinct(append(graph.Keys(rows, func(row *graph.Instance) graph.Key { return row.Source }), graph.RecordKeys(late)...)), err
}
