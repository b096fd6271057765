package api

import (
	"context"
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/collections"
	"stemma/readings/view"
)

// InCollection is the input of routes that a collection narrows.
type InCollection struct {
	Collection string `query:"collection" doc:"Only the collection with this name or id."`
}

// IntoCollection is the input of routes that add sources.
type IntoCollection struct {
	Collection string `query:"collection" doc:"The name or id of a collection to put the sources in. It is made if there is none."`
}

// CollectionPath is the input of routes under a collection.
type CollectionPath struct {
	ID string `path:"id" doc:"The collection's id, or its name with a slash percent-encoded."`
}

// Resolve undoes the escaping that the router leaves in path parameters.
func (p *CollectionPath) Resolve(huma.Context) []error {
	if id, err := url.PathUnescape(p.ID); err == nil {
		p.ID = id
	}
	return nil
}

type collectionInput[T any] struct {
	CollectionPath
	Body T
}

// Following says whether a collection bears on one's queue.
type Following struct {
	Followed bool `json:"followed"`
}

func (a *api) collectionRoutes() {
	handle(a, route{method: http.MethodGet, path: "/collections", id: "list-collections", summary: "List every collection, by name"},
		func(ctx context.Context, _ readings.Caller, _ *struct{}) (view.List[collections.Collection], error) {
			return listOf(a.Collections.List(ctx))
		})
	handle(a, route{method: http.MethodPost, path: "/collections", id: "make-collection", summary: "Make a collection; the same name gives the same one", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *sent[collections.Naming]) (collections.Collection, error) {
			return a.Collections.Make(ctx, caller, in.Body)
		})
	handle(a, route{method: http.MethodGet, path: "/collections/{id}", id: "get-collection", summary: "Get a collection; GET /sources?collection= lists its sources"},
		func(ctx context.Context, _ readings.Caller, in *CollectionPath) (collections.Collection, error) {
			return a.Collections.Collection(ctx, in.ID)
		})
	act(a, route{method: http.MethodDelete, path: "/collections/{id}", id: "delete-collection", summary: "Delete a collection; its sources stay", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *CollectionPath) error {
			return a.Collections.Delete(ctx, caller, in.ID)
		})
	editCollection(a, route{method: http.MethodPatch, path: "/collections/{id}", id: "rename-collection", summary: "Rename a collection"}, a.Collections.Rename)
	editCollection(a, route{method: http.MethodPost, path: "/collections/{id}/add", id: "add-to-collection", summary: "Put stored sources in a collection"}, a.Collections.Add)
	editCollection(a, route{method: http.MethodPost, path: "/collections/{id}/remove", id: "remove-from-collection", summary: "Take sources out of a collection"}, a.Collections.Remove)
	editCollection(a, route{method: http.MethodPut, path: "/collections/{id}/following", id: "follow-collection", summary: "Say whether a collection bears on your queue"},
		func(ctx context.Context, caller readings.Caller, id string, sent Following) (collections.Collection, error) {
			return a.Collections.Follow(ctx, caller, id, sent.Followed)
		})
	getOfSource(a, route{path: "/sources/{id}/collections", id: "list-source-collections", summary: "List the collections that a source is in"},
		func(ctx context.Context, id string) (view.List[collections.Name], error) {
			return listOf(a.Collections.Holding(ctx, id))
		})
}

func editCollection[In any](a *api, r route, do func(context.Context, readings.Caller, string, In) (collections.Collection, error)) {
	r.role = graph.RoleSteward
	handle(a, r, func(ctx context.Context, caller readings.Caller, in *collectionInput[In]) (collections.Collection, error) {
		return do(ctx, caller, in.ID, in.Body)
	})
}
