package fetch

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

// site is a loopback server that notes what it is asked.
type site struct {
	*httptest.Server
	mutex sync.Mutex
	paths []string
	times []time.Time
}

type routes map[string]http.HandlerFunc

func newSite(t *testing.T, handlers routes) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		s.paths, s.times = append(s.paths, r.URL.Path), append(s.times, time.Now())
		s.mutex.Unlock()
		if handler := handlers[r.URL.Path]; handler != nil {
			handler(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) saw(t *testing.T, paths ...string) {
	t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Equal(s.paths, paths) {
		t.Errorf("the site was asked for %q, want %q", s.paths, paths)
	}
}

// keptPace checks the gaps between requests, from the one with the given index on.
func (s *site) keptPace(t *testing.T, from int, least time.Duration) {
	t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i := from + 1; i < len(s.times); i++ {
		if gap := s.times[i].Sub(s.times[i-1]); gap < least {
			t.Errorf("request %d came %v after the one before, want %v at least", i, gap, least)
		}
	}
}

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func leadsTo(address string) http.HandlerFunc {
	return http.RedirectHandler(address, http.StatusFound).ServeHTTP
}

func newWeb(t *testing.T, terms Terms) *Web {
	terms.Interval = interval
	return NewWeb(Config{Turns: openTurns(t), Contact: "ada@example.org", Now: time.Now}, terms)
}

func fetched(t *testing.T, web *Web, address string) Reply {
	t.Helper()
	reply, err := web.GetIfChanged(t.Context(), address, limit, Validators{})
	if err != nil {
		t.Errorf("%s: %v", address, err)
	}
	return reply
}

func fails(t *testing.T, web *Web, address string, passing bool, words string) {
	t.Helper()
	_, err := web.GetIfChanged(t.Context(), address, limit, Validators{})
	if failure, ok := errors.AsType[*Failure](err); !ok || failure.Passing != passing || !strings.Contains(failure.Problem, words) {
		t.Errorf("%s gives %#v, want %q with passing %t", address, err, words, passing)
	}
}

func TestLoopbackIsRefusedUnlessAllowed(t *testing.T) {
	local := newSite(t, routes{"/a": says("A")})
	resolver := newSite(t, routes{"/doi/10.1/a": leadsTo(local.URL + "/a"), "/other": says("B")})
	// A client that the caller passes in knows no rule.
	web := NewWeb(Config{Turns: openTurns(t), HTTP: &http.Client{}, Now: time.Now}, Terms{Interval: interval, Services: []string{resolver.URL + "/doi"}})
	byName := strings.Replace(local.URL, "127.0.0.1", "localhost", 1)
	for _, address := range []string{local.URL + "/a", byName + "/a", resolver.URL + "/doi/10.1/a", resolver.URL + "/other"} {
		fails(t, web, address, false, "--allow-private")
	}
	local.saw(t)
	resolver.saw(t, "/doi/10.1/a")
}

func TestEachHopKeepsItsOwnHostsRules(t *testing.T) {
	publisher := newSite(t, routes{"/robots.txt": says("User-agent: *\nDisallow: /closed"), "/moved": leadsTo("/open"), "/open": says("Ferns")})
	short := newSite(t, routes{"/1": leadsTo(publisher.URL + "/moved"), "/2": leadsTo(publisher.URL + "/closed/2")})
	web := newWeb(t, Terms{AllowPrivate: true})
	if reply := fetched(t, web, short.URL+"/1"); reply.URL != publisher.URL+"/open" || string(reply.Body) != "Ferns" || reply.MediaType != "text/plain; charset=utf-8" {
		t.Errorf("got %+v", reply)
	}
	fails(t, web, short.URL+"/2", false, "robots.txt")
	short.saw(t, "/robots.txt", "/1", "/2")
	publisher.saw(t, "/robots.txt", "/moved", "/open")
	publisher.keptPace(t, 0, interval)
}

func TestAClaimedHostIsSentNothing(t *testing.T) {
	claimed := newSite(t, nil)
	short := newSite(t, routes{"/robots.txt": leadsTo(claimed.URL), "/1": leadsTo(claimed.URL + "/abs/1")})
	web := newWeb(t, Terms{AllowPrivate: true, Elsewhere: func(link *url.URL) bool { return "http://"+link.Host == claimed.URL }})
	for _, address := range []string{short.URL + "/1", claimed.URL + "/abs/1"} {
		_, err := web.GetIfChanged(t.Context(), address, limit, Validators{})
		if elsewhere, ok := errors.AsType[*Elsewhere](err); !ok || elsewhere.URL != claimed.URL+"/abs/1" {
			t.Errorf("%s gives %#v", address, err)
		}
	}
	claimed.saw(t)
}

func TestOneBadPageDoesNotShutOutItsSite(t *testing.T) {
	s := newSite(t, routes{
		"/401": arxivtest.Status(401, ""), "/403": arxivtest.Status(403, "3600"), "/nowhere": arxivtest.Status(302, ""),
		"/loop": leadsTo("/loop"), "/file": leadsTo("file:///notes.txt"), "/large": says(strings.Repeat("x", limit+1)),
	})
	web := newWeb(t, Terms{AllowPrivate: true})
	for path, words := range map[string]string{
		"/401": "upload the file", "/403": "upload the file", "/nowhere": "without saying where",
		"/loop": "more than 10 times", "/file": "not the http or https address", "/large": "limit of 1 MB",
	} {
		fails(t, web, s.URL+path, false, words)
		if reply := fetched(t, web, s.URL+"/missing"); reply.Status != http.StatusNotFound {
			t.Errorf("after %s the status is %d", path, reply.Status)
		}
	}
}

func TestASiteThatAsksForAPauseGetsOne(t *testing.T) {
	s := newSite(t, routes{"/a": arxivtest.Status(429, "600")})
	web := newWeb(t, Terms{AllowPrivate: true})
	fails(t, web, s.URL+"/a", true, "slow down")
	_, err := web.GetIfChanged(t.Context(), s.URL+"/b", limit, Validators{})
	if busy, ok := errors.AsType[*Busy](err); !ok || busy.Wait.Round(time.Minute) != 10*time.Minute {
		t.Errorf("got %#v", err)
	}
	s.saw(t, "/robots.txt", "/a")
}

func TestAnUntrustedCertificateIsFinal(t *testing.T) {
	server := httptest.NewTLSServer(says("A"))
	defer server.Close()
	fails(t, newWeb(t, Terms{AllowPrivate: true}), server.URL, false, "certificate")
}

func TestRequestsNameStemmaAndCarryNoPassword(t *testing.T) {
	s := newSite(t, routes{"/a": func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.UserAgent(), r.Header.Get("Authorization"))
	}})
	reply := fetched(t, newWeb(t, Terms{AllowPrivate: true}), strings.Replace(s.URL, "//", "//ada:secret@", 1)+"/a")
	if string(reply.Body) != "Stemma (a claim-and-evidence graph; ada@example.org)" || reply.URL != s.URL+"/a" {
		t.Errorf("%s saw %s", reply.URL, reply.Body)
	}
}

