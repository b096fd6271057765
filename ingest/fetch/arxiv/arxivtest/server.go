// Package arxivtest is a stand-in for arXiv on loopback, with its bad days.
package arxivtest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"stemma/segment/ident"
)

// Server serves the HTML, the PDF and the API entries of the papers that were added to it.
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
	// IfNoneMatch is the ETag that a conditional request named.
	IfNoneMatch string
}

type fault struct {
	prefix  string
	left    int
	handler http.HandlerFunc
}

// New starts a server, which ends with the test.
func New(t testing.TB, papers ...Paper) *Server {
	t.Helper()
	s := &Server{papers: slices.Clone(papers)}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Add announces papers, or new versions of them. A version that is there already is replaced.
func (s *Server) Add(papers ...Paper) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, paper := range papers {
		s.papers = append(slices.DeleteFunc(s.papers, func(p Paper) bool { return p.VersionedID() == paper.VersionedID() }), paper)
	}
}

// Always is a number of times that never runs out.
const Always = -1

// Fail hands the next requests whose path starts with prefix to a handler, so many times.
func (s *Server) Fail(prefix string, times int, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, fault{prefix, times, handler})
}

// FailEvery hands each nth request whose path starts with prefix to the next of the handlers, in a round.
func (s *Server) FailEvery(prefix string, nth int, handlers ...http.HandlerFunc) {
	var seen atomic.Int64
	s.Fail(prefix, Always, func(w http.ResponseWriter, r *http.Request) {
		if n := int(seen.Add(1)); n%nth == 0 {
			handlers[(n/nth-1)%len(handlers)](w, r)
		} else {
			s.answer(w, r)
		}
	})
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
	} else {
		s.answer(w, r)
	}
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	if id, ok := strings.CutPrefix(r.URL.Path, "/html/"); ok {
		s.servePage(w, r, id)
	} else if id, ok := strings.CutPrefix(r.URL.Path, "/pdf/"); ok {
		s.servePDF(w, r, strings.TrimSuffix(id, ".pdf"))
	} else if id, ok := strings.CutPrefix(r.URL.Path, "/abs/"); ok {
		s.serveAbstract(w, r, id)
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
	s.requests = append(s.requests, Request{At: time.Now(), Target: r.URL.RequestURI(), UserAgent: r.UserAgent(), IfNoneMatch: r.Header.Get("If-None-Match")})
	for i := range s.faults {
		if due := &s.faults[i]; due.left != 0 && strings.HasPrefix(r.URL.Path, due.prefix) {
			due.left--
			return due.handler
		}
	}
	return nil
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request, id string) {
	paper, ok := s.find(id)
	if !ok || paper.NoHTML || paper.Withdrawn {
		http.Error(w, "No HTML for this paper.", http.StatusNotFound)
		return
	}
	serveCopy(w, r, "text/html; charset=utf-8", paper.Page())
}

func (s *Server) servePDF(w http.ResponseWriter, r *http.Request, id string) {
	paper, ok := s.find(id)
	if !ok || paper.PDF == nil || paper.Withdrawn {
		http.Error(w, "No PDF for this paper.", http.StatusNotFound)
		return
	}
	serveCopy(w, r, "application/pdf", paper.PDF)
}

func (s *Server) serveAbstract(w http.ResponseWriter, r *http.Request, id string) {
	paper, ok := s.find(id)
	if !ok {
		http.NotFound(w, r)
		return
	}
	serveCopy(w, r, "text/html; charset=utf-8", paper.abstractPage())
}

// serveCopy sends an ETag, and answers 304 to a request that names it.
func serveCopy(w http.ResponseWriter, r *http.Request, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(body)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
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
