package accounts_test

import (
	"stemma/cmd/testenv/lab"
)

func isSignedIn(u *lab.User) bool { return u.Open("/account").Location.Path == "/account" }
