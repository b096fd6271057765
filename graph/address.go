package graph

import (
	"net/url"
	"slices"
	"strings"

	"stemma/segment"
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

// PageName gives a plain address without what varies between links to one page.
func PageName(address string) string {
	_, place, _ := strings.Cut(address, "://")
	return SchemeURL + strings.TrimSuffix(strings.TrimPrefix(place, "www."), "/")
}

// PrivateAlias gives the stand-in for an alias that is an address with a query, or else "". Whoever knows the address
// finds the source by it. It holds the key of the address's Lookup, so that references find the source too.
func PrivateAlias(name string) string {
	address, isPage := strings.CutPrefix(name, SchemeURL)
	if !isPage || !strings.Contains(address, "?") {
		return ""
	}
	return SchemePrivate + string(KeyOf(LabelLookup, PageName(address)))
}

// PublicAddress gives what may be shown of an uploaded file's address, or "" if cutting it leaves only the site's home page.
func PublicAddress(address string) string {
	bare := segment.BareAddress(address)
	if bare != address && strings.Count(strings.TrimSuffix(bare, "/"), "/") <= len("//") {
		return ""
	}
	return bare
}

// PublicAliases lists the ids that may be shown. A private one is not, since a short secret could be guessed from it.
func (s *Source) PublicAliases() []string {
	return slices.DeleteFunc(slices.Clone(s.Aliases), func(name string) bool { return strings.HasPrefix(name, SchemePrivate) })
}
