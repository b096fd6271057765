package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/web/accounts"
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

func TestAnInvitationMakesOneAccount(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		made := ada.submit("/invitations", url.Values{"role": {"reader"}, "for": {"Bo at the herbarium"}}).expect(http.StatusCreated)
		link := strings.TrimPrefix(made.shows("#invitations", "Bo at the herbarium · Reader").text("#new-link"), s.url)
		equal(t, "the link on a second look", strings.Contains(ada.open("/accounts").text("main"), link), false)

		s.visitor().open(link).shows("main", "Its role is reader")
		s.visitor().submit(link, url.Values{"handle": {" ADA"}, "name": {"Bo Marsh"}, "password": {testPassword}}).
			expect(http.StatusUnprocessableEntity).shows("[role=alert]", "is taken")
		s.join(link, "bo", "Bo Marsh").open("/account").shows("main", "Bo Marsh", "Reader")
		s.visitor().submit(link, url.Values{"handle": {"cy"}, "name": {"Cy"}, "password": {testPassword}}).
			expect(http.StatusNotFound).shows("main", "has been used")
		equal(t, "accounts", l.must("account", "list"), "ada\tadmin\tperson\tenabled\tAda Quill\nbo\treader\tperson\tenabled\tBo Marsh\n")
		equal(t, "invitations left", l.must("account", "invitations"), "")
	})
}

func TestInvitationsEndWhenRevokedOrWithTheirAdmin(t *testing.T) {
	eachLab(t, func(_ *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/invitations", fields{"role": "admin", "model": true})
		ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/invitations", fields{"role": "reader", "days": accounts.MaxInvitationDays + 1})

		printed := s.printedLink("account", "invite", "--is-model", "--for", "Robo")
		s.visitor().open(printed).shows("main", "steward", "marked as a model")
		l.must("account", "revoke", strings.Fields(l.must("account", "invitations"))[0])
		onPage := ada.invitation(graph.RoleSteward, false)
		ada.submit("/invitations/"+string(onPage.ID)+"/revoke", nil).expect(http.StatusOK)
		ofLeaver := s.invite(ada, "bo", "Bo Marsh", graph.RoleAdmin, false).invitation(graph.RoleAdmin, false)
		l.must("account", "set", "bo", "--role", "steward")
		l.must("account", "set", "bo", "--role", "admin")

		for _, link := range []string{printed, onPage.Path, ofLeaver.Path} {
			s.visitor().request(http.MethodGet, link, nil).expect(http.StatusNotFound)
		}
	})
}

// printedLink runs a command that prints a link to this server, and gives its path.
func (s *server) printedLink(args ...string) string {
	s.t.Helper()
	return strings.TrimPrefix(strings.TrimSpace(s.must(args...)), s.url)
}
