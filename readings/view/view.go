// Package view reads the graph into the shapes that pages and the API show.
// Stored records never go out as they are: the two formats can then change apart,
// and what a caller may see is decided here. The JSON names are the API's.
package view

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/readings"
)

// Reader makes views. Each costs a fixed number of store calls.
type Reader struct {
	graph  *graph.Graph
	blobs  *blob.Store
	public bool
}

// NewReader makes a reader over a graph and its blobs. On a public site, licences limit what visitors see.
func NewReader(g *graph.Graph, blobs *blob.Store, public bool) *Reader {
	return &Reader{graph: g, blobs: blobs, public: public}
}

// List is one page of a list.
type List[T any] struct {
	Items []T    `json:"items" nullable:"false"`
	Next  string `json:"next" doc:"The cursor of the next page; empty on the last."`
}

// Person is an account as others see it.
type Person struct {
	Handle string `json:"handle"`
	Name   string `json:"name"`
	Model  bool   `json:"model,omitempty" doc:"The account is a model, and its work counts as suggestions."`
	Sample bool   `json:"sample,omitempty"`
	// Away is set for an account that cannot look after a claim now, which frees its claims for others.
	Away bool `json:"-"`
}

// PersonOf gives nil for no account.
func PersonOf(account *graph.Account) *Person {
	if account == nil {
		return nil
	}
	return &Person{Handle: account.Handle, Name: account.Name, Model: account.Model, Sample: account.Sample, Away: !readings.CanSteward(account)}
}

// Stewards lists the people who can look after a claim, by name.
func (r *Reader) Stewards(ctx context.Context) (people []Person, err error) {
	for _, role := range []graph.Role{graph.RoleSteward, graph.RoleAdmin} {
		accounts, err := graph.AccountsByRole.All(ctx, r.graph, string(role))
		if err != nil {
			return nil, err
		}
		for _, account := range accounts {
			if readings.CanSteward(account) {
				people = append(people, *PersonOf(account))
			}
		}
	}
	slices.SortFunc(people, func(a, b Person) int { return strings.Compare(a.Name, b.Name) })
	return people, nil
}

// Origin is the person or the program that made a record.
type Origin struct {
	Person  *Person `json:"person,omitempty"`
	Program string  `json:"program,omitempty"`
}

// each maps a list, and never gives nil, which JSON would show as null.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