func TestCookiesLastForOneFetch(t *testing.T) {
	s := newSite(t, routes{"/a": func(w http.ResponseWriter, r *http.Request) {
		if len(r.Cookies()) == 0 {
			w.Header().Set("Set-Cookie", "seen=1")
			leadsTo("/a")(w, r)
		}
	}})
	web := newWeb(t, Terms{AllowPrivate: true})
	fetched(t, web, s.URL+"/a")
	fetched(t, web, s.URL+"/a")
	s.saw(t, "/robots.txt", "/a", "/a", "/a", "/a")
}

func TestAnUnchangedPageIsNotSentAgain(t *testing.T) {
	s := newSite(t, routes{"/a": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"one"`)
		http.ServeContent(w, r, "a.txt", time.Unix(1e9, 0), strings.NewReader("Ferns"))
	}})
	web := newWeb(t, Terms{AllowPrivate: true})
	first := fetched(t, web, s.URL+"/a")
	for since, want := range map[Validators]int{{ETag: first.ETag}: 304, {LastModified: first.LastModified}: 304, {ETag: `"old"`}: 200} {
		reply, err := web.GetIfChanged(t.Context(), s.URL+"/a", limit, since)
		if err != nil || reply.Status != want || reply.ETag != `"one"` || (len(reply.Body) == 0) != (want == 304) {
			t.Errorf("since %v: %+v, %v", since, reply, err)
		}
	}
}
