package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/web/accounts"
)

func TestWrongPasswordsAreSlowed(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		guesser := w.Visitor()
		for _, handle := range []string{"bo", "unknown"} {
			for range 5 {
				guesser.SignIn(handle, "a wrong guess").Expect(http.StatusUnauthorized).Shows("[role=alert]", "The user name or the password is wrong.")
			}
			// Only a public site has a proxy whose word on the address counts.
			slowed := guesser.SignIn(handle, lab.Password, "X-Forwarded-For", "192.0.2.1").Expect(http.StatusTooManyRequests).Shows("[role=alert]", "Try again in")
			expect.Equal(t, "told how long to wait", slowed.Header.Get("Retry-After") != "", true)
		}
		w.Bo.Refused(http.StatusTooManyRequests, http.MethodPut, "/me/password", lab.Fields{"current": lab.Password, "password": "battery staple"})
		guesser.SignIn("cy", lab.Password).Expect(http.StatusOK)
	})
}

func TestFormsFromOtherSitesAreRefused(t *testing.T) {
	s := lab.New(t, testenv.Embedded(t)).Serve()
	ada := s.Admin()
	for _, headers := range [][]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://other.example"}, {"Origin", "null"},
	} {
		ada.Submit("/account/name", url.Values{"name": {"Planted"}}, headers...).Expect(http.StatusForbidden).Shows("main", "another site")
		ada.Request(http.MethodPatch, "/api/v1/me", strings.NewReader(`{"name": "Planted"}`), headers...).Expect(http.StatusForbidden)
		s.Visitor().SignIn("ada", lab.Password, headers...).Expect(http.StatusForbidden)
		ada.Request(http.MethodGet, "/account", nil, headers...).Expect(http.StatusOK)
	}
	expect.Equal(t, "the name", lab.Get[accounts.Profile](ada, "/me").Name, "Ada Quill")
	ada.Submit("/account/name", url.Values{"name": {"Ada Q"}}, "Origin", s.URL).Shows("h1", "Ada Q")
}

func TestEveryReplyHasTheContentPolicy(t *testing.T) {
	s := lab.New(t, testenv.Embedded(t)).Serve("--demo")
	ada := s.Admin()
	for _, path := range []string{"/", "/sources/arxiv:0001.00004", "/sources/arxiv:0001.00004/copy", "/accounts", "/queue", "/nowhere", "/api/v1/sources"} {
		reply := ada.Request(http.MethodGet, path, nil)
		policy := reply.Header.Get("Content-Security-Policy")
		expect.Contains(t, policy, "default-src 'none'", "script-src 'self';", "style-src 'self';", "form-action 'self'", "base-uri 'none'", "frame-ancestors 'none'")
		expect.Equal(t, "sniffing of "+path, reply.Header.Get("X-Content-Type-Options"), "nosniff")
		if strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") {
			expect.Equal(t, "what the policy would block in "+path, reply.Find(`script:not([src]):not([type="application/ld+json"]), style, [style], [onclick]`).Length(), 0)
		}
	}
}

func TestAPublicSiteWorksBehindAProxy(t *testing.T) {
	s := lab.New(t, testenv.Embedded(t)).Serve("--public-url", "HTTPS://Stemma.Example.org:443/")
	browser := s.Visitor()
	browser.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	joined := browser.Submit(s.JoinLink, url.Values{"handle": {"ada"}, "name": {"Ada"}, "password": {lab.Password}}, "Origin", lab.PublicURL).Expect(http.StatusSeeOther)
	expect.Contains(t, joined.Header.Get("Set-Cookie"), "Secure", "HttpOnly", "SameSite=Lax")
	expect.Contains(t, s.Must("account", "invite"), lab.PublicURL+"/join/")

	for range 5 {
		browser.SignIn("ada", "a wrong guess", "X-Forwarded-For", "192.0.2.1").Expect(http.StatusUnauthorized)
	}
	browser.SignIn("ada", lab.Password, "X-Forwarded-For", "192.0.2.1").Expect(http.StatusTooManyRequests)
	browser.SignIn("ada", lab.Password, "X-Forwarded-For", "192.0.2.2").Expect(http.StatusSeeOther)
}
