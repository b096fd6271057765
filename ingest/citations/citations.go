// Package citations keeps the citation graph. What a reference resolves to depends only on the sources and
// references that are stored now, so the order in which they came cannot matter.
package citations

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
)

type linker struct {
	graph *graph.Graph
	blobs *blob.Store
}

// Rule resolves a source's references whenever its text or its facts change, and hands it the citations that mean it.
func Rule(g *graph.Graph, blobs *blob.Store) follow.Rule {
	return follow.Rule{Name: "citations", Version: version(), Subjects: subjects, Apply: linker{g, blobs}.apply}
}

func subjects(event graph.Event) []graph.Key {
	if event.Kind == graph.EventCitationsResolved || event.Kind == graph.EventCitationsMoved {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(event.Wrote), func(key graph.Key) bool { return key.Label() != graph.LabelSource })
}

// apply does one step. What a step leaves to do stands in the subject's ledger, where it outlives a crash.
func (l linker) apply(ctx context.Context, tx *graph.Tx, subject graph.Key) (more bool, err error) {
	ledger, err := l.ledger(ctx, subject)
	if err != nil {
		return false, err
	}
	switch {
	case len(ledger.Unsettled) > 0:
		tx.Put(ledger)
		return true, l.move(ctx, tx, ledger)
	case len(ledger.Stale) > 0:
		tx.Put(ledger)
		return true, l.linkStale(ctx, tx, subject, ledger)
	}
	source, err := graph.Load[graph.Source](ctx, l.graph, subject)
	if err != nil || ledger.Basis == basisOf(source) {
		return false, err
	}
	err = l.link(ctx, tx, source, ledger, ledger)
	return len(ledger.Unsettled)+len(ledger.Stale) > 0, err
}

func (l linker) ledger(ctx context.Context, source graph.Key) (*graph.Ledger, error) {
	return graph.LoadOrNew[graph.Ledger](ctx, l.graph, graph.KeyOf(graph.LabelLedger, string(source)))
}

// linkStale resolves again the first of the sources that the subject has made stale.
func (l linker) linkStale(ctx context.Context, tx *graph.Tx, subject graph.Key, agenda *graph.Ledger) error {
	key, ledger := agenda.Stale[0], agenda
	agenda.Stale = agenda.Stale[1:]
	source, err := graph.Load[graph.Source](ctx, l.graph, key)
	if err == nil && key != subject {
		ledger, err = l.ledger(ctx, key)
	}
	if err != nil {
		return err
	}
	return l.link(ctx, tx, source, ledger, agenda)
}

// appendNew adds the items that the list lacks.
func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
