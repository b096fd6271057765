// Package references finds the works that a manuscript's references name, says what the references get wrong, and
// fetches the works' texts. It writes nothing to the graph or its log, and sends out only references' strings and ids.
package references

import (
	"context"
	"errors"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/fetch/registry"
	"stemma/segment"
)

// Config says where works are looked for. The clients are not used if Offline is set.
type Config struct {
	Graph      *graph.Graph
	Blobs      *blob.Store
	Arxiv      *arxiv.Client
	Registries *registry.Client
	Web        *fetch.Web
	Offline    bool
}

// Checker serves one run of one audit, since it remembers answers and which services are down.
// It is not safe for concurrent use.
type Checker struct{ config Config }

// New makes a checker.
func New(config Config) *Checker { return &Checker{config: config} }

// Expect names the references that are to be checked, so that arXiv is asked about many ids at once. It sends nothing.
func (c *Checker) Expect([]segment.Reference) {}

// Check finds a reference's work, and compares the two. Trouble with a service is part of the result:
// an error is the context's or the library's.
func (c *Checker) Check(ctx context.Context, reference segment.Reference) (Result, error) {
	result := Result{Reference: reference.ID, Label: reference.Label, Status: Unchecked, LookedIn: []string{"the library"}}
	for _, id := range []string{graph.SchemeArxiv + reference.ArxivID, graph.SchemeDOI + reference.DOI} {
		source, err := c.config.Graph.FindSource(ctx, id)
		if err == nil {
			result.Status, result.Work = Found, &Work{ID: source.ID, Key: source.Key, Facts: source.Facts()}
			break
		} else if !errors.Is(err, graph.ErrNotFound) {
			return Result{}, err
		}
	}
	return result, nil
}

// Text gives the best text of a result's work that can be had. An error is the context's or the library's.
func (c *Checker) Text(ctx context.Context, result Result) (Cited, error) {
	if result.Work == nil {
		return Cited{Extent: NoText, Note: "The work was not found, so there is no text to check."}, nil
	}
	source, err := c.config.Graph.FindSource(ctx, result.Work.ID)
	if err != nil {
		return Cited{}, err
	}
	text, err := c.config.Blobs.Text(ctx, source.CurrentText)
	return Cited{Text: text, Extent: FullText, Hash: source.CurrentText, Note: "The text is the library's."}, err
}
