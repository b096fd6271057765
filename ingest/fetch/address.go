package fetch

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	"code.dny.dev/ssrf"
	"golang.org/x/net/idna"
)

// addressRule refuses every address that is not on the public internet.
func addressRule() *ssrf.Guardian { return ssrf.New(ssrf.WithAnyPort()) }

// guarded checks each address as it is dialled, when the name can no longer turn out to mean another.
// It uses no proxy: the rule would see only the proxy's address, and the proxy would look the name up anew.
func guarded() http.Client {
	return http.Client{Transport: newTransport(&net.Dialer{Timeout: dialTimeout, Control: addressRule().Safe})}
}

// normalise gives each host one spelling, and so one turn, and drops the password and fragment that a link may carry.
func normalise(link *url.URL) (*url.URL, error) {
	defaultPort, ok := map[string]string{"http": "80", "https": "443"}[link.Scheme]
	name := strings.ToLower(link.Hostname())
	// Browsers take names that the standard forbids, such as those with an underscore.
	if ascii, err := idna.Lookup.ToASCII(name); err == nil {
		name = ascii
	}
	if name = strings.TrimSuffix(name, "."); !ok || name == "" {
		return nil, &Failure{Problem: fmt.Sprintf("%q is not the http or https address of a site", link.Redacted())}
	}
	port := strings.TrimLeft(link.Port(), "0")
	if port == defaultPort {
		port = ""
	}
	return &url.URL{
		Scheme: link.Scheme, Host: strings.TrimSuffix(net.JoinHostPort(name, port), ":"),
		Path: link.Path, RawPath: link.RawPath, RawQuery: strings.ReplaceAll(link.RawQuery, " ", "%20"),
	}, nil
}

func parseLink(address string) (*url.URL, error) {
	link, err := url.Parse(address)
	if err != nil {
		// The error would repeat the address, password and all.
		return nil, &Failure{Problem: "the link is not a valid address"}
	}
	return normalise(link)
}

// isUnder reports whether a link lies at or below a base address. Both are normalised.
func isUnder(link, base *url.URL) bool {
	folder := strings.TrimSuffix(base.Path, "/") + "/"
	return link.Scheme == base.Scheme && link.Host == base.Host && strings.HasPrefix(path.Clean("/"+link.Path)+"/", folder)
}

// HostOf gives an address's host in one spelling, or "".
func HostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
}
