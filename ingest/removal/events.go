package removal

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
)

// wordless are the kinds of event that hold only a count, a hash or the name of a program or a service.
var wordless = []graph.EventKind{
	graph.EventTextDivided, graph.EventFactsChecked, graph.EventFactsChanged,
	graph.EventClaimsExtracted, graph.EventCitationsResolved, graph.EventCitationsChecked,
}

// redact blanks the events of the sources and of what goes with them, and strikes their words from all others.
// It reads the whole log, since a reason anywhere may quote them.
func (p *plan) redact(ctx context.Context, tx *graph.Tx) error {
	goes := func(key graph.Key) bool { return p.goes(key) || p.isSource(key) }
	err := p.graph.EachEvent(ctx, nil, func(event graph.Event) {
		if slices.Contains(wordless, event.Kind) {
			return
		}
		own, changed := slices.ContainsFunc(event.About, goes), false
		for _, field := range []*string{&event.Value, &event.Previous, &event.Reason} {
			if own && *field != "" && *field != graph.RemovedWords {
				*field, changed = graph.RemovedWords, true
			} else if p.spare(ctx, event.About, field); p.words.strike(field) {
				changed = true
			}
		}
		if changed {
			tx.Redact(event)
		}
	})
	return cmp.Or(err, p.err)
}
