package ingest

import (
	"context"
	"errors"

	"stemma/internal/graph"
)

// file puts a division under its source, which it makes if need be, and reports whether that changed anything.
// Two who file the same work at once meet at its aliases, and the second runs again.
func (p *Pipeline) file(ctx context.Context, tx *graph.Tx, submission *graph.Submission, divided *division) (*graph.Source, bool, error) {
	source, unused, err := p.findSource(ctx, divided)
	if err != nil {
		return nil, false, err
	}
	if known, err := p.hasText(ctx, source, divided); known || err != nil {
		return source, false, err
	}
	for _, name := range unused {
		tx.Put(source.AddAlias(name))
	}
	tx.Put(source)
	if source.State != graph.SourceStored {
		source.State, source.Added, source.Sample = graph.SourceStored, tx.Now, submission.Sample
		tx.Log(graph.Event{Kind: graph.EventSourceAdded, About: []graph.Key{source.Key}, Value: source.ID})
	}
	addText(tx, source, divided)
	return source, true, p.placeInstances(ctx, tx, source, divided)
}

// findSource gives the source that a division belongs to, and those of its aliases that no source has yet.
func (p *Pipeline) findSource(ctx context.Context, divided *division) (source *graph.Source, unused []string, err error) {
	names := divided.aliases()
	aliases, err := graph.LoadAll[graph.Alias](ctx, p.graph, graph.Keys(names, graph.AliasKey))
	if err != nil {
		return nil, nil, err
	}
	var key graph.Key
	for _, name := range names {
		if alias := aliases[graph.AliasKey(name)]; alias == nil {
			unused = append(unused, name)
		} else if key == "" {
			key = alias.Source
		}
	}
	if key == "" {
		key = divided.newSourceKey()
	}
	source, err = p.graph.FindSource(ctx, string(key))
	if errors.Is(err, graph.ErrNotFound) {
		return &graph.Source{Meta: graph.Meta{Key: key}}, unused, nil
	}
	return source, unused, err
}

// aliases lists the names of a division's work, the preferred first.
func (d *division) aliases() []string {
	var names []string
	if d.facts.ArxivID != "" {
		names = append(names, graph.SchemeArxiv+d.facts.ArxivID)
	} else if d.facts.DOI != "" {
		names = append(names, graph.AliasName(d.facts.DOI))
	}
	return append(names, graph.SchemeSHA256+d.info.Copy)
}

// newSourceKey keys a work that has no id by its wording, so that another saving of the same page finds it.
func (d *division) newSourceKey() graph.Key {
	if d.facts.ArxivID == "" && d.facts.DOI == "" {
		return graph.KeyOf(graph.LabelSource, d.wording)
	}
	return graph.NewKey(graph.LabelSource)
}
