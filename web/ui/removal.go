package ui

import (
	"context"
	"time"

	"github.com/a-h/templ"
)

// removalPatience is how long a page waits for the stored files and the index. What is left goes on in the background.
const removalPatience = 10 * time.Second

func (p pages) removalRoutes(r routes) {
	r.page("/sources/:id/removal", func(ctx context.Context, r request) (templ.Component, error) {
		summary, err := p.Followers.Remover.Preview(ctx, r.caller, r.id())
		return removalPage(summary), err
	})
	r.form("/sources/:id/removal", func(ctx context.Context, r request) (string, error) {
		if _, err := p.Followers.Remover.Remove(ctx, r.caller, r.id()); err != nil {
			return "", err
		}
		ctx, cancel := context.WithTimeout(ctx, removalPatience)
		defer cancel()
		if p.Followers.Remover.Finish(ctx) != nil {
			return "/removed?unfinished=1", nil
		}
		return "/removed", nil
	})
	r.page("/removed", func(_ context.Context, r request) (templ.Component, error) {
		return removedPage(r.QueryParam("unfinished") != ""), nil
	})
}
