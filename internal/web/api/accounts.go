package api

import (
	"context"
	"net/http"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
	"stemma/internal/web/accounts"
)

// NewToken asks for an API token.
type NewToken struct {
	Name string `json:"name" doc:"What the token is for."`
}

func (a *api) accountRoutes() {
	handle(a, route{method: http.MethodPost, path: "/invitations", id: "invite", summary: "Make a link that makes one account", role: graph.RoleAdmin, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sent[accounts.NewInvitation]) (accounts.Invitation, error) {
			return a.Accounts.Invite(ctx, caller, in.Body)
		})
	handle(a, route{method: http.MethodGet, path: "/tokens", id: "list-tokens", summary: "List your API tokens", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (view.List[accounts.Token], error) {
			tokens, err := a.Accounts.Tokens(ctx, caller)
			return view.List[accounts.Token]{Items: tokens}, err
		})
	handle(a, route{method: http.MethodPost, path: "/tokens", id: "make-token", summary: "Make an API token", role: graph.RoleReader, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sent[NewToken]) (accounts.Token, error) {
			return a.Accounts.MakeToken(ctx, caller, in.Body.Name)
		})
	act(a, route{method: http.MethodDelete, path: "/tokens/{id}", id: "revoke-token", summary: "Revoke one of your API tokens", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) error {
			return a.Accounts.RevokeToken(ctx, caller, in.ID)
		})
}
