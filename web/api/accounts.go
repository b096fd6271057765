package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/web/accounts"
)

// NewToken asks for an API token.
type NewToken struct {
	Name string `json:"name" doc:"What the token is for."`
}

// NewName renames the caller.
type NewName struct {
	Name string `json:"name" doc:"The name shown beside your work."`
}

// Erasure confirms that the caller's own account is to be erased.
type Erasure struct {
	Password string `json:"password" doc:"Your password. An erasure cannot be undone."`
}

// HandlePath is the input of routes under an account.
type HandlePath struct {
	Handle string `path:"handle" doc:"The account's user name."`
}

type accountChange struct {
	HandlePath
	Body accounts.AccountChange
}

func (a *api) accountRoutes() {
	a.ownAccountRoutes()
	a.tokenRoutes()
	a.adminRoutes()
	a.invitationRoutes()
}

func (a *api) ownAccountRoutes() {
	handle(a, route{method: http.MethodGet, path: "/me", id: "get-me", summary: "Get your account", role: graph.RoleReader},
		func(_ context.Context, caller readings.Caller, _ *struct{}) (accounts.Profile, error) {
			return accounts.Me(caller)
		})
	handle(a, route{method: http.MethodPatch, path: "/me", id: "rename-me", summary: "Change your name", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *sent[NewName]) (accounts.Profile, error) {
			return a.Accounts.Rename(ctx, caller, in.Body.Name)
		})
	act(a, route{method: http.MethodPut, path: "/me/password", id: "change-password", summary: "Change your password, and end your sign-ins", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *sent[accounts.PasswordChange]) error {
			return a.Accounts.ChangePassword(ctx, caller, in.Body, "")
		})
	handle(a, route{method: http.MethodPost, path: "/me/erase", id: "erase-me", summary: "Erase your name and user name everywhere, and close your account", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, in *sent[Erasure]) (accounts.Profile, error) {
			return a.Accounts.EraseOwn(ctx, caller, in.Body.Password)
		})
}

func (a *api) adminRoutes() {
	handle(a, route{method: http.MethodGet, path: "/accounts", id: "list-accounts", summary: "List the accounts", role: graph.RoleAdmin},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (view.List[accounts.Profile], error) {
			return listOf(a.Accounts.Profiles(ctx, caller))
		})
	handle(a, route{method: http.MethodPatch, path: "/accounts/{handle}", id: "change-account", summary: "Change an account's role, mark it as a model, or disable it", role: graph.RoleAdmin},
		func(ctx context.Context, caller readings.Caller, in *accountChange) (accounts.Profile, error) {
			return a.Accounts.Change(ctx, caller, in.Handle, in.Body)
		})
	handle(a, route{method: http.MethodPost, path: "/accounts/{handle}/reset", id: "make-reset-link", summary: "Make a link that sets an account's password", role: graph.RoleAdmin, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *HandlePath) (accounts.ResetLink, error) {
			return a.Accounts.MakeResetLink(ctx, caller, in.Handle)
		})
	handle(a, route{method: http.MethodPost, path: "/accounts/{handle}/erase", id: "erase-account", summary: "Erase an account's name and user name everywhere, and close it", role: graph.RoleAdmin},
		func(ctx context.Context, caller readings.Caller, in *HandlePath) (accounts.Profile, error) {
			return a.Accounts.Erase(ctx, caller, in.Handle)
		})
}

func (a *api) invitationRoutes() {
	handle(a, route{method: http.MethodGet, path: "/invitations", id: "list-invitations", summary: "List the invitations that can still be used", role: graph.RoleAdmin},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (view.List[accounts.Invitation], error) {
			return listOf(a.Accounts.Invitations(ctx, caller))
		})
	handle(a, route{method: http.MethodPost, path: "/invitations", id: "invite", summary: "Make a link that makes one account", role: graph.RoleAdmin, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sent[accounts.NewInvitation]) (accounts.Invitation, error) {
			return a.Accounts.Invite(ctx, caller, in.Body)
		})
	remove(a, route{path: "/invitations/{id}", id: "revoke-invitation", summary: "Revoke an invitation", role: graph.RoleAdmin}, a.Accounts.RevokeInvitation)
}

func (a *api) tokenRoutes() {
	handle(a, route{method: http.MethodGet, path: "/tokens", id: "list-tokens", summary: "List your API tokens", role: graph.RoleReader},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (view.List[accounts.Token], error) {
			return listOf(a.Accounts.Tokens(ctx, caller))
		})
	handle(a, route{method: http.MethodPost, path: "/tokens", id: "make-token", summary: "Make an API token", role: graph.RoleReader, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sent[NewToken]) (accounts.Token, error) {
			return a.Accounts.MakeToken(ctx, caller, in.Body.Name)
		})
	remove(a, route{path: "/tokens/{id}", id: "revoke-token", summary: "Revoke one of your API tokens", role: graph.RoleReader}, a.Accounts.RevokeToken)
}
