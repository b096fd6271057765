package fetch

import (
	"errors"
	"net/http"
	"net/url"
	"testing"

	"code.dny.dev/ssrf"
)

// The rule is only asked: nothing is dialled.
func TestAddressRule(t *testing.T) {
	for address, allowed := range map[string]bool{
		"151.101.3.42:443": true, "151.101.3.42:8080": true, "[2a04:4e42::810]:443": true,
		"127.0.0.1:80": false, "127.9.9.9:8080": false, "0.0.0.0:80": false, "[::1]:80": false, "[::]:80": false,
		"10.1.2.3:80": false, "172.16.0.1:443": false, "192.168.1.1:80": false, "100.64.0.1:80": false, "[fd00::1]:80": false,
		"169.254.1.1:80": false, "[fe80::1%eth0]:80": false, "224.0.0.1:80": false,
		"[::ffff:127.0.0.1]:80": false, "[::ffff:10.0.0.1]:80": false, "[64:ff9b::a00:1]:80": false,
	} {
		if err := addressRule().Safe("tcp4", address, nil); allowed && err != nil || !allowed && !errors.Is(err, ssrf.ErrProhibitedIP) {
			t.Errorf("%s gives %v; allowed is %t", address, err, allowed)
		}
	}
}

func TestNoProxyStandsBetweenTheRuleAndASite(t *testing.T) {
	if NewWeb(Config{}, Terms{}).toSites.Transport.(*http.Transport).Proxy != nil {
		t.Error("the rule would see the proxy's address, and not the site's")
	}
}

func TestLinksHaveOneSpelling(t *testing.T) {
	for link, want := range map[string]string{
		"HTTPS://Example.ORG.:443/A%2Fb?q=a b#top": "https://example.org/A%2Fb?q=a%20b",
		"http://ada:secret@example.org:080/":       "http://example.org/",
		"http://example.org:443":                   "http://example.org:443",
		"https://BÜCHER.example/":                  "https://xn--bcher-kva.example/",
		"https://My_Blog.example/":                 "https://my_blog.example/",
		"http://[2001:DB8::1]:80/":                 "http://[2001:db8::1]/",
		"file:///notes.txt":                        "",
		"ftp://example.org/":                       "",
		"http:///path":                             "",
		"http://exa mple.org/":                     "",
	} {
		if got, err := parseLink(link); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s gives %v and %v, want %q", link, got, err, want)
		}
	}
}

func TestOnlyWhatLiesBelowAServiceIsExempt(t *testing.T) {
	base := &url.URL{Scheme: "http", Host: "resolver.example:81", Path: "/doi"}
	for address, want := range map[string]bool{
		"http://resolver.example:81/doi/10.1/a": true, "http://RESOLVER.example:81/doi": true,
		"http://resolver.example:81/doings": false, "http://resolver.example:81/doi/../other": false,
		"http://resolver.example:81/doi/%2e%2e/other": false, "http://resolver.example/doi/a": false, "https://resolver.example:81/doi/a": false,
	} {
		if link, err := parseLink(address); err != nil || isUnder(link, base) != want {
			t.Errorf("%s: want %t (%v)", address, want, err)
		}
	}
}
