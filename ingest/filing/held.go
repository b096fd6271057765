package filing

import (
	"context"
	"errors"
	"slices"

	"stemma/graph"
	"stemma/segment/ident"
)

// Held gives the stored source with this key or id, or nil.
func (f *Filer) Held(ctx context.Context, id string) (held *graph.Source, err error) {
	if id == "" {
		return held, nil
	}
	source, err := f.Graph.FindSource(ctx, id)
	if errors.Is(err, graph.ErrNotFound) {
		return held, nil
	} else if err == nil && source.State == graph.SourceStored {
		held = source
	}
	return held, err
}

// HasWholeText reports whether there is a source, and its current text is more than a part.
func HasWholeText(source *graph.Source) bool {
	if source == nil {
		return false
	}
	current, ok := source.Text(source.CurrentText)
	return ok && !current.Partial
}

// HoldsVersion reports whether there is a source, with a text of the version if the reference names one.
func HoldsVersion(source *graph.Source, ref string) bool {
	paper, _ := ident.ParseArxiv(ref)
	return source != nil && (paper.Version == 0 ||
		slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return text.Version == paper.Version }))
}

// CurrentPaper names the version that a source's current text is of.
func CurrentPaper(source *graph.Source) ident.Arxiv {
	return ident.Arxiv{ID: source.Said(graph.FromDocument).Facts.ArxivID, Version: source.Current().Version}
}
