package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/graph"
)

func TestPeopleEraseTheirOwnNames(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		bo, rey := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.invite(ada, "rey", "Rey Holt", graph.RoleReader, false)
		s.invite(ada, "dee", "Dee Lane", graph.RoleReader, false)

		s.visitor().refused(http.StatusUnauthorized, http.MethodPost, "/me/erase", fields{"password": testPassword})
		bo.submit("/account/erase", url.Values{"password": {"a guess"}}).expect(http.StatusUnprocessableEntity).shows("#erase", "The password is wrong")
		bo.submit("/account/erase", url.Values{"password": {testPassword}}).expect(http.StatusOK).shows("main", "Name erased", "Former member")
		bo.refused(http.StatusUnauthorized, http.MethodGet, "/me", nil)
		send[any](rey, http.MethodPost, "/me/erase", fields{"password": testPassword})

		ada.submit("/accounts/dee/erase", url.Values{"handle": {"bo"}}).expect(http.StatusUnprocessableEntity)
		contains(t, l.run("account", "erase", "dee").stderr, "--yes")
		contains(t, l.must("account", "list"), "Dee Lane")
		contains(t, l.must("account", "erase", "dee", "--yes"), "Former member")
		equal(t, "the accounts that are left", strings.Count(l.must("account", "list"), "\n"), 1)
	})
}
