package accounts

import (
	"context"
	"errors"

	"stemma/graph"
	"stemma/readings"
)

// Where the pages of one-time links are. The secret follows.
const (
	JoinPrefix  = "/join/"
	ResetPrefix = "/reset/"
)

// Link is a one-time link, as it is shown the once.
type Link struct {
	URL  string `json:"url,omitempty" doc:"Shown once, when the link is made."`
	Path string `json:"path,omitempty" doc:"The url without its scheme and host."`
}

func linkTo(ctx context.Context, path string) Link {
	return Link{URL: VisitOf(ctx).Origin + path, Path: path}
}

func spentLink() error {
	return readings.Refuse(graph.ErrNotFound, "This link has been used or revoked, or has expired. An admin can make another.")
}

// findLink is find for a secret that came in a link.
func (r *Registry) findLink(ctx context.Context, secret string, purposes ...graph.Purpose) (*graph.Secret, error) {
	link, err := r.find(ctx, secret, purposes...)
	if errors.Is(err, graph.ErrNotFound) {
		return nil, spentLink()
	} else if err != nil {
		return nil, err
	}
	makers, err := graph.LoadAll[graph.Account](ctx, r.graph, []graph.Key{link.By})
	if err == nil && !backed(link, makers) {
		return nil, spentLink()
	}
	return link, err
}

// backed catches a link that an admin made just as they lost the role. Their other links were deleted then.
func backed(link *graph.Secret, makers map[graph.Key]*graph.Account) bool {
	return link.By == "" || workingAdmin(makers[link.By])
}

func workingAdmin(account *graph.Account) bool {
	return account != nil && account.Role == graph.RoleAdmin && !account.Disabled
}
