package accounts

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Profiles lists the accounts by handle, without erased ones and the demo's invented stewards.
func (r *Registry) Profiles(ctx context.Context, caller readings.Caller) ([]Profile, error) {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return nil, err
	}
	all, err := graph.Every[graph.Account]().All(ctx, r.graph)
	profiles := []Profile{}
	for _, account := range all {
		if !account.Sample && !account.Erased {
			profiles = append(profiles, profileOf(account))
		}
	}
	slices.SortFunc(profiles, func(a, b Profile) int { return cmp.Compare(a.Handle, b.Handle) })
	return profiles, err
}

// AccountChange is what an admin sets. What is left out stays as it is.
type AccountChange struct {
	Role     graph.Role `json:"role,omitempty" doc:"reader, steward or admin."`
	Model    *bool      `json:"model,omitempty" doc:"Whether the account is a model's. One cannot be an admin."`
	Disabled *bool      `json:"disabled,omitempty" doc:"Disabling ends the account's sign-ins, tokens and reset link for good."`
}

// Change sets an account's role and marks. It always leaves an admin who can sign in.
func (r *Registry) Change(ctx context.Context, caller readings.Caller, handle string, change AccountChange) (changed Profile, err error) {
	var in readings.Input
	if change.Role != "" {
		readings.OneOf(&in, "role", change.Role, graph.Roles())
	}
	if err := cmp.Or(caller.Require(graph.RoleAdmin), in.Err()); err != nil {
		return changed, err
	}
	err = r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		account, err := r.managed(ctx, handle)
		if err != nil {
			return err
		}
		before := *account
		change.apply(tx, account)
		changed = profileOf(account)
		if err := checkModel(account.Role, account.Model); err != nil {
			return err
		}
		if workingAdmin(&before) && !workingAdmin(account) {
			if err := r.stepDown(ctx, tx, account); err != nil {
				return err
			}
		}
		if account.Disabled && !before.Disabled {
			_, err = r.shutOut(ctx, tx, account.Key)
		}
		return err
	})
	return changed, err
}

func (c AccountChange) apply(tx *graph.Tx, account *graph.Account) {
	if c.Role != "" && c.Role != account.Role {
		putWith(tx, account, graph.Event{Kind: graph.EventAccountRole, Value: string(c.Role), Previous: string(account.Role)})
		account.Role = c.Role
	}
	switchTo := func(wanted, mark *bool, on, off graph.EventKind) {
		if wanted == nil || *wanted == *mark {
			return
		}
		event := graph.Event{Kind: off}
		if *mark = *wanted; *mark {
			event.Kind = on
		}
		putWith(tx, account, event)
	}
	switchTo(c.Model, &account.Model, graph.EventAccountModel, graph.EventAccountPerson)
	switchTo(c.Disabled, &account.Disabled, graph.EventAccountDisabled, graph.EventAccountEnabled)
}

// managed loads an account that an admin may change.
func (r *Registry) managed(ctx context.Context, handle string) (*graph.Account, error) {
	account, err := r.graph.FindAccount(ctx, handle)
	if errors.Is(err, graph.ErrNotFound) || err == nil && (account.Sample || account.Erased) {
		return nil, readings.Refuse(graph.ErrNotFound, "No account has the user name %q.", handle)
	}
	return account, err
}

// stepDown makes the change depend on another admin staying one, so that two cannot
// leave at once. It ends the leaver's links, through which they could come back.
func (r *Registry) stepDown(ctx context.Context, tx *graph.Tx, leaver *graph.Account) error {
	admins, err := graph.AccountsByRole.All(ctx, r.graph, string(graph.RoleAdmin))
	if err != nil {
		return err
	}
	other := slices.IndexFunc(admins, func(admin *graph.Account) bool { return admin.Key != leaver.Key && workingAdmin(admin) })
	if other < 0 {
		return readings.Refuse(readings.ErrInvalid, "%s is the last admin. Make someone else an admin first.", leaver.Name)
	}
	tx.Guard(admins[other])
	for _, purpose := range []graph.Purpose{graph.PurposeInvitation, graph.PurposeReset} {
		links, err := graph.SecretsByExpiry.All(ctx, r.graph, string(purpose))
		if err != nil {
			return err
		}
		for _, link := range links {
			if link.By == leaver.Key && link.Account != leaver.Key {
				tx.Delete(link)
			}
		}
	}
	return nil
}

// shutOut ends all of an account's secrets, so that a stolen one does not come back when the account is enabled.
func (r *Registry) shutOut(ctx context.Context, tx *graph.Tx, account graph.Key) (*graph.Login, error) {
	login, err := r.login(ctx, account)
	if errors.Is(err, graph.ErrNotFound) {
		// A model's account that Stemma made has none.
		login = &graph.Login{Meta: graph.Meta{Key: graph.LoginKey(account)}, Account: account}
	} else if err != nil {
		return nil, err
	}
	tx.Put(login)
	return login, r.endSecrets(ctx, tx, account, "", graph.PurposeSignIn, graph.PurposeToken, graph.PurposeReset)
}
