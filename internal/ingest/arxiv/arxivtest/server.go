// Package arxivtest is a stand-in for arXiv on loopback, with its bad days.
package arxivtest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stemma/internal/segment/ident"
)

// Server serves the HTML and the API entries of the papers that were added to it.
type Server struct {
	// URL is the base address.
	URL string

	mu       sync.Mutex
	papers   []Paper
	faults   []fault
	requests []Request
}

// Request is one that the server received.
type Request struct {
	At time.Time
	// Target is the path and the query.
	Target    string
	UserAgent string
}

type fault struct {
	prefix  string
	left    int
	handler http.HandlerFunc
}

// New starts a server, which ends with the test.
func New(t testing.TB, papers ...Paper) *Server {
	t.Helper()
	s := &Server{papers: papers}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Add announces papers, or new versions of them.
func (s *Server) Add(papers ...Paper) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.papers = append(s.papers, papers...)
}

// Always is a number of times that never runs out.
const Always = -1

// Fail hands the next requests whose path starts with prefix to a handler, so many times.
func (s *Server) Fail(prefix string, times int, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, fault{prefix, times, handler})
}

// Recover ends all failing.
func (s *Server) Recover() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = nil
}

// Requests lists the requests whose path starts with prefix, in order.
func (s *Server) Requests(prefix string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return !strings.HasPrefix(r.Target, prefix) })
}

// CheckPace fails the test if two requests came less than interval apart.
func (s *Server) CheckPace(t testing.TB, interval time.Duration) {
	t.Helper()
	requests := s.Requests("/")
	for i := 1; i < len(requests); i++ {
		if gap := requests[i].At.Sub(requests[i-1].At); gap < interval {
			t.Errorf("%s came %v after %s, want at least %v", requests[i].Target, gap, requests[i-1].Target, interval)
		}
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if handler := s.receive(r); handler != nil {
		handler(w, r)
	} else if id, ok := strings.CutPrefix(r.URL.Path, "/html/"); ok {
		s.servePage(w, id)
	} else if r.URL.Path == "/api/query" {
		s.serveFeed(w, r)
	} else {
		http.NotFound(w, r)
	}
}

// receive notes a request, and gives the fault that is due, if any.
func (s *Server) receive(r *http.Request) http.HandlerFunc {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, Request{At: time.Now(), Target: r.URL.RequestURI(), UserAgent: r.UserAgent()})
	for i := range s.faults {
		if due := &s.faults[i]; due.left != 0 && strings.HasPrefix(r.URL.Path, due.prefix) {
			due.left--
			return due.handler
		}
	}
	return nil
}

func (s *Server) servePage(w http.ResponseWriter, id string) {
	paper, ok := s.find(id)
	if !ok || paper.NoHTML {
		http.Error(w, "No HTML for this paper.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(paper.Page())
}

// find gives the version that id names, or the latest.
func (s *Server) find(id string) (found Paper, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted, _ := ident.ParseArxiv(id)
	for _, paper := range s.papers {
		if paper.ID == wanted.ID && (paper.Version == wanted.Version || wanted.Version == 0 && paper.Version > found.Version) {
			found, ok = paper, true
		}
	}
	return found, ok
}
