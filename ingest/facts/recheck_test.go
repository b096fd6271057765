package facts

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/fetch/registry/registrytest"
	"stemma/segment"
)

// recheckAll runs the periodic job by hand, and gives the kinds of event that it logged.
func (r *rig) recheckAll() (logged []string) {
	r.Helper()
	before := len(r.events())
	for more := true; more; {
		var err error
		more, err = r.checker.recheck(r.Context())
		r.must(err)
	}
	for _, event := range r.events()[before:] {
		logged = append(logged, strings.TrimSpace(fmt.Sprint(event.Kind, " ", event.Value, " ", event.Reason)))
	}
	return logged
}

var retracted = registrytest.Fields{"updated-by": []registrytest.Fields{registrytest.Update("retraction", "10.5555/notice", 2024, 2, 6)}}

func TestARecheckTellsOnlyNews(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.services
		s.Register("10.5555/tides", "Tides", nil)
		s.Archive("https://example.org/tides", "20240506070809")
		r.unchecked("doi:10.5555/tides", segment.Facts{Title: "tides.pdf", URL: "https://example.org/tides"}, false)
		r.unchecked("doi:10.5555/sample", segment.Facts{URL: "https://example.org/sample"}, true)
		r.alike("the first check", r.recheckAll(), []string{"facts_checked crossref", "facts_checked wayback"})
		first := r.held("doi:10.5555/tides").FactsChecked

		r.pass(r.checker.Every - time.Hour)
		r.recheckAll()
		r.alike("requests before any is due", len(s.Crossref.Requests()), 1)

		r.pass(2 * time.Hour)
		r.alike("an unchanged answer", r.recheckAll(), []string{})
		r.alike("requests", []int{len(s.Crossref.Requests()), len(s.Wayback.Requests())}, []int{2, 1})
		r.alike("the check is dated", r.held("doi:10.5555/tides").FactsChecked > first, true)

		s.Register("10.5555/tides", "RETRACTED: Tides", retracted)
		r.pass(r.checker.Every)
		r.alike("a retraction", r.recheckAll(), []string{"facts_changed crossref title", "correction_noticed retraction doi:10.5555/notice"})

		s.Crossref.Fail(http.NotFound)
		r.pass(r.checker.Every)
		r.alike("a lost record", r.recheckAll(), []string{})
		r.alike("corrections", len(r.held("doi:10.5555/tides").Corrections), 1)

		s.Crossref.Fail(nil)
		s.Register("10.5555/tides", "Tides", nil)
		r.pass(r.checker.Every)
		r.alike("a lifted retraction", r.recheckAll(), []string{"facts_changed crossref title", "correction_lifted retraction doi:10.5555/notice"})
	})
}

func TestRechecksGoOldestFirstAndYield(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.services
		for n := range recheckBatch + 2 {
			s.Register(fmt.Sprint("10.5555/", n), "Work", nil)
			r.unchecked(fmt.Sprint("doi:10.5555/", n), segment.Facts{}, false)
		}
		asked := func() (paths []string) {
			for _, request := range s.Crossref.Requests() {
				paths = append(paths, request.URL.Path)
			}
			return paths
		}
		more, err := r.checker.recheck(r.Context())
		r.alike("one batch", []any{more, err, len(asked())}, []any{true, nil, recheckBatch})
		r.recheckAll()
		order := asked()

		r.pass(r.checker.Every)
		r.recheckAll()
		r.alike("the second round", asked(), slices.Concat(order, order))

		r.pass(r.checker.Every)
		_, err = r.checker.Intake.AddRef(r.Context(), "", "10.5555/wanted")
		r.must(err)
		more, err = r.checker.recheck(r.Context())
		r.alike("while a person waits", []any{more, err, len(asked())}, []any{true, nil, 2 * len(order)})
	})
}

func TestAFailedRecheckComesUpSoon(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.services
		s.Register("10.5555/article", "Tides", retracted)
		r.unchecked("arxiv:2401.00001", segment.Facts{JournalDOI: "10.5555/article"}, false)
		s.Crossref.Fail(arxivtest.Status(http.StatusInternalServerError, ""))
		r.recheckAll()
		r.recheckAll()
		r.alike("after a failure", []any{r.held("arxiv:2401.00001").CheckProblem, len(s.Crossref.Requests())}, []any{"Crossref had an error of its own (HTTP 500)", 1})

		s.Crossref.Fail(nil)
		r.pass(registryRetry)
		r.alike("an hour later", r.recheckAll(), []string{"correction_noticed retraction of doi:10.5555/article doi:10.5555/notice"})
		r.alike("the problem", r.held("arxiv:2401.00001").CheckProblem, "")
	})
}
