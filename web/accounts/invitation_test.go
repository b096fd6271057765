package accounts_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/web/accounts"
)

func TestAnInvitationMakesOneAccount(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		made := ada.Submit("/invitations", url.Values{"role": {"reader"}, "for": {"Bo at the herbarium"}}).Expect(http.StatusCreated)
		link := strings.TrimPrefix(made.Shows("#invitations", "Bo at the herbarium · Reader").Says("#new-link"), s.URL)
		expect.Equal(t, "the link on a second look", strings.Contains(ada.Open("/accounts").Says("main"), link), false)

		s.Visitor().Open(link).Shows("main", "Its role is reader")
		s.Visitor().Submit(link, url.Values{"handle": {" ADA"}, "name": {"Bo Marsh"}, "password": {lab.Password}}).
			Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "is taken")
		s.Join(link, "bo", "Bo Marsh").Open("/account").Shows("main", "Bo Marsh", "Reader")
		s.Visitor().Submit(link, url.Values{"handle": {"cy"}, "name": {"Cy"}, "password": {lab.Password}}).
			Expect(http.StatusNotFound).Shows("main", "has been used")
		expect.Equal(t, "accounts", l.Must("account", "list"), "ada\tadmin\tperson\tenabled\tAda Quill\nbo\treader\tperson\tenabled\tBo Marsh\n")
		expect.Equal(t, "invitations left", l.Must("account", "invitations"), "")
	})
}

func TestInvitationsEndWhenRevokedOrWithTheirAdmin(t *testing.T) {
	lab.Each(t, func(_ *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/invitations", lab.Fields{"role": "admin", "model": true})
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/invitations", lab.Fields{"role": "reader", "days": accounts.MaxInvitationDays + 1})

		printed := printedLink(s, "account", "invite", "--is-model", "--for", "Robo")
		s.Visitor().Open(printed).Shows("main", "steward", "marked as a model")
		l.Must("account", "revoke", strings.Fields(l.Must("account", "invitations"))[0])
		onPage := ada.Invitation(graph.RoleSteward, false)
		ada.Submit("/invitations/"+string(onPage.ID)+"/revoke", nil).Expect(http.StatusOK)
		ofLeaver := s.Invite(ada, "bo", "Bo Marsh", graph.RoleAdmin, false).Invitation(graph.RoleAdmin, false)
		l.Must("account", "set", "bo", "--role", "steward")
		l.Must("account", "set", "bo", "--role", "admin")

		for _, link := range []string{printed, onPage.Path, ofLeaver.Path} {
			s.Visitor().Request(http.MethodGet, link, nil).Expect(http.StatusNotFound)
		}
	})
}

// printedLink runs a command that prints a link to this server, and gives its path.
func printedLink(s *lab.Server, args ...string) string {
	s.T.Helper()
	return strings.TrimPrefix(strings.TrimSpace(s.Must(args...)), s.URL)
}

func TestFirstLinkWorksOnce(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		short := url.Values{"handle": {"ada"}, "name": {"Ada"}, "password": {"short"}}
		s.Visitor().Submit(s.JoinLink, short).Expect(http.StatusUnprocessableEntity).Shows("main", "A password has from 8")
		s.Admin()
		s.Visitor().Request(http.MethodGet, s.JoinLink, nil).Expect(http.StatusNotFound)
		s.Stop()

		s = l.Serve()
		expect.Equal(t, "link after a restart", s.JoinLink, "")
		ada := s.Visitor()
		ada.Submit("/sign-in", url.Values{"handle": {"ada"}, "password": {"wrong password"}}).Expect(http.StatusUnauthorized)
		ada.Submit("/sign-in", url.Values{"handle": {"Ada "}, "password": {lab.Password}, "back": {"//127.0.0.1:1/"}}).Shows(".masthead", "Ada Quill")
		ada.Submit("/sign-out", nil).Shows(".masthead", "Sign in")
		expect.Equal(t, "a visitor's way to add", ada.Open("/add").Location.Path, "/sign-in")
	})
}
