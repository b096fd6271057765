package accounts_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/web/accounts"
)

func TestDisablingEndsSignInsAndTokensForGood(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		marked := w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "supports"}})
		reset := w.Ada.ResetLink("bo")
		w.Ada.Submit("/accounts/bo/disable", nil).Shows("#accounts", "Disabled")

		w.Visitor().SignIn("bo", lab.Password).Expect(http.StatusUnauthorized).Shows("[role=alert]", "disabled")
		expect.Contains(t, w.Run("account", "reset-password", "bo").Stderr, "Enable it first")
		w.Visitor().Open(lab.ClaimAt(marked)).Shows("#instances", "Bo Marsh", "its evidence supports it")
		lab.Send[claims.Claim](w.Cy, http.MethodPut, lab.ClaimAt(marked)+"/steward", lab.Fields{"handle": "cy"})

		for range 2 {
			expect.Equal(t, "signed in", isSignedIn(w.Bo), false)
			w.Bo.Refused(http.StatusUnauthorized, http.MethodGet, "/me", nil)
			w.Visitor().Request(http.MethodGet, reset, nil).Expect(http.StatusNotFound)
			expect.Contains(t, w.Must("account", "enable", "bo"), "\tenabled\t")
		}
		w.Bo.SignIn("bo", lab.Password).Expect(http.StatusOK).Shows(".masthead", "Bo Marsh")
	})
}

func TestTheLastAdminStays(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		w.Must("account", "set", "cy", "--role", "admin")
		w.Must("account", "disable", "cy")
		w.Ada.Submit("/accounts/ada/disable", nil).Expect(http.StatusUnprocessableEntity).Shows("main", "Ada Quill is the last admin")
		w.Ada.Refused(http.StatusUnprocessableEntity, http.MethodPatch, "/accounts/ada", lab.Fields{"role": "steward"})
		w.Ada.Refused(http.StatusUnprocessableEntity, http.MethodPatch, "/accounts/ada", lab.Fields{"model": true})
		expect.Contains(t, w.Run("account", "disable", "ada").Stderr, "last admin")
		expect.Contains(t, w.Run("account", "disable", "zed").Stderr, `No account has the user name "zed"`)

		w.Ada.Submit("/accounts/bo/role", url.Values{"role": {"admin"}}).Expect(http.StatusOK)
		w.Ada.Submit("/accounts/ada/role", url.Values{"role": {"reader"}}).Expect(http.StatusOK).Shows("main", "ada · Reader")
		w.Ada.Refused(http.StatusForbidden, http.MethodGet, "/accounts", nil)
		w.Bo.Open("/accounts")
	})
}

func TestAResetLinkSetsAPasswordOnce(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		replaced := printedLink(w.Server, "account", "reset-password", "Bo")
		link := strings.TrimPrefix(w.Ada.Submit("/accounts/bo/reset", nil).Expect(http.StatusCreated).Says("#new-link"), w.URL)
		w.Visitor().Request(http.MethodGet, replaced, nil).Expect(http.StatusNotFound)
		w.Visitor().SignIn("bo", lab.Password).Expect(http.StatusOK)

		laptop := w.Visitor()
		laptop.Submit(link, url.Values{"password": {"short"}}).Expect(http.StatusUnprocessableEntity).Shows("main", "Bo Marsh", "A password has")
		laptop.Submit(link, url.Values{"password": {"cafe\u0301 au lait"}}).Expect(http.StatusOK).Shows(".masthead", "Bo Marsh")
		w.Visitor().Submit(link, url.Values{"password": {"a second try"}}).Expect(http.StatusNotFound)
		expect.Equal(t, "signed in elsewhere", isSignedIn(w.Bo), false)
		w.Bo.SignIn("bo", lab.Password).Expect(http.StatusUnauthorized)
		w.Bo.SignIn("bo", "café au lait").Expect(http.StatusOK)

		w.Stop()
		link = strings.TrimPrefix(strings.TrimSpace(w.Must("account", "reset-password", "ada")), "http://127.0.0.1:8080")
		w.Serve().Visitor().Submit(link, url.Values{"password": {"found again"}}).Expect(http.StatusOK).Shows(".masthead", "Ada Quill")
	})
}

