// Package registrytest is a stand-in for Crossref, DataCite and the Wayback Machine on loopback.
package registrytest

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Service is one stand-in. Each has an address of its own, so that one can fail while the others answer.
type Service struct {
	// URL is the base address.
	URL string

	mux      *http.ServeMux
	mu       sync.Mutex
	replies  map[string]any
	fault    http.HandlerFunc
	requests []*http.Request
}

// Services are the three stand-ins.
type Services struct{ Crossref, DataCite, Wayback *Service }

// Fields is a JSON object, written as the service writes it.
type Fields map[string]any

// New starts the services, which know nothing yet and end with the test.
func New(t testing.TB) Services {
	t.Helper()
	byDOI := func(r *http.Request) string { return strings.ToLower(r.PathValue("doi")) }
	byURL := func(r *http.Request) string { return r.URL.Query().Get("url") }
	s := Services{
		Crossref: start(t, "/works/{doi...}", byDOI, nil),
		DataCite: start(t, "/dois/{doi...}", byDOI, nil),
		Wayback:  start(t, "/wayback/available", byURL, Fields{"archived_snapshots": Fields{}}),
	}
	s.Crossref.serveSearch("/works", "message", func(all []any) Fields { return Fields{"message": Fields{"items": all}} })
	s.DataCite.serveSearch("/dois", "data", func(all []any) Fields { return Fields{"data": all} })
	return s
}

func start(t testing.TB, pattern string, subject func(*http.Request) string, unknown any) *Service {
	s := &Service{replies: map[string]any{}, mux: http.NewServeMux()}
	s.serve(pattern, func(r *http.Request) any {
		if reply := s.replies[subject(r)]; reply != nil {
			return reply
		}
		return unknown
	})
	server := httptest.NewServer(s.mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// serveSearch answers any search with every work, since the real services give hits for nearly any string.
func (s *Service) serveSearch(pattern, field string, list func([]any) Fields) {
	s.serve(pattern, func(*http.Request) any {
		all := []any{}
		for _, doi := range slices.Sorted(maps.Keys(s.replies)) {
			if reply, ok := s.replies[doi].(Fields); ok {
				all = append(all, reply[field])
			}
		}
		return list(all)
	})
}

func (s *Service) serve(pattern string, answer func(*http.Request) any) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r)
		fault, reply := s.fault, answer(r)
		s.mu.Unlock()
		switch {
		case fault != nil:
			fault(w, r)
		case reply == nil:
			http.Error(w, "Resource not found.", http.StatusNotFound)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply)
		}
	})
}

func (s *Service) set(subject string, reply any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replies[subject] = reply
}

// Fail hands every request to a handler, until it is called with nil.
func (s *Service) Fail(handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = handler
}

// Requests lists the requests received, in order.
func (s *Service) Requests() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Register gives Crossref a journal article, or replaces it. The fields add to and override those of a plain one.
func (s Services) Register(doi, title string, fields Fields) {
	work := Fields{
		"DOI": doi, "type": "journal-article", "title": []string{title},
		"author": []Fields{{"given": "Inés", "family": "Marsh"}}, "issued": Date(2021, 3, 4),
		"publisher": "Example Press", "container-title": []string{"Journal of Examples"},
	}
	maps.Copy(work, fields)
	s.Crossref.set(strings.ToLower(doi), Fields{"status": "ok", "message-type": "work", "message": work})
}

// Deposit gives DataCite a preprint, as Register gives Crossref an article.
func (s Services) Deposit(doi, title string, fields Fields) {
	work := Fields{
		"doi": doi, "types": Fields{"resourceTypeGeneral": "Preprint"}, "titles": []Fields{{"title": title}},
		"creators": []Fields{{"name": "Marsh, Inés"}}, "publicationYear": 2020, "publisher": "Example Repository",
	}
	maps.Copy(work, fields)
	s.DataCite.set(strings.ToLower(doi), Fields{"data": Fields{"id": doi, "type": "dois", "attributes": work}})
}

// Archive gives the Wayback Machine a copy of a page, taken at a time written 20060102150405.
func (s Services) Archive(address, timestamp string) {
	s.Wayback.set(address, Fields{"url": address, "archived_snapshots": Fields{"closest": Fields{
		"available": true, "status": "200", "timestamp": timestamp, "url": "http://web.archive.org/web/" + timestamp + "/" + address,
	}}})
}

// Date is a date of Crossref's.
func Date(parts ...int) Fields { return Fields{"date-parts": [][]int{parts}} }

// Update is a publisher's entry of updated-by or update-to.
func Update(updateType, doi string, date ...int) Fields {
	return Fields{"type": updateType, "DOI": doi, "source": "publisher", "updated": Date(date...)}
}

// Relation is Crossref's relation of one type to one DOI.
func Relation(relationType, doi string) Fields {
	return Fields{relationType: []Fields{{"id-type": "doi", "id": doi, "asserted-by": "subject"}}}
}
