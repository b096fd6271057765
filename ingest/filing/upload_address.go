package filing

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/segment"
	"stemma/segment/ident"
)

// PrivateAddresses are those that an uploaded file gives for itself, where they have a part that may be a secret.
type PrivateAddresses []string

// PrivateAddressesOf lists a text's own addresses that have such a part.
func PrivateAddressesOf(text *segment.Text) PrivateAddresses {
	return slices.DeleteFunc([]string{text.Facts.URL, text.SavedFrom}, func(address string) bool {
		_, isPaper := ident.ParseArxiv(address)
		return isPaper || segment.BareAddress(address) == address
	})
}

// conceal gives the text without the secrets, which a saved page repeats in the links to its own site.
func (private PrivateAddresses) conceal(text *segment.Text) *segment.Text {
	concealed := text.WithLinks(private.CutFrom)
	concealed.SavedFrom, concealed.FullTexts = "", nil
	for _, address := range text.FullTexts {
		if private.CutFrom(address) == address {
			concealed.FullTexts = append(concealed.FullTexts, address)
		}
	}
	concealed.Facts.Licence = private.CutFrom(text.Facts.Licence)
	if slices.Contains(private, text.Facts.URL) {
		concealed.Facts.URL = graph.PublicAddress(text.Facts.URL)
	}
	return concealed
}

// CutFrom takes out of a link what it repeats of the addresses' users, queries and fragments.
func (private PrivateAddresses) CutFrom(link string) string {
	for _, address := range private {
		own, ownErr := url.Parse(address)
		target, err := url.Parse(link)
		if ownErr != nil || err != nil || target.Host == "" {
			continue
		}
		before, secrets := target.String(), strings.Split(own.RawQuery, "&")
		if strings.EqualFold(target.Hostname(), own.Hostname()) {
			kept := slices.DeleteFunc(strings.Split(target.RawQuery, "&"), func(parameter string) bool { return slices.Contains(secrets, parameter) })
			target.User, target.RawQuery = nil, strings.Join(kept, "&")
			if target.Fragment == own.Fragment {
				target.Fragment = ""
			}
		}
		// A link to a sign-in or to a sharing service carries the whole address as a value.
		if query, _ := url.QueryUnescape(target.RawQuery); own.RawQuery != "" && strings.Contains(query, "?"+own.RawQuery) {
			target.RawQuery = ""
		}
		if target.String() != before {
			link = target.String()
		}
	}
	return link
}

// addressHints gives the aliases by which a page's own address, and the one that it was fetched from, find or name a source.
// An upload's address with a query does so only as a private alias, unless someone has made it public by adding it as a link.
func (f *Filer) addressHints(ctx context.Context, own, from string) (hints []string, err error) {
	for _, name := range pageAddresses(own, from) {
		private := graph.PrivateAlias(name)
		if private == "" {
			hints = append(hints, name)
			continue
		}
		alias, err := f.Graph.FindAlias(ctx, name)
		if err == nil {
			hints = append(hints, alias.Name)
		} else if !errors.Is(err, graph.ErrNotFound) {
			return nil, err
		}
		if from != "" {
			hints = append(hints, name)
		} else if alias == nil {
			hints = append(hints, private)
		}
	}
	return hints, nil
}
