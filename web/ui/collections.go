package ui

import (
	"context"
	"net/url"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings/collections"
)

func collectionPath(key graph.Key) string { return "/collections/" + string(key) }

// inCollection narrows a page or a download to a collection.
func inCollection(path string, key graph.Key) string {
	return path + "?" + url.Values{"collection": {string(key)}}.Encode()
}

func (p pages) collectionRoutes(r routes) {
	r.page("/collections", func(ctx context.Context, _ request) (templ.Component, error) {
		listed, err := p.Collections.List(ctx)
		return collectionsPage(listed), err
	})
	r.page("/collections/:id", func(ctx context.Context, r request) (templ.Component, error) { return p.showCollection(ctx, r, r.id()) })
	r.form("/collections", func(ctx context.Context, r request) (string, error) {
		made, err := p.Collections.Make(ctx, r.caller, collections.Naming{Name: r.FormValue("name")})
		return collectionPath(made.ID), err
	})
	r.form("/collections/add", func(ctx context.Context, r request) (string, error) {
		filled, err := p.Collections.AddOrMake(ctx, r.caller, r.FormValue("collection"), r.selection())
		if r.FormValue("back") != "" {
			return "", err
		}
		return collectionPath(filled.ID), err
	})
	r.form("/collections/:id/remove", func(ctx context.Context, r request) (string, error) {
		_, err := p.Collections.Remove(ctx, r.caller, r.id(), r.selection())
		return "", err
	})
	r.form("/collections/:id/rename", func(ctx context.Context, r request) (string, error) {
		renamed, err := p.Collections.Rename(ctx, r.caller, r.id(), collections.Naming{Name: r.FormValue("name")})
		return collectionPath(renamed.ID), err
	})
	for verb, follow := range map[string]bool{"follow": true, "unfollow": false} {
		r.form("/collections/:id/"+verb, func(ctx context.Context, r request) (string, error) {
			changed, err := p.Collections.Follow(ctx, r.caller, r.id(), follow)
			return collectionPath(changed.ID), err
		})
	}
	r.form("/collections/:id/delete", func(ctx context.Context, r request) (string, error) {
		return "/collections", p.Collections.Delete(ctx, r.caller, r.id())
	})
}

func (r request) selection() collections.Selection {
	return collections.Selection{Sources: r.Request().PostForm["sources"]}
}

func (p pages) showCollection(ctx context.Context, r request, nameOrID string) (templ.Component, error) {
	collection, err := p.Collections.Collection(ctx, nameOrID)
	if err != nil {
		return nil, err
	}
	listed, err := p.ListSources(ctx, string(collection.ID), r.QueryParam("cursor"), pageSize)
	return collectionPage(collection, listed), err
}

// collectionChoice is what a form's field for a collection offers and holds.
type collectionChoice struct {
	Known  []collections.Name
	Chosen string
}

// collectionChoice shows a collection that is chosen by its id under its name.
func (p pages) collectionChoice(ctx context.Context, chosen string) (collectionChoice, error) {
	known, err := p.Collections.Names(ctx)
	for _, collection := range known {
		if string(collection.ID) == chosen {
			chosen = collection.Name
		}
	}
	return collectionChoice{Known: known, Chosen: chosen}, err
}
