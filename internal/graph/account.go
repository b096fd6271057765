package graph

import "slices"

// Account is the public face of a person or a model. Its key comes from its handle.
type Account struct {
	Meta
	Handle string `json:"handle"`
	Name   string `json:"name"`
	Role   Role   `json:"role"`
	// Model marks an account whose work counts as suggestions.
	Model    bool `json:"model,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	// Sample marks the invented stewards of the demo, who cannot sign in.
	Sample  bool `json:"sample,omitempty"`
	Created Time `json:"created"`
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

// EventAccountMade has the role as its value.
const EventAccountMade EventKind = "account_made"

// AccountsByRole lists the accounts of a role, by handle.
var AccountsByRole = listing[Account](Index{Name: "accounts_by_role", Equal: []string{"role"}, Sort: "handle"})

func (*Account) label() Label { return LabelAccount }

// AccountKey gives the key of the account with this handle.
func AccountKey(handle string) Key { return KeyOf(LabelAccount, handle) }

// Login is an account's password. It is private.
type Login struct {
	Meta
	Account      Key    `json:"account"`
	PasswordHash string `json:"password_hash"`
}

func (*Login) label() Label { return LabelLogin }

// LoginKey gives the key of an account's login.
func LoginKey(account Key) Key { return KeyOf(LabelLogin, string(account)) }

// Secret is a private record of something that its bearer can show: a sign-in, a
// token or a one-time link. Only the secret's hash is kept, and the key comes from that.
type Secret struct {
	Meta
	Purpose Purpose `json:"purpose"`
	Hash    string  `json:"hash"`
	Account Key     `json:"account,omitempty"`
	// Name is what the owner calls a token.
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
)

// SecretsByAccount lists an account's secrets of one purpose, oldest first.
var SecretsByAccount = listing[Secret](Index{Name: "secrets_by_account", Equal: []string{"account", "purpose"}, Sort: "created"})

func (*Secret) label() Label { return LabelSecret }

func accountIndexes() []Index { return []Index{AccountsByRole.Index, SecretsByAccount.Index} }
