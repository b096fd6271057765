package mcp

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/search"
	"stemma/web/operations"
)

const hitsPerReply = 10

type searchInput struct {
	Query      string      `json:"query" jsonschema:"Words, \"phrases\" and -exclusions, a whole sentence, or an arXiv id or a DOI."`
	Kind       search.Kind `json:"kind,omitempty" jsonschema:"Only hits of one kind: source, passage, claim or note."`
	Source     string      `json:"source,omitempty" jsonschema:"Only hits in the source with this id."`
	Collection string      `json:"collection,omitempty" jsonschema:"Only hits in the collection with this name or id."`
	Author     string      `json:"author,omitempty" jsonschema:"Only sources by this author: the whole name, or one part of it."`
	Year       string      `json:"year,omitempty" jsonschema:"Only sources of this year."`
	Category   string      `json:"category,omitempty" jsonschema:"Only sources in this category, such as cs.CL."`
	SourceKind string      `json:"source_kind,omitempty" jsonschema:"Only sources of this kind, such as preprint, article or news."`
	Retraction string      `json:"retraction,omitempty" jsonschema:"Only sources with this: retracted, article_retracted, concern or none."`
	Status     string      `json:"status,omitempty" jsonschema:"Only claims with this status, such as supported, doubtful or unassessed."`
	Verdict    string      `json:"verdict,omitempty" jsonschema:"Only claims and notes with this verdict by a person, such as overstates."`
	Stance     string      `json:"stance,omitempty" jsonschema:"Only claims that a source takes this stance on: affirms, denies, qualifies, poses or mentions."`
	WordsOnly  bool        `json:"words_only,omitempty" jsonschema:"Go by the words alone, and not by their meaning."`
	Cursor     string      `json:"cursor,omitempty" jsonschema:"The next of the reply before."`
}

func (in searchInput) search() operations.Search {
	return operations.Search{Words: in.Query, Source: in.Source, Collection: in.Collection, WordsOnly: in.WordsOnly, Cursor: in.Cursor, Limit: hitsPerReply, Patience: operations.SearchPatience, Filters: search.Filters{
		search.FacetKind: {string(in.Kind)}, search.FacetAuthor: {in.Author}, search.FacetYear: {in.Year}, search.FacetCategory: {in.Category},
		search.FacetSourceKind: {in.SourceKind}, search.FacetRetraction: {in.Retraction}, search.FacetStatus: {in.Status}, search.FacetVerdict: {in.Verdict},
		search.FacetStance: {in.Stance},
	}}
}

type searchReply struct {
	Hits       []hit  `json:"hits"`
	Total      int    `json:"total"`
	Next       string `json:"next,omitempty"`
	DidYouMean string `json:"did_you_mean,omitempty"`
	NotStored  string `json:"not_stored,omitempty" jsonschema:"The id that the query names, if that work has yet to be added."`
	Incomplete bool   `json:"incomplete,omitempty" jsonschema:"The index is still catching up, so hits may be missing."`
	Meaning    string `json:"meaning" jsonschema:"Whether the search went by meaning too, and in how much of the library."`
}

type hit struct {
	Kind       search.Kind          `json:"kind"`
	Source     string               `json:"source"`
	Title      string               `json:"title"`
	Correction graph.CorrectionKind `json:"correction,omitempty"`
	Passage    string               `json:"passage,omitempty"`
	Claim      graph.Key            `json:"claim,omitempty"`
	Instance   graph.Key            `json:"instance,omitempty"`
	Status     graph.Status         `json:"status,omitempty"`
	Verdicts   []graph.Verdict      `json:"verdicts,omitempty"`
	Stance     graph.Stance         `json:"stance,omitempty" jsonschema:"What the source does with the claim. The verdicts are about that."`
	InWords    []string             `json:"in_words,omitempty" jsonschema:"Each stance that the source takes, with its verdicts."`
	Wording    string               `json:"wording,omitempty" jsonschema:"Of the claim that a note is on."`
	Suggested  bool                 `json:"suggested,omitempty" jsonschema:"No person has accepted it."`
	Partial    bool                 `json:"partial,omitempty" jsonschema:"Some of the words are missing."`
	ByMeaning  bool                 `json:"by_meaning,omitempty" jsonschema:"The snippet is a sentence that is alike in meaning."`
	Snippet    string               `json:"snippet"`
}

func (m *server) searchTools() {
	addTool(m, "search", reads, "Search the stored sources, their passages, claims and stewards' notes, by words and by meaning.",
		func(ctx context.Context, caller readings.Caller, in searchInput) (searchReply, error) {
			found, err := m.Search(ctx, caller, in.search())
			reply := searchReply{Hits: []hit{}, Total: found.Total, Next: found.Next, DidYouMean: found.DidYouMean, Incomplete: found.Incomplete, Meaning: found.Meaning.InWords()}
			if found.Work != nil && !found.Work.Stored {
				reply.NotStored = found.Work.ID
			}
			for _, item := range found.Items {
				reply.Hits = append(reply.Hits, hitOf(item))
			}
			return reply, err
		})
}

func hitOf(item operations.Hit) hit {
	return hit{
		Kind: item.Kind, Source: item.Source, Title: short(item.Title, maxTitle), Correction: item.Correction,
		Status: item.Status, Verdicts: item.Verdicts, Stance: item.Stance, InWords: item.InWords(), Wording: short(item.Wording, maxTitle),
		Suggested: item.Suggested, Partial: item.Partial, ByMeaning: item.ByMeaning,
		Passage: item.Passage, Claim: item.Claim, Instance: item.Instance, Snippet: short(item.Text(), maxQuote/2),
	}
}
