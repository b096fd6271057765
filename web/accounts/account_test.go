package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/web/accounts"
)

func (u *user) resetLink(handle string) string {
	u.t.Helper()
	return send[accounts.ResetLink](u, http.MethodPost, "/accounts/"+handle+"/reset", nil).Path
}

func (u *user) isSignedIn() bool { return u.open("/account").location.Path == "/account" }

func TestDisablingEndsSignInsAndTokensForGood(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		marked := w.mark(w.bo, fields{"quote": "forty pots", "reading": fields{"verdict": "supports"}})
		reset := w.ada.resetLink("bo")
		w.ada.submit("/accounts/bo/disable", nil).shows("#accounts", "Disabled")

		w.visitor().signIn("bo", testPassword).expect(http.StatusUnauthorized).shows("[role=alert]", "disabled")
		contains(t, w.run("account", "reset-password", "bo").stderr, "Enable it first")
		w.visitor().open(claimAt(marked)).shows("#instances", "Bo Marsh", "its evidence supports it")
		send[claims.Claim](w.cy, http.MethodPut, claimAt(marked)+"/steward", fields{"handle": "cy"})

		for range 2 {
			equal(t, "signed in", w.bo.isSignedIn(), false)
			w.bo.refused(http.StatusUnauthorized, http.MethodGet, "/me", nil)
			w.visitor().request(http.MethodGet, reset, nil).expect(http.StatusNotFound)
			contains(t, w.must("account", "enable", "bo"), "\tenabled\t")
		}
		w.bo.signIn("bo", testPassword).expect(http.StatusOK).shows(".masthead", "Bo Marsh")
	})
}

func TestTheLastAdminStays(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		w.must("account", "set", "cy", "--role", "admin")
		w.must("account", "disable", "cy")
		w.ada.submit("/accounts/ada/disable", nil).expect(http.StatusUnprocessableEntity).shows("main", "Ada Quill is the last admin")
		w.ada.refused(http.StatusUnprocessableEntity, http.MethodPatch, "/accounts/ada", fields{"role": "steward"})
		w.ada.refused(http.StatusUnprocessableEntity, http.MethodPatch, "/accounts/ada", fields{"model": true})
		contains(t, w.run("account", "disable", "ada").stderr, "last admin")
		contains(t, w.run("account", "disable", "zed").stderr, `No account has the user name "zed"`)

		w.ada.submit("/accounts/bo/role", url.Values{"role": {"admin"}}).expect(http.StatusOK)
		w.ada.submit("/accounts/ada/role", url.Values{"role": {"reader"}}).expect(http.StatusOK).shows("main", "ada · Reader")
		w.ada.refused(http.StatusForbidden, http.MethodGet, "/accounts", nil)
		w.bo.open("/accounts")
	})
}

func TestAResetLinkSetsAPasswordOnce(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		replaced := w.printedLink("account", "reset-password", "Bo")
		link := strings.TrimPrefix(w.ada.submit("/accounts/bo/reset", nil).expect(http.StatusCreated).text("#new-link"), w.url)
		w.visitor().request(http.MethodGet, replaced, nil).expect(http.StatusNotFound)
		w.visitor().signIn("bo", testPassword).expect(http.StatusOK)

		laptop := w.visitor()
		laptop.submit(link, url.Values{"password": {"short"}}).expect(http.StatusUnprocessableEntity).shows("main", "Bo Marsh", "A password has")
		laptop.submit(link, url.Values{"password": {"cafe\u0301 au lait"}}).expect(http.StatusOK).shows(".masthead", "Bo Marsh")
		w.visitor().submit(link, url.Values{"password": {"a second try"}}).expect(http.StatusNotFound)
		equal(t, "signed in elsewhere", w.bo.isSignedIn(), false)
		w.bo.signIn("bo", testPassword).expect(http.StatusUnauthorized)
		w.bo.signIn("bo", "café au lait").expect(http.StatusOK)

		w.stop()
		link = strings.TrimPrefix(strings.TrimSpace(w.must("account", "reset-password", "ada")), "http://127.0.0.1:8080")
		w.serve().visitor().submit(link, url.Values{"password": {"found again"}}).expect(http.StatusOK).shows(".masthead", "Ada Quill")
	})
}

