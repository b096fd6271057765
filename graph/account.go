package graph

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stemma/segment"
)

// Account is the public face of a person or a model.
type Account struct {
	Meta
	Handle string `json:"handle"`
	Name   string `json:"name"`
	Role   Role   `json:"role"`
	// Model marks an account whose work counts as suggestions.
	Model    bool `json:"model,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	// Sample marks the invented stewards of the demo, who cannot sign in.
	Sample bool `json:"sample,omitempty"`
	// Erased says that Handle and Name are neutral labels, and that the account is disabled for good.
	Erased  bool `json:"erased,omitempty"`
	Created Time `json:"created"`
}

// UnmarshalJSON keeps a stored name, whoever wrote it, from reordering the text around it.
func (a *Account) UnmarshalJSON(data []byte) error {
	type stored Account
	err := json.Unmarshal(data, (*stored)(a))
	a.Name = segment.WithoutReordering(a.Name)
	return err
}

// Role says what an account may do. Each role may do all that the ones before it may.
type Role string

// The roles.
const (
	RoleReader  Role = "reader"
	RoleSteward Role = "steward"
	RoleAdmin   Role = "admin"
)

// Roles lists the roles, the least first.
func Roles() []Role { return []Role{RoleReader, RoleSteward, RoleAdmin} }

// AtLeast reports whether the role may do what the other may.
func (r Role) AtLeast(other Role) bool {
	return slices.Index(Roles(), r) >= slices.Index(Roles(), other)
}

// What happens to an account. Each event is about that account. Passwords, sign-ins, tokens and links leave none.
const (
	// EventAccountMade has the role as its value.
	EventAccountMade EventKind = "account_made"
	// EventAccountRole has the new role as its value, and the old one as its previous.
	EventAccountRole EventKind = "account_role_changed"
	// EventAccountRenamed has the new name as its value, and the old one as its previous.
	EventAccountRenamed  EventKind = "account_renamed"
	EventAccountModel    EventKind = "account_marked_model"
	EventAccountPerson   EventKind = "account_marked_person"
	EventAccountDisabled EventKind = "account_disabled"
	EventAccountEnabled  EventKind = "account_enabled"
	EventAccountErased   EventKind = "account_erased"
)

// AccountsByRole lists the accounts of a role, by handle.
var AccountsByRole = listing[Account](Index{Name: "accounts_by_role", Equal: []string{"role"}, Sort: "handle"})

var accountsByHandle = listing[Account](Index{Name: "accounts_by_handle", Equal: []string{"handle"}})

// AccountKey gives the key of an account that Stemma makes by itself, such as a model's.
// A person's key is random, so that nothing leads back to a handle that was erased.
func AccountKey(handle string) Key { return KeyOf(LabelAccount, handle) }

// NormalHandle forgives the capital and the space that a phone's keyboard adds, and an @ in front.
func NormalHandle(typed string) string {
	return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "@")
}

// FindAccount reads the account with a handle, however that was typed, or gives ErrNotFound.
func (g *Graph) FindAccount(ctx context.Context, typed string) (*Account, error) {
	page, err := accountsByHandle.Page(ctx, g, Paging{Limit: 1}, NormalHandle(typed))
	if err != nil {
		return nil, err
	} else if len(page.Items) == 0 {
		return nil, fmt.Errorf("account %q: %w", typed, ErrNotFound)
	}
	return page.Items[0], nil
}

// Handle is a private record whose key comes from a handle, so that two who join at once cannot both take it.
type Handle struct {
	Meta
	Account Key `json:"account"`
}

// HandleKey gives the key of a Handle.
func HandleKey(handle string) Key { return KeyOf(LabelHandle, handle) }

// Login is an account's password. It is private.
type Login struct {
	Meta
	Account      Key    `json:"account"`
	PasswordHash string `json:"password_hash"`
}

// LoginKey gives the key of an account's login.
func LoginKey(account Key) Key { return KeyOf(LabelLogin, string(account)) }

// Secret is a private record of something that its bearer can show: a sign-in, a
// token or a one-time link. Only the secret's hash is kept, and the key comes from that.
type Secret struct {
	Meta
	Purpose Purpose `json:"purpose"`
	Hash    string  `json:"hash"`
	Account Key     `json:"account,omitempty"`
	// By is the admin who made a link, if an account did.
	By Key `json:"by,omitempty"`
	// Role and Model are those of the account that a link makes.
	Role  Role `json:"role,omitempty"`
	Model bool `json:"model,omitempty"`
	// Name is what the owner calls a token, or whom an invitation is for.
	Name    string `json:"name,omitempty"`
	Created Time   `json:"created"`
	Expires Time   `json:"expires,omitempty"`
}

// Purpose says what a secret is good for.
type Purpose string

// The purposes.
const (
	PurposeSignIn Purpose = "sign_in"
	// PurposeFirstAccount makes an admin, so long as there is none.
	PurposeFirstAccount Purpose = "first_account"
	PurposeToken        Purpose = "token"
	PurposeInvitation   Purpose = "invitation"
	// PurposeReset sets an account's password.
	PurposeReset Purpose = "reset"
)

// SecretsByExpiry lists the secrets of one purpose that expire, the soonest first.
var SecretsByExpiry = listing[Secret](Index{Name: "secrets_by_expiry", Equal: []string{"purpose"}, Sort: "expires"})

// SecretsByAccount lists an account's secrets of one purpose, oldest first.
var SecretsByAccount = listing[Secret](Index{Name: "secrets_by_account", Equal: []string{"account", "purpose"}, Sort: "created"})
