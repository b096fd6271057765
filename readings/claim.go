package readings

import (
	"context"
	"errors"
	"regexp"
	"strconv"

	"stemma/graph"
)

// ClaimRevision is the state that a rewording or an assessment starts from.
// The part after the dot stands for the readings, a change of which is no conflict.
func ClaimRevision(claim *graph.Claim) string {
	return Revision(claim.Wording, string(claim.Assessment)) + "." + strconv.Itoa(claim.ReadingChanges)
}

// CanSteward reports whether an account can look after a claim. The demo's stewards never sign in.
func CanSteward(account *graph.Account) bool {
	return account != nil && account.Role.AtLeast(graph.RoleSteward) && !account.Model && !account.Disabled && !account.Sample
}

// OnClaim runs a person's edit of the claim that stands for a key.
func (lib Library) OnClaim(ctx context.Context, caller Caller, key graph.Key, edit func(*graph.Tx, *graph.Claim) error) error {
	return lib.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		claim, err := lib.Graph.FindClaim(ctx, key)
		if err != nil {
			return err
		}
		return edit(tx, claim)
	})
}

// MayEdit leaves a claim to its steward and to admins, or to anyone if no one can look after it.
func MayEdit(ctx context.Context, g *graph.Graph, caller Caller, claim *graph.Claim) error {
	if claim.Steward == "" || claim.Steward == caller.Key() || caller.Is(graph.RoleAdmin) {
		return nil
	}
	steward, err := graph.Load[graph.Account](ctx, g, claim.Steward)
	if err == nil && CanSteward(steward) {
		return Refuse(ErrForbidden, "%s looks after this claim, so this is for them or an admin to do.", steward.Name)
	}
	return err
}

var claimKeyPattern = regexp.MustCompile(`clm_[a-z0-9]+`)

// NamedClaim reads the claim that an input names, by its id or by a pasted link to its page.
func NamedClaim(ctx context.Context, g *graph.Graph, field, named string) (*graph.Claim, error) {
	claim, err := g.FindClaim(ctx, graph.Key(claimKeyPattern.FindString(named)))
	if errors.Is(err, graph.ErrNotFound) {
		return nil, Invalid(field, "Choose a claim, or give its id or the link to its page. %q names none.", named)
	}
	return claim, err
}

// InstancesOf lists a claim's instances, those of its duplicates included.
func InstancesOf(ctx context.Context, g *graph.Graph, claim graph.Key) ([]*graph.Instance, error) {
	family, _, err := g.Beneath(ctx, []graph.Key{claim})
	if err != nil {
		return nil, err
	}
	return graph.Asserting[graph.Instance](ctx, g, family, graph.EdgeInstanceOf)
}

// ClaimFamily lists a claim's own key and those of the claims merged into it.
func ClaimFamily(ctx context.Context, g *graph.Graph, key graph.Key) ([]graph.Key, error) {
	claim, err := g.FindClaim(ctx, key)
	if err != nil {
		return nil, err
	}
	keys, _, err := g.Beneath(ctx, []graph.Key{claim.Key})
	return keys, err
}
