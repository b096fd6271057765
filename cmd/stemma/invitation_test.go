package main

import (
	"net/http"
	"testing"

	"stemma/internal/graph"
	"stemma/internal/web/accounts"
)

// invite makes an account by an admin's invitation, and returns it signed in and with a token.
func (s *server) invite(admin *user, handle, name string, role graph.Role, model bool) *user {
	s.t.Helper()
	return s.join(admin.invitation(role, model).Path, handle, name)
}

func (u *user) invitation(role graph.Role, model bool) accounts.Invitation {
	u.t.Helper()
	return send[accounts.Invitation](u, http.MethodPost, "/invitations", accounts.NewInvitation{Role: role, Model: model})
}

func TestAnInvitationGivesItsRole(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		s.invite(s.admin(), "bo", "Bo Marsh", graph.RoleSteward, false).open("/account").shows("main", "Bo Marsh", "Steward")
	})
}
