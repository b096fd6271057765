package fetch

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestRobotsRules(t *testing.T) {
	const closed = "User-agent: *\nDisallow: /papers/\n"
	for text, allowed := range map[string]bool{
		"": true, "<html><body>Not found</body></html>": true, "User-agent: *\nDisallow:\n": true, "Disallow: /\n": true,
		"User-agent: otherbot\nDisallow: /\n":         true,
		closed + "Allow: /papers/ferns\n":             true,
		closed + "\nUser-agent: Stemma\nAllow: /\n":   true,
		"User-agent: *\nDisallow: /*.pdf$\n":          false,
		"User-agent: STEMMA\nDisallow: / # all":       false,
		closed:                                        false,
		"\ufeff" + closed:                             false,
		strings.ReplaceAll(closed, "\n", "\r\n"):      false,
		strings.ReplaceAll(closed, "\n", "\r"):        false,
		"Allow: /\n" + closed + "Crawl-delay: soon\n": false,
	} {
		if parseRobots(text).Test("/papers/ferns.pdf") != allowed {
			t.Errorf("%q: want allowed to be %t", text, allowed)
		}
	}
}

func TestRobotsStatuses(t *testing.T) {
	const closed = "User-agent: *\nDisallow: /\n"
	for name, c := range map[string]struct {
		robots  http.HandlerFunc
		words   string
		passing bool
	}{
		"withheld":  {robots: arxivtest.Status(403, "")},
		"in a loop": {robots: leadsTo("/robots.txt")},
		"moved":     {robots: leadsTo("/rules"), words: "robots.txt"},
		"very long": {robots: says(closed + strings.Repeat("# and so on\n", maxRobots/10)), words: "robots.txt"},
		"broken":    {robots: arxivtest.Status(500, ""), words: "HTTP 500", passing: true},
		"cut off":   {robots: arxivtest.CutOff, words: "broke off", passing: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, routes{"/robots.txt": c.robots, "/rules": says(closed), "/a": says("A")})
			if web := newWeb(t, Terms{AllowPrivate: true}); c.words == "" {
				fetched(t, web, s.URL+"/a")
			} else {
				fails(t, web, s.URL+"/a", c.passing, c.words)
			}
		})
	}
}

func TestRobotsIsReadAgainWhenOld(t *testing.T) {
	s, web := newSite(t, nil), newWeb(t, Terms{AllowPrivate: true})
	fetched(t, web, s.URL+"/a")
	fetched(t, web, s.URL+"/b")
	web.config.Now = func() time.Time { return time.Now().Add(robotsLifetime) }
	fetched(t, web, s.URL+"/c")
	s.saw(t, "/robots.txt", "/a", "/b", "/robots.txt", "/c")
}

func TestCrawlDelayIsKeptWithinReason(t *testing.T) {
	web := newWeb(t, Terms{AllowPrivate: true})
	slow := newSite(t, routes{"/robots.txt": says("User-agent: *\nCrawl-delay: 0.2\n")})
	fetched(t, web, slow.URL+"/a")
	fetched(t, web, slow.URL+"/b")
	slow.keptPace(t, 1, 200*time.Millisecond)

	absurd := newSite(t, routes{"/robots.txt": says("User-agent: *\nCrawl-delay: 86400\n")})
	fetched(t, web, absurd.URL+"/a")
	state, err := web.config.Turns.State(t.Context(), absurd.Listener.Addr().String())
	if err != nil || state.Wait.Round(maxCrawlDelay) != maxCrawlDelay {
		t.Errorf("the next turn is in %v (%v)", state.Wait, err)
	}
}