func TestChangingAPasswordEndsOtherSignIns(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		phone := w.Visitor()
		phone.SignIn("bo", lab.Password).Expect(http.StatusOK)
		refused := w.Bo.Submit("/account/password", url.Values{"current": {"a wrong guess"}, "password": {"battery staple"}}).
			Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "current password is wrong")
		expect.Equal(t, "passwords sent back", refused.Find("[type=password][value]").Length(), 0)
		expect.Equal(t, "the phone after a refusal", isSignedIn(phone), true)

		w.Bo.Submit("/account/password", url.Values{"current": {lab.Password}, "password": {"battery staple"}}).Shows("[role=status]", "is changed")
		expect.Equal(t, "this browser and the phone", fmt.Sprint(isSignedIn(w.Bo), isSignedIn(phone)), "true false")
		expect.Equal(t, "the token's account", lab.Get[accounts.Profile](w.Bo, "/me").Handle, "bo")
		phone.SignIn("bo", lab.Password).Expect(http.StatusUnauthorized)
		phone.SignIn("bo", "battery staple").Expect(http.StatusOK)
	})
}

func TestOnlyItsOwnerRevokesAToken(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		listed := lab.Get[view.List[accounts.Token]](w.Bo, "/tokens").Items[0]
		expect.Equal(t, "the secret in a list", listed.Secret, "")
		w.Cy.Refused(http.StatusNotFound, http.MethodDelete, "/tokens/"+string(listed.ID), nil)
		lab.Get[accounts.Profile](w.Bo, "/me")

		w.Bo.Submit("/tokens/"+string(listed.ID)+"/revoke", nil).Expect(http.StatusOK)
		expect.Contains(t, w.Bo.Refused(http.StatusUnauthorized, http.MethodGet, "/sources", nil).Detail, "revoked")
		expect.Equal(t, "signed in", isSignedIn(w.Bo), true)
	})
}

func TestAModelIsLabelledWhereverItsWorkShows(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		w.Must("account", "set", "cy", "--is-model")
		shade := w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "supports"}})
		read := lab.Send[instances.Reading](w.Cy, http.MethodPost, lab.InstanceAt(shade)+"/readings", lab.Fields{"verdict": "overstates"})
		expect.Equal(t, "its reading", fmt.Sprint(read.Steward.Model, read.Standing), fmt.Sprint(true, graph.Suggested))
		totals := lab.Get[claims.Claim](w.Bo, lab.ClaimAt(shade)).Totals
		expect.Equal(t, "readings, suggested ones and verdicts", fmt.Sprint(totals.Readings, totals.SuggestedReadings, len(totals.Verdicts)), "1 1 1")

		for path, part := range map[string]string{w.Source: ".margin", lab.ClaimAt(shade): "#instances", lab.ClaimAt(shade) + "/history": "main", "/activity": ".history li:first-child"} {
			w.Visitor().Open(path).Shows(part, "Cy Dunn Model")
		}
		w.Visitor().Open("/").Shows(".entries", "1 reading")
		w.Visitor().Open("/activity?by=people").Shows(".history li:first-child", "Bo Marsh")
	})
}

func TestActivitySaysWhoseAccountChanged(t *testing.T) {
	lab.EachBench(t, func(_ *testing.T, w lab.Bench) {
		w.Bo.Submit("/account/name", url.Values{"name": {"Bo Fenn"}})
		w.Ada.Submit("/accounts/cy/role", url.Values{"role": {"reader"}, "model": {"on"}})
		w.Must("account", "disable", "bo")
		w.Ada.Open("/activity").Shows(".history",
			"Joined Ada Quill · As an admin", "Name changed Bo Fenn · Was Bo Marsh", "Role changed Ada Quill · Cy Dunn is now a reader, was a steward",
			"Ada Quill · Cy Dunn is a model", "Account Bo Fenn can no longer sign in")
	})
}

func TestPeopleEraseTheirOwnNames(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		bo, rey := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.Invite(ada, "rey", "Rey Holt", graph.RoleReader, false)
		s.Invite(ada, "dee", "Dee Lane", graph.RoleReader, false)

		s.Visitor().Refused(http.StatusUnauthorized, http.MethodPost, "/me/erase", lab.Fields{"password": lab.Password})
		bo.Submit("/account/erase", url.Values{"password": {"a guess"}}).Expect(http.StatusUnprocessableEntity).Shows("#erase", "The password is wrong")
		bo.Submit("/account/erase", url.Values{"password": {lab.Password}}).Expect(http.StatusOK).Shows("main", "Name erased", "Former member")
		bo.Refused(http.StatusUnauthorized, http.MethodGet, "/me", nil)
		lab.Send[any](rey, http.MethodPost, "/me/erase", lab.Fields{"password": lab.Password})

		ada.Submit("/accounts/dee/erase", url.Values{"handle": {"bo"}}).Expect(http.StatusUnprocessableEntity)
		expect.Contains(t, l.Run("account", "erase", "dee").Stderr, "--yes")
		expect.Contains(t, l.Must("account", "list"), "Dee Lane")
		expect.Contains(t, l.Must("account", "erase", "dee", "--yes"), "Former member")
		expect.Equal(t, "the accounts that are left", strings.Count(l.Must("account", "list"), "\n"), 1)
	})
}
