package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/web/api"
	"stemma/web/ui"
)

// mostTrips includes the two that find who is signed in.
const mostTrips = 12

// unbounded names the pages that may take more, and says why.
var unbounded = map[string]string{
	"/sources/:id/removal": "it rehearses the removal, which follows the source's words through every kind of record",
}

// TestNoPageTakesMoreThanTwelveRoundTrips takes its pages from the router, so a new one is counted without being listed.
// The second library has more of everything than there are trips, so a page that reads its items one by one fails.
func TestNoPageTakesMoreThanTwelveRoundTrips(t *testing.T) {
	testenv.Long(t, "opens every page")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		b := newBusyLibrary(l)
		for _, citers := range []int{2, mostTrips + 2} {
			b.growTo(citers)
			for _, route := range pageRoutes() {
				worst, address := b.worstOf(route)
				t.Logf("%2d citers: %2d trips for %s", citers, len(worst), route)
				if over := len(worst) > mostTrips; over && unbounded[route] == "" {
					t.Errorf("with %d citers, %s takes %d round trips:\n%s", citers, address, len(worst), worst)
				} else if !over && unbounded[route] != "" {
					t.Errorf("%s takes %d round trips, and needs no exception", route, len(worst))
				}
			}
		}
	})
}

// Just after a write a page cannot use the stored alarms. A steward's page of a claim also has the index take in that write, to find similar claims.
func TestAPageJustAfterAWriteDoesNotFollowAChainLinkByLink(t *testing.T) {
	testenv.Long(t, "builds a busy library")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		b := newBusyLibrary(l)
		b.growTo(mostTrips + 2)
		for _, kind := range []string{"sources", "claims"} {
			for i, id := range b.ids[kind] {
				for who, most := range map[string]int{"a visitor": mostTrips, "a steward": 16} {
					b.post(b.bo, lab.SourceAt(b.other)+"/requests", lab.Fields{"brief": fmt.Sprint("Look at ", kind, i, " for ", who)})
					trace, status := b.open(who, "/"+kind+"/"+url.PathEscape(id), false)
					if t.Logf("%2d trips for %s and %s", len(trace), id, who); len(trace) > most || status != http.StatusOK {
						t.Errorf("the page of %s gives %s a %d, in %d round trips:\n%s", id, who, status, len(trace), trace)
					}
				}
			}
		}
	})
}

func pageRoutes() (paths []string) {
	for _, route := range lab.MountedRoutes() {
		if route.Method == http.MethodGet && !strings.HasPrefix(route.Path, api.Prefix) && !strings.HasPrefix(route.Path, ui.AssetPrefix) {
			paths = append(paths, route.Path)
		}
	}
	slices.Sort(paths)
	return paths
}

// worstOf opens a route with each id and query that fits it, as each user, and gives the longest trace.
func (b *busyLibrary) worstOf(route string) (worst testenv.Trace, worstAt string) {
	paths := []string{route}
	if before, after, ok := strings.Cut(route, "/:id"); ok {
		paths = nil
		for _, id := range b.ids[path.Base(before)] {
			paths = append(paths, before+"/"+url.PathEscape(id)+after)
		}
	}
	var shown bool
	for _, filled := range paths {
		for _, query := range append([]string{""}, b.queries()[route]...) {
			for _, who := range []string{"a visitor", "a steward", "an admin"} {
				address := strings.TrimSuffix(filled+"?"+query, "?")
				// A question that is put streams its answer, and reads for as long as it judges. A preview gets the page around it.
				trace, status := b.open(who, address, route == api.AskPath || route == "/claims/:id/others")
				expect.Equal(b.T, "a server error at "+address, status >= http.StatusInternalServerError, false)
				if shown = shown || status == http.StatusOK; len(trace) > len(worst) {
					worst, worstAt = trace, fmt.Sprint(address, " for ", who)
				}
			}
		}
	}
	if !shown {
		b.T.Errorf("the library has nothing for %s to show", route)
	}
	return worst, worstAt
}

func (b *busyLibrary) open(who, address string, asPreview bool) (trace testenv.Trace, status int) {
	var headers []string
	if asPreview {
		headers = []string{"Sec-Purpose", "prefetch"}
	}
	trace = b.Trips.During(func() { status = b.users[who].Request(http.MethodGet, address, nil, headers...).Status })
	return trace, status
}

// queries are those that make a page read something else.
func (b *busyLibrary) queries() map[string][]string {
	source := "source=" + b.source
	return map[string][]string{
		"/":                         {"collection=Plants"},
		"/activity":                 {"by=people"},
		"/ask":                      {"collection=Plants&q=Does+shade+help"},
		"/claims":                   {"collection=Plants", source, "sort=contested&status=unassessed&steward=bo&collection=Plants&" + source},
		"/disagreements":            {"collection=Plants"},
		"/disputes/new":             b.disputable,
		"/queue":                    {"show=everything", "collection=Plants", source, "show=everything&kind=another_look&collection=Plants&" + source},
		"/search":                   {"q=watering", "q=watering&collection=Plants", "q=season&collection=Plants&" + source},
		"/sources":                  {"collection=Plants"},
		"/sources/:id":              {"view=marked", "downstream=all"},
		"/sources/:id/attributions": {"direction=out"},
		"/sources/:id/citations":    {"direction=in"},
		"/sources/:id/difference":   {"from_source=" + b.other},
		"/sources/:id/links":        {"direction=in"},
	}
}
