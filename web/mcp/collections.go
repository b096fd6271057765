package mcp

import (
	"context"

	"stemma/readings"
	"stemma/readings/collections"
)

const (
	collectionsPerReply = 100
	sourcesPerReply     = 40
)

type collectionsInput struct {
	Collection string `json:"collection,omitempty" jsonschema:"The name or id of one collection, to list its sources."`
	Cursor     string `json:"cursor,omitempty" jsonschema:"The next of the reply before."`
}

type collectionsReply struct {
	Collections []collectionEntry `json:"collections"`
	LeftOut     int               `json:"left_out,omitempty" jsonschema:"How many more collections there are."`
	Sources     []collectedSource `json:"sources,omitempty"`
	Next        string            `json:"next,omitempty"`
}

type collectionEntry struct {
	Name    string `json:"name"`
	Sources int    `json:"source_count"`
}

type collectedSource struct {
	Source string `json:"source"`
	Title  string `json:"title"`
}

type collectInput struct {
	Collection string   `json:"collection" jsonschema:"Its name or id. It is made if there is none."`
	Sources    []string `json:"sources" jsonschema:"The ids of stored sources."`
}

func (m *server) collectionTools() {
	addTool(m, "list_collections", reads, "List the collections, which are named sets of sources, or the sources of one. Other tools take a collection's name to keep to its sources.", m.listCollections)
	addTool(m, "add_to_collection", proposes, "Put stored sources in a collection. Needs a steward's token.",
		func(ctx context.Context, caller readings.Caller, in collectInput) (collectionEntry, error) {
			filled, err := m.Collections.AddOrMake(ctx, caller, in.Collection, collections.Selection{Sources: in.Sources})
			return collectionEntryOf(filled), err
		})
}

func (m *server) listCollections(ctx context.Context, _ readings.Caller, in collectionsInput) (collectionsReply, error) {
	if in.Collection == "" {
		all, err := m.Collections.List(ctx)
		reply := collectionsReply{Collections: []collectionEntry{}, LeftOut: max(len(all)-collectionsPerReply, 0)}
		for _, collection := range first(all, collectionsPerReply) {
			reply.Collections = append(reply.Collections, collectionEntryOf(collection))
		}
		return reply, err
	}
	collection, err := m.Collections.Collection(ctx, in.Collection)
	if err != nil {
		return collectionsReply{}, err
	}
	listed, err := m.ListSources(ctx, in.Collection, in.Cursor, sourcesPerReply)
	reply := collectionsReply{Collections: []collectionEntry{collectionEntryOf(collection)}, Next: listed.Next}
	for _, source := range listed.Items {
		reply.Sources = append(reply.Sources, collectedSource{Source: source.ID, Title: short(source.Title, maxTitle)})
	}
	return reply, err
}

func collectionEntryOf(collection collections.Collection) collectionEntry {
	return collectionEntry{Name: collection.Name, Sources: collection.Sources}
}
