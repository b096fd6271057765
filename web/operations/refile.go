package operations

import (
	"context"

	"stemma/ingest/refile"
	"stemma/readings"
	"stemma/readings/sources"
)

// Refiling merges sources and sorts their texts. Each operation returns once citations and search have followed.
type Refiling struct {
	site    *Site
	refiler refile.Refiler
}

// Refiling gives the operations on whole sources and texts.
func (s *Site) Refiling() Refiling { return Refiling{site: s, refiler: refile.New(s.Graph, s.Blobs)} }

// Merge joins a duplicate to another source, and gives the source that stands for both.
func (r Refiling) Merge(ctx context.Context, caller readings.Caller, id string, sent refile.SourceMerger) (sources.Source, error) {
	return r.after(ctx, id, r.refiler.Merge(ctx, caller, id, sent))
}

// Unmerge undoes a duplicate's merge, and gives the duplicate.
func (r Refiling) Unmerge(ctx context.Context, caller readings.Caller, id string, grounds readings.Grounds) (sources.Source, error) {
	key, left, err := r.refiler.Unmerge(ctx, caller, id, grounds)
	if err != nil {
		return sources.Source{}, err
	}
	return r.after(ctx, string(key), r.site.Pipeline.Filer.SuggestClaims(ctx, key, left))
}

// Choose makes a text its source's current one, and gives the source.
func (r Refiling) Choose(ctx context.Context, caller readings.Caller, id, hash string, grounds readings.Grounds) (sources.Source, error) {
	source, err := r.refiler.Choose(ctx, caller, id, hash, grounds)
	if err != nil {
		return sources.Source{}, err
	}
	return r.after(ctx, string(source.Key), r.site.Pipeline.Filer.SuggestClaims(ctx, source.Key))
}

// Detached is what became of a source and of the text that left it.
type Detached struct {
	Source   sources.Source `json:"source" doc:"The source without the text. Its id has changed if it came from that text."`
	Detached sources.Source `json:"detached" doc:"The source that the text has become."`
}

// Detach makes a text a source of its own.
func (r Refiling) Detach(ctx context.Context, caller readings.Caller, id, hash string, grounds readings.Grounds) (both Detached, err error) {
	from, detached, err := r.refiler.Detach(ctx, caller, id, hash, grounds)
	if err != nil {
		return both, err
	}
	if both.Source, err = r.after(ctx, string(from.Key), r.site.Pipeline.Filer.SuggestClaims(ctx, from.Key, detached.Key)); err != nil {
		return both, err
	}
	both.Detached, err = r.site.Sources.Source(ctx, string(detached.Key))
	return both, err
}

// KeepApart says that a suggested twin is another work.
func (r Refiling) KeepApart(ctx context.Context, caller readings.Caller, id, twin string) error {
	return r.refiler.KeepApart(ctx, caller, id, twin)
}

// Twins lists the sources that may be the same work as one, and those that were merged into it.
func (r Refiling) Twins(ctx context.Context, id string) (sources.Twins, error) {
	source, err := r.site.Graph.FindSource(ctx, id)
	if err != nil {
		return sources.Twins{}, err
	}
	suggested, merged, err := r.refiler.Twins(ctx, source)
	return sources.TwinsOf(suggested, merged), err
}

// after reads a source, unless the write before it failed.
func (r Refiling) after(ctx context.Context, id string, err error) (sources.Source, error) {
	if err == nil {
		_, err = r.site.caughtUp(ctx)
	}
	if err != nil {
		return sources.Source{}, err
	}
	return r.site.Sources.Source(ctx, id)
}
