package ui

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// These only choose which forms to offer. The subjects of package readings decide what is allowed.

// me gives the signed-in account, or nil.
func me(ctx context.Context) *graph.Account { return readings.CallerOf(ctx).Account }

func isSteward(ctx context.Context) bool { return readings.CallerOf(ctx).Is(graph.RoleSteward) }

// decides reports a steward who is a person.
func decides(ctx context.Context) bool { return me(ctx) != nil && isSteward(ctx) && !me(ctx).Model }

func isMe(ctx context.Context, who *view.Person) bool {
	return who != nil && me(ctx) != nil && who.Handle == me(ctx).Handle
}

func mayEdit(ctx context.Context, claim view.ClaimSummary) bool {
	return decides(ctx) && (claim.Steward == nil || claim.Steward.Away || isMe(ctx, claim.Steward) || me(ctx).Role == graph.RoleAdmin)
}

func mayChange(ctx context.Context, instance instances.Instance) bool {
	return mayEdit(ctx, instance.Claim) || decides(ctx) && (instance.Standing != graph.Accepted || isMe(ctx, instance.Origin.Person))
}
