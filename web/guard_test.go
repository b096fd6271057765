package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/web/accounts"
)

const publicURL = "https://stemma.example.org"

func TestWrongPasswordsAreSlowed(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		guesser := w.visitor()
		for _, handle := range []string{"bo", "unknown"} {
			for range 5 {
				guesser.signIn(handle, "a wrong guess").expect(http.StatusUnauthorized).shows("[role=alert]", "The user name or the password is wrong.")
			}
			// Only a public site has a proxy whose word on the address counts.
			slowed := guesser.signIn(handle, testPassword, "X-Forwarded-For", "192.0.2.1").expect(http.StatusTooManyRequests).shows("[role=alert]", "Try again in")
			equal(t, "told how long to wait", slowed.header.Get("Retry-After") != "", true)
		}
		w.bo.refused(http.StatusTooManyRequests, http.MethodPut, "/me/password", fields{"current": testPassword, "password": "battery staple"})
		guesser.signIn("cy", testPassword).expect(http.StatusOK)
	})
}

func TestFormsFromOtherSitesAreRefused(t *testing.T) {
	s := newLab(t, testenv.Embedded(t)).serve()
	ada := s.admin()
	for _, headers := range [][]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://other.example"}, {"Origin", "null"},
	} {
		ada.submit("/account/name", url.Values{"name": {"Planted"}}, headers...).expect(http.StatusForbidden).shows("main", "another site")
		ada.request(http.MethodPatch, "/api/v1/me", strings.NewReader(`{"name": "Planted"}`), headers...).expect(http.StatusForbidden)
		s.visitor().signIn("ada", testPassword, headers...).expect(http.StatusForbidden)
		ada.request(http.MethodGet, "/account", nil, headers...).expect(http.StatusOK)
	}
	equal(t, "the name", get[accounts.Profile](ada, "/me").Name, "Ada Quill")
	ada.submit("/account/name", url.Values{"name": {"Ada Q"}}, "Origin", s.url).shows("h1", "Ada Q")
}

func TestEveryReplyHasTheContentPolicy(t *testing.T) {
	s := newLab(t, testenv.Embedded(t)).serve("--demo")
	ada := s.admin()
	for _, path := range []string{"/", "/sources/arxiv:0001.00004", "/sources/arxiv:0001.00004/copy", "/accounts", "/queue", "/nowhere", "/api/v1/sources"} {
		reply := ada.request(http.MethodGet, path, nil)
		policy := reply.header.Get("Content-Security-Policy")
		contains(t, policy, "default-src 'none'", "script-src 'self';", "style-src 'self';", "form-action 'self'", "base-uri 'none'", "frame-ancestors 'none'")
		equal(t, "sniffing of "+path, reply.header.Get("X-Content-Type-Options"), "nosniff")
		if strings.HasPrefix(reply.header.Get("Content-Type"), "text/html") {
			equal(t, "what the policy would block in "+path, reply.Find(`script:not([src]):not([type="application/ld+json"]), style, [style], [onclick]`).Length(), 0)
		}
	}
}

func TestAPublicSiteWorksBehindAProxy(t *testing.T) {
	s := newLab(t, testenv.Embedded(t)).serve("--public-url", "HTTPS://Stemma.Example.org:443/")
	browser := s.visitor()
	browser.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	joined := browser.submit(s.joinLink, url.Values{"handle": {"ada"}, "name": {"Ada"}, "password": {testPassword}}, "Origin", publicURL).expect(http.StatusSeeOther)
	contains(t, joined.header.Get("Set-Cookie"), "Secure", "HttpOnly", "SameSite=Lax")
	contains(t, s.must("account", "invite"), publicURL+"/join/")

	for range 5 {
		browser.signIn("ada", "a wrong guess", "X-Forwarded-For", "192.0.2.1").expect(http.StatusUnauthorized)
	}
	browser.signIn("ada", testPassword, "X-Forwarded-For", "192.0.2.1").expect(http.StatusTooManyRequests)
	browser.signIn("ada", testPassword, "X-Forwarded-For", "192.0.2.2").expect(http.StatusSeeOther)
}
