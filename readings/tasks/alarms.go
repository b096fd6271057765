package tasks

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings/alarms/trace"
)

// ofAlarms gives a claim's steward one task for each cause that reaches the claim, until that is weighed.
// What no person has accepted shows its alarms on the pages, and makes no work.
func (n needs) ofAlarms(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	claims, err := graph.LoadAll[graph.Claim](ctx, g, subjects)
	if err != nil {
		return err
	}
	var vouched []graph.Key
	for key, claim := range claims {
		if claim.Standing == graph.Accepted && claim.MergedInto == "" {
			vouched = append(vouched, key)
		}
	}
	// A replay of the log meets the much repeated claims again and again, and could not afford to trace them each time.
	alarms, _, err := trace.Quickly.OnClaims(ctx, g, vouched, trace.Everywhere)
	if err != nil {
		return err
	}
	for _, key := range vouched {
		for _, a := range alarms[key] {
			task := graph.Task{Subject: key, Cause: a.Key(), Source: a.Source.Key, For: graph.AssigneeOf(claims[key].Steward), Kind: graph.TaskAnotherLook, Reason: graph.ReasonRestsOnCorrected}
			if a.Finding != nil {
				task.Reason = graph.ReasonRestsOnOverstated
			}
			if a.Vouched() && !a.WeighedFor(claims[key]) {
				n.add("", task)
			}
		}
	}
	return nil
}

// claimsAlarmedBy lists the claims on which some events can have raised or ended an alarm.
func claimsAlarmedBy(ctx context.Context, g *graph.Graph, events []graph.Event) ([]graph.Key, error) {
	sources, err := sourcesStirredBy(ctx, g, events)
	if err != nil {
		return nil, err
	}
	named, err := leadingTo(ctx, g, sources, graph.EdgeAcceptedIn)
	if err != nil {
		return nil, err
	}
	var claimKeys []graph.Key
	for _, event := range events {
		// An event is about the claim that an instance has left, and about both claims of a merge.
		named, claimKeys = append(named, event.Wrote...), append(claimKeys, event.About...)
	}
	instances, err := graph.LoadAll[graph.Instance](ctx, g, named)
	if err != nil {
		return nil, err
	}
	for _, instance := range instances {
		if instance.Standing != graph.Suggested {
			claimKeys = append(claimKeys, instance.Claim)
		}
	}
	claims, err := graph.LoadClaims(ctx, g, labelled(claimKeys, graph.LabelClaim))
	return slices.Collect(maps.Keys(claims)), err
}

// sourcesStirredBy lists the sources at which something else may now arrive: by a correction, a verdict or a link.
// Only a correction goes all the way downstream, which in a well linked library is nearly everywhere.
func sourcesStirredBy(ctx context.Context, g *graph.Graph, events []graph.Event) ([]graph.Key, error) {
	var near, far, wrote, restated, rewritten []graph.Key
	for _, event := range events {
		switch wrote = append(wrote, event.Wrote...); event.Kind {
		case graph.EventCorrectionNoticed, graph.EventCorrectionLifted, graph.EventLinksRemoved:
			far = append(far, event.Subject(graph.LabelSource))
		case graph.EventInstanceEdited, graph.EventInstanceAccepted, graph.EventInstanceDismissed:
			restated = append(restated, event.Subject(graph.LabelInstance))
		case graph.EventTextDivided, graph.EventTextChosen, graph.EventTextDetached, graph.EventSourcesMerged, graph.EventSourcesUnmerged:
			rewritten = append(rewritten, labelled(event.About, graph.LabelSource)...)
		}
	}
	attached, err := leadingTo(ctx, g, labelled(restated, graph.LabelInstance), graph.EdgeReads, graph.EdgeMadeBy, graph.EdgeRestates)
	if err != nil {
		return nil, err
	}
	// Another current text can end a ruling.
	judging, err := leadingTo(ctx, g, rewritten, graph.EdgeJudges)
	if err != nil {
		return nil, err
	}
	ruled, err := trace.RuledOverstated(ctx, g, rewritten)
	if err != nil {
		return nil, err
	}
	readings, err := graph.LoadAll[graph.Reading](ctx, g, slices.Concat(wrote, attached, judging))
	if err != nil {
		return nil, err
	}
	for _, reading := range slices.AppendSeq(ruled, maps.Values(readings)) {
		if reading.Verdict == graph.Overstates || reading.Settled != "" {
			near = append(near, reading.Source)
		}
	}
	links, err := graph.LoadAll[graph.Link](ctx, g, slices.Concat(wrote, attached))
	if err != nil {
		return nil, err
	}
	tainted, err := belowCorrections(ctx, g, len(links) > 0)
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		switch near = append(near, link.Source); {
		case link.Whole(): // A copy may have been turned round.
			far = append(far, link.Source, link.On)
		case tainted[link.On]:
			far = append(far, link.Source)
		}
	}
	bereft, err := sourcesOfDeletedLinks(ctx, g, events, links)
	if err != nil {
		return nil, err
	}
	if far, err = g.AllReached(ctx, labelled(append(far, bereft...), graph.LabelSource), graph.In, trace.Edges()...); err != nil {
		return nil, err
	}
	near, err = trace.Fed(ctx, g, near)
	return labelled(append(near, far...), graph.LabelSource), err
}

// belowCorrections gives the corrected sources and all that is downstream of them, if they are needed.
func belowCorrections(ctx context.Context, g *graph.Graph, needed bool) (below map[graph.Key]bool, err error) {
	if below = map[graph.Key]bool{}; !needed {
		return below, nil
	}
	corrected, err := graph.SourcesByCorrected.All(ctx, g)
	if err != nil {
		return nil, err
	}
	keys, err := g.AllReached(ctx, graph.RecordKeys(corrected), graph.In, trace.Edges()...)
	for _, key := range keys {
		below[key] = true
	}
	return below, err
}

// sourcesOfDeletedLinks goes by the events, which are about the source that drew or else the work that it cites.
func sourcesOfDeletedLinks(ctx context.Context, g *graph.Graph, events []graph.Event, stored map[graph.Key]*graph.Link) ([]graph.Key, error) {
	var sources []graph.Key
	deleted := func(key graph.Key) bool { return key.Label() == graph.LabelLink && stored[key] == nil }
	for _, event := range events {
		if slices.ContainsFunc(event.Wrote, deleted) || event.Kind == graph.EventCopyLapsed {
			sources = append(sources, event.Subject(graph.LabelSource))
		}
	}
	citing, err := leadingTo(ctx, g, labelled(sources, graph.LabelSource), graph.EdgeCites)
	return append(sources, citing...), err
}
