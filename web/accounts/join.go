package accounts

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/graph"
	"stemma/readings"
)

// Joining is what a person fills in to make an account.
type Joining struct {
	Handle   string
	Name     string
	Password string
}

const maxName = 100

var handlePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,39}$`)

// FirstAccountLink returns the path of a link that makes the first admin, or "" if there is one.
// It ends the links that earlier starts printed, which may be lying in logs.
func (r *Registry) FirstAccountLink(ctx context.Context) (path string, err error) {
	if has, err := r.hasAdmin(ctx); has || err != nil {
		return "", err
	}
	err = r.graph.Update(ctx, "", func(tx *graph.Tx) error {
		earlier, err := graph.SecretsByExpiry.All(ctx, r.graph, string(graph.PurposeFirstAccount))
		for _, link := range earlier {
			tx.Delete(link)
		}
		path = JoinPrefix + mint(tx, &graph.Secret{Purpose: graph.PurposeFirstAccount, Role: graph.RoleAdmin}, InvitationDays*day)
		return err
	})
	return path, err
}

func (r *Registry) hasAdmin(ctx context.Context) (bool, error) {
	admins, err := graph.AccountsByRole.Count(ctx, r.graph, string(graph.RoleAdmin))
	return admins > 0, err
}

// Invited says what account a link would make, and refuses one that can make none.
func (r *Registry) Invited(ctx context.Context, secret string) (Invitation, error) {
	link, err := r.joinLink(ctx, secret)
	if err != nil {
		return Invitation{}, err
	}
	return invitationOf(link), nil
}

func (r *Registry) joinLink(ctx context.Context, secret string) (*graph.Secret, error) {
	link, err := r.findLink(ctx, secret, graph.PurposeFirstAccount, graph.PurposeInvitation)
	if err != nil || link.Purpose == graph.PurposeInvitation {
		return link, err
	}
	has, err := r.hasAdmin(ctx)
	if has {
		return nil, spentLink()
	}
	return link, err
}

// Join uses up a link to make an account, and returns the secret of its first sign-in.
func (r *Registry) Join(ctx context.Context, secret string, joining Joining) (signIn string, err error) {
	if _, err := r.joinLink(ctx, secret); err != nil {
		return "", err
	}
	handle := graph.NormalHandle(joining.Handle)
	if !handlePattern.MatchString(handle) {
		return "", readings.Invalid("handle", "A user name has up to 40 letters a to z, digits, dots, hyphens or underscores, and starts with a letter or a digit.")
	}
	name, err := cleanName(joining.Name)
	if err != nil {
		return "", err
	}
	hash, err := r.hashPassword(ctx, joining.Password)
	if err != nil {
		return "", err
	}
	key := graph.NewKey(graph.LabelAccount)
	err = r.graph.Update(ctx, key, func(tx *graph.Tx) error {
		link, err := r.joinLink(ctx, secret)
		if err != nil {
			return err
		}
		if _, err := r.graph.FindAccount(ctx, handle); err == nil {
			return readings.Invalid("handle", "The user name %q is taken.", handle)
		} else if !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		tx.Delete(link)
		tx.Put(
			&graph.Account{Meta: graph.Meta{Key: key}, Handle: handle, Name: name, Role: link.Role, Model: link.Model, Created: tx.Now},
			&graph.Handle{Meta: graph.Meta{Key: graph.HandleKey(handle)}, Account: key},
			&graph.Login{Meta: graph.Meta{Key: graph.LoginKey(key)}, Account: key, PasswordHash: hash},
		)
		tx.Log(graph.Event{Kind: graph.EventAccountMade, About: []graph.Key{key}, Value: string(link.Role)})
		signIn = mintSignIn(tx, key)
		return nil
	})
	return signIn, err
}

func cleanName(typed string) (string, error) {
	var in readings.Input
	name := in.Required("name", in.Line("name", typed))
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return "", readings.Invalid("name", "A name needs a letter or a digit.")
	}
	if utf8.RuneCountInString(name) > maxName {
		return "", readings.Invalid("name", "A name has at most %d characters.", maxName)
	}
	return name, in.Err()
}