func TestChangingAPasswordEndsOtherSignIns(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		phone := w.visitor()
		phone.signIn("bo", testPassword).expect(http.StatusOK)
		refused := w.bo.submit("/account/password", url.Values{"current": {"a wrong guess"}, "password": {"battery staple"}}).
			expect(http.StatusUnprocessableEntity).shows("[role=alert]", "current password is wrong")
		equal(t, "passwords sent back", refused.Find("[type=password][value]").Length(), 0)
		equal(t, "the phone after a refusal", phone.isSignedIn(), true)

		w.bo.submit("/account/password", url.Values{"current": {testPassword}, "password": {"battery staple"}}).shows("[role=status]", "is changed")
		equal(t, "this browser and the phone", fmt.Sprint(w.bo.isSignedIn(), phone.isSignedIn()), "true false")
		equal(t, "the token's account", get[accounts.Profile](w.bo, "/me").Handle, "bo")
		phone.signIn("bo", testPassword).expect(http.StatusUnauthorized)
		phone.signIn("bo", "battery staple").expect(http.StatusOK)
	})
}

func TestOnlyItsOwnerRevokesAToken(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		listed := get[view.List[accounts.Token]](w.bo, "/tokens").Items[0]
		equal(t, "the secret in a list", listed.Secret, "")
		w.cy.refused(http.StatusNotFound, http.MethodDelete, "/tokens/"+string(listed.ID), nil)
		get[accounts.Profile](w.bo, "/me")

		w.bo.submit("/tokens/"+string(listed.ID)+"/revoke", nil).expect(http.StatusOK)
		contains(t, w.bo.refused(http.StatusUnauthorized, http.MethodGet, "/sources", nil).Detail, "revoked")
		equal(t, "signed in", w.bo.isSignedIn(), true)
	})
}

func TestAModelIsLabelledWhereverItsWorkShows(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		w.must("account", "set", "cy", "--is-model")
		shade := w.mark(w.bo, fields{"quote": "forty pots", "reading": fields{"verdict": "supports"}})
		read := send[instances.Reading](w.cy, http.MethodPost, instanceAt(shade)+"/readings", fields{"verdict": "overstates"})
		equal(t, "its reading", fmt.Sprint(read.Steward.Model, read.Standing), fmt.Sprint(true, graph.Suggested))
		totals := get[claims.Claim](w.bo, claimAt(shade)).Totals
		equal(t, "readings, suggested ones and verdicts", fmt.Sprint(totals.Readings, totals.SuggestedReadings, len(totals.Verdicts)), "1 1 1")

		for path, part := range map[string]string{w.source: ".margin", claimAt(shade): "#instances", claimAt(shade) + "/history": "main", "/activity": ".history li:first-child"} {
			w.visitor().open(path).shows(part, "Cy Dunn Model")
		}
		w.visitor().open("/").shows(".entries", "1 reading")
		w.visitor().open("/activity?by=people").shows(".history li:first-child", "Bo Marsh")
	})
}

func TestActivitySaysWhoseAccountChanged(t *testing.T) {
	eachBench(t, func(_ *testing.T, w bench) {
		w.bo.submit("/account/name", url.Values{"name": {"Bo Fenn"}})
		w.ada.submit("/accounts/cy/role", url.Values{"role": {"reader"}, "model": {"on"}})
		w.must("account", "disable", "bo")
		w.ada.open("/activity").shows(".history",
			"Joined Ada Quill · As an admin", "Name changed Bo Fenn · Was Bo Marsh", "Role changed Ada Quill · Cy Dunn is now a reader, was a steward",
			"Ada Quill · Cy Dunn is a model", "Account Bo Fenn can no longer sign in")
	})
}
