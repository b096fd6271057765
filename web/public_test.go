package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"stemma/cmd/testenv"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/texts"
	"stemma/web/api"
	"stemma/web/ui"
)

// readingAddresses fills every GET route in with each id that fits, and with queries that lead to the paper's body.
func readingAddresses(t *testing.T, ids map[string][]string, passage string) (addresses []string) {
	queries := []string{"", "?" + url.Values{
		"q": {"draughts"}, "wording": {"weekly watering"}, "exact": {"forty pots held"}, "passage": {passage}, "end": {"40"}, "view": {"marked"},
	}.Encode()}
	for _, route := range lab.MountedRoutes() {
		if route.Method != http.MethodGet || strings.HasPrefix(route.Path, ui.AssetPrefix) {
			continue
		}
		paths := []string{route.Path}
		if before, after, ok := strings.Cut(route.Path, "/:id"); ok {
			paths = nil
			for _, id := range ids[path.Base(before)] {
				paths = append(paths, before+"/"+id+after)
			}
		}
		if len(paths) == 0 || strings.Contains(paths[0], "/:") {
			t.Errorf("workOn makes nothing for %s to show", route.Path)
		}
		for _, filled := range paths {
			for _, query := range queries {
				addresses = append(addresses, filled+query)
			}
		}
	}
	return addresses
}

func TestVisitorsSeeOnlyOpenlyLicensedSourcesWhole(t *testing.T) {
	testenv.Long(t, "asks every route")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.WithModel(lab.ReadsFerns)
		s := l.Serve("--public-url", "http://stemma.example.org")
		id, ada, visitor := l.AddPaper(samples.LicensedPaper()), s.Admin(), s.Visitor()
		source := "/sources/" + id
		passages := lab.Get[texts.Text](ada, source+"/text").Passages
		addresses := readingAddresses(t, lab.WorkOn(ada, s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), id, l.AddPaper(arxivtest.Invent("2403.00009"))), passages[len(passages)-1].ID)
		searched := func(u *lab.User) string {
			// A finished submission waits for the index.
			l.Must("add", id)
			return fmt.Sprint(beyondQuotesAt(u, []string{"/search?q=draughts&kind=passage", api.Prefix + "/search?q=forty"}))
		}

		expect.Equal(t, "what search gives away", searched(visitor), "[]")
		expect.Equal(t, "what a suggestion gives away", len(beyondQuotesAt(visitor, []string{"/search?q=quilwort", "/search?q=zygota"})), 0)
		expect.Equal(t, "what a steward is offered", len(beyondQuotesAt(ada, []string{"/search?q=quilwort", "/search?q=zygota"})), 2)
		expect.Equal(t, "what is counted of hidden words", visitor.Open("/search?counts=all&q=zygote").Says(".filters"), "")
		expect.Equal(t, "what any route gives away", strings.Join(beyondQuotesAt(visitor, addresses), "\n"), "")
		visitor.Open(source).Shows("main", "shade increases the growth of ferns", "weekly watering reduces leaf loss", "forty pots")
		visitor.Refused(http.StatusUnauthorized, http.MethodGet, source+"/copy", nil)

		whole := []string{source, source + "/copy", api.Prefix + source + "/text", api.Prefix + source + "/copy", api.Prefix + source + "/instances"}
		reader := s.Invite(ada, "rey", "Rey Holt", graph.RoleReader, false)
		expect.Equal(t, "what a reader gets whole", fmt.Sprint(beyondQuotesAt(reader, whole)), fmt.Sprint(whole))
		lab.Send[any](ada, http.MethodPut, source+"/facts/licence", lab.Fields{"value": "CC BY 4.0"})
		expect.Equal(t, "what a visitor gets of an open source", fmt.Sprint(beyondQuotesAt(visitor, whole)), fmt.Sprint(whole))
		expect.Equal(t, "what search finds of an open source", searched(visitor), searched(reader))
		visitor.Open("/search?q=quillwort").Shows("main", "xylem samples")
	})
}
