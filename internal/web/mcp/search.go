package mcp

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/search"
	"stemma/internal/web/site"
)

const hitsPerReply = 10

type searchInput struct {
	Query  string      `json:"query" jsonschema:"Words, \"phrases\" and -exclusions, or an arXiv id or a DOI."`
	Kind   search.Kind `json:"kind,omitempty" jsonschema:"Only hits of one kind: source, passage, claim or note."`
	Source string      `json:"source,omitempty" jsonschema:"Only hits in the source with this id."`
	Cursor string      `json:"cursor,omitempty" jsonschema:"The next of the reply before."`
}

type searchReply struct {
	Hits  []hit  `json:"hits"`
	Total int    `json:"total"`
	Next  string `json:"next,omitempty"`
}

type hit struct {
	Kind       search.Kind          `json:"kind"`
	Source     string               `json:"source"`
	Title      string               `json:"title"`
	Correction graph.CorrectionKind `json:"correction,omitempty"`
	Passage    string               `json:"passage,omitempty"`
	Claim      graph.Key            `json:"claim,omitempty"`
	Instance   graph.Key            `json:"instance,omitempty"`
	Snippet    string               `json:"snippet"`
}

func (m *server) searchTools() {
	addTool(m, "search", reads, "Search the stored sources, their passages, claims and stewards' notes.",
		func(ctx context.Context, caller readings.Caller, in searchInput) (searchReply, error) {
			found, err := m.Search(ctx, caller, site.Search{Words: in.Query, Kind: in.Kind, Source: in.Source, Cursor: in.Cursor, Limit: hitsPerReply})
			reply := searchReply{Hits: []hit{}, Total: found.Total, Next: found.Next}
			for _, item := range found.Items {
				reply.Hits = append(reply.Hits, hitOf(item))
			}
			return reply, err
		})
}

func hitOf(item site.Hit) hit {
	return hit{
		Kind: item.Kind, Source: item.Source, Title: short(item.Title, maxTitle), Correction: item.Correction,
		Passage: item.Passage, Claim: item.Claim, Instance: item.Instance, Snippet: short(item.Text(), maxQuote/2),
	}
}
