package readings

import (
	"context"

	"stemma/graph"
)

// Caller is who asks. The zero value is a visitor.
type Caller struct {
	Account *graph.Account
	// Owner is set for commands run by whoever owns the data folder. They act as an admin, but sign nothing.
	Owner bool
}

type callerKey struct{}

// WithCaller notes who is behind a request.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf says who is behind a request: a visitor, unless WithCaller said otherwise.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Key gives the caller's account, or "".
func (c Caller) Key() graph.Key {
	if c.Account == nil {
		return ""
	}
	return c.Account.Key
}

// Is reports whether the caller may do what the role may.
func (c Caller) Is(role graph.Role) bool {
	return c.Owner || c.Account != nil && c.Account.Role.AtLeast(role)
}

// Require refuses a caller who may not do what the role may.
func (c Caller) Require(role graph.Role) error {
	switch {
	case c.Is(role):
		return nil
	case c.Account == nil:
		return Refuse(ErrSignIn, "Sign in, or send an API token, to do this.")
	default:
		return Refuse(ErrForbidden, "This needs the %s role, and your account has the %s role. An admin can change that.", role, c.Account.Role)
	}
}

// RequireAccount is Require for work that stands under someone's name.
func (c Caller) RequireAccount(role graph.Role) error {
	if c.Owner && c.Account == nil {
		return Refuse(ErrForbidden, "This is recorded under a name, so it needs an account's token.")
	}
	return c.Require(role)
}

// Standing is how far the caller's own work counts: a model's is only a suggestion.
func (c Caller) Standing() graph.Standing {
	if c.Account.Model {
		return graph.Suggested
	}
	return graph.Accepted
}
