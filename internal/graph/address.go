package graph

import (
	"net/url"
	"slices"
	"strings"
)

// PlainAddress writes a link to a web page in the one way that it is stored: without a password,
// a fragment, a default port, or the parameters that only track who followed it.
func PlainAddress(written string) (string, bool) {
	if strings.HasPrefix(strings.ToLower(written), "www.") {
		written = "https://" + written
	}
	address, err := url.Parse(written)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", false
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	address.Host = strings.TrimSuffix(strings.ToLower(address.Host), defaultPort)
	address.User, address.Fragment, address.RawFragment, address.ForceQuery = nil, "", "", false
	address.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(address.RawQuery, "&"), isTracking), "&")
	if address.Path == "" {
		address.Path = "/"
	}
	return address.String(), true
}

func isTracking(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	return strings.HasPrefix(name, "utm_") || slices.Contains([]string{"fbclid", "gclid", "msclkid", "mc_cid", "mc_eid"}, name)
}
