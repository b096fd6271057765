package ingest

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stemma/graph"
	"stemma/ingest/facts"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/fetch/registry/registrytest"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
	"stemma/segment"
)

type registryFields = registrytest.Fields

// withRegistries gives the rig stand-ins for the registries and the archive.
func (r *rig) withRegistries() registrytest.Services {
	s := registrytest.New(r.T)
	r.CrossrefURL, r.DataCiteURL, r.WaybackURL = s.Crossref.URL, s.DataCite.URL, s.Wayback.URL
	return s
}

// withCalendar gives the graph a clock that the returned function moves on.
func (r *rig) withCalendar() (pass func(time.Duration)) {
	var ahead atomic.Int64
	r.Graph = graph.New(r.Graph.Store(), func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) })
	return func(d time.Duration) { ahead.Add(int64(d)) }
}

// unchecked stores a source as the offline addition of a bibliography leaves it.
func (r *rig) unchecked(id string, facts segment.Facts, sample bool) {
	r.Helper()
	r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
		source := &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}, Sample: sample}
		source.Say(graph.Statement{Origin: graph.FromBibliography, At: tx.Now, Facts: graph.WithOwnID(facts, id)})
		tx.Put(source.AddAlias(id))
		filing.Store(tx, source)
		return nil
	}))
}

func (r *rig) held(id string) *graph.Source {
	r.Helper()
	source, err := r.Graph.FindSource(r.Context(), id)
	r.must(err)
	return source
}

// recheckAll runs the periodic job by hand, and gives the kinds of event that it logged.
func (r *rig) recheckAll(p *Pipeline) (logged []string) {
	r.Helper()
	before := len(r.events())
	for more := true; more; {
		var err error
		more, err = p.stages.checker.Recheck(r.Context())
		r.must(err)
	}
	for _, event := range r.events()[before:] {
		logged = append(logged, strings.TrimSpace(fmt.Sprint(event.Kind, " ", event.Value, " ", event.Reason)))
	}
	return logged
}

func (r *rig) alike(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

var retracted = registryFields{"updated-by": []registryFields{registrytest.Update("retraction", "10.5555/notice", 2024, 2, 6)}}

func TestARecheckTellsOnlyNews(t *testing.T) {
	eachRig(t, func(r *rig) {
		s, pass := r.withRegistries(), r.withCalendar()
		s.Register("10.5555/tides", "Tides", nil)
		s.Archive("https://example.org/tides", "20240506070809")
		r.unchecked("doi:10.5555/tides", segment.Facts{Title: "tides.pdf", URL: "https://example.org/tides"}, false)
		r.unchecked("doi:10.5555/sample", segment.Facts{URL: "https://example.org/sample"}, true)
		p := r.open()
		r.alike("the first check", r.recheckAll(p), []string{"facts_checked crossref", "facts_checked wayback"})
		first := r.held("doi:10.5555/tides").FactsChecked

		pass(defaultCheckEvery - time.Hour)
		r.recheckAll(p)
		r.alike("requests before any is due", len(s.Crossref.Requests()), 1)

		pass(2 * time.Hour)
		r.alike("an unchanged answer", r.recheckAll(p), []string{})
		r.alike("requests", []int{len(s.Crossref.Requests()), len(s.Wayback.Requests())}, []int{2, 1})
		r.alike("the check is dated", r.held("doi:10.5555/tides").FactsChecked > first, true)

		s.Register("10.5555/tides", "RETRACTED: Tides", retracted)
		pass(defaultCheckEvery)
		r.alike("a retraction", r.recheckAll(p), []string{"facts_changed crossref title", "correction_noticed retraction doi:10.5555/notice"})

		s.Crossref.Fail(http.NotFound)
		pass(defaultCheckEvery)
		r.alike("a lost record", r.recheckAll(p), []string{})
		r.alike("corrections", len(r.held("doi:10.5555/tides").Corrections), 1)

		s.Crossref.Fail(nil)
		s.Register("10.5555/tides", "Tides", nil)
		pass(defaultCheckEvery)
		r.alike("a lifted retraction", r.recheckAll(p), []string{"facts_changed crossref title", "correction_lifted retraction doi:10.5555/notice"})
	})
}

func TestRechecksGoOldestFirstAndYield(t *testing.T) {
	eachRig(t, func(r *rig) {
		s, pass := r.withRegistries(), r.withCalendar()
		for n := range facts.RecheckBatch + 2 {
			s.Register(fmt.Sprint("10.5555/", n), "Work", nil)
			r.unchecked(fmt.Sprint("doi:10.5555/", n), segment.Facts{}, false)
		}
		asked := func() (paths []string) {
			for _, request := range s.Crossref.Requests() {
				paths = append(paths, request.URL.Path)
			}
			return paths
		}
		p := r.open()
		more, err := p.stages.checker.Recheck(r.Context())
		r.alike("one batch", []any{more, err, len(asked())}, []any{true, nil, facts.RecheckBatch})
		r.recheckAll(p)
		order := asked()

		pass(defaultCheckEvery)
		r.recheckAll(p)
		r.alike("the second round", asked(), slices.Concat(order, order))

		pass(defaultCheckEvery)
		r.ask(p, "10.5555/wanted")
		more, err = p.stages.checker.Recheck(r.Context())
		r.alike("while a person waits", []any{more, err, len(asked())}, []any{true, nil, 2 * len(order)})
	})
}

func TestAFailedRecheckComesUpSoon(t *testing.T) {
	eachRig(t, func(r *rig) {
		s, pass := r.withRegistries(), r.withCalendar()
		s.Register("10.5555/article", "Tides", retracted)
		r.unchecked("arxiv:2401.00001", segment.Facts{JournalDOI: "10.5555/article"}, false)
		s.Crossref.Fail(arxivtest.Status(http.StatusInternalServerError, ""))
		p := r.open()
		r.recheckAll(p)
		r.recheckAll(p)
		r.alike("after a failure", []any{r.held("arxiv:2401.00001").CheckProblem, len(s.Crossref.Requests())}, []any{"Crossref had an error of its own (HTTP 500)", 1})

		s.Crossref.Fail(nil)
		pass(facts.RegistryRetry)
		r.alike("an hour later", r.recheckAll(p), []string{"correction_noticed retraction of doi:10.5555/article doi:10.5555/notice"})
		r.alike("the problem", r.held("arxiv:2401.00001").CheckProblem, "")
	})
}

const tidesPage = `<!DOCTYPE html><html><head><title>Tides</title></head><body><article class="ltx_document">
<h1 class="ltx_title ltx_title_document">Tides</h1><section class="ltx_section" id="S1"><h2 class="ltx_title ltx_title_section">Results</h2>
<div class="ltx_para" id="S1.p1"><p class="ltx_p">We find that the tide rises twice a day in all forty harbours.</p></div></section></article></body></html>`

func (r *rig) withPublisher() string {
	mux := http.NewServeMux()
	for _, path := range []string{"/open/tides", "/10.5555/tides"} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, tidesPage) })
	}
	publisher := httptest.NewServer(mux)
	r.Cleanup(publisher.Close)
	r.DOIURL, r.AllowPrivate = publisher.URL, true
	return publisher.URL
}

func TestADOIBringsFactsAndText(t *testing.T) {
	eachRig(t, func(r *rig) {
		s, publisher := r.withRegistries(), r.withPublisher()
		s.Register("10.5555/tides", "Tides", registryFields{"link": []registryFields{
			{"URL": publisher + "/open/tides", "content-type": "text/html"}, {"URL": publisher + "/open/gone", "content-type": "application/xml"},
		}})
		s.Wayback.Fail(arxivtest.Status(http.StatusServiceUnavailable, "600"))
		p := r.start()
		submission := r.ended(r.ask(p, "https://doi.org/10.5555/TIDES"))
		source := r.stored(submission)
		r.alike("addresses tried", submission.Tried, []string{publisher + "/open/gone", publisher + "/open/tides"})
		r.alike("the source", []any{source.ID, source.Facts().Venue, len(source.Texts), submission.Warnings, len(s.Crossref.Requests())},
			[]any{"doi:10.5555/tides", "Journal of Examples", 1, []string{}, 1})
		r.alike("the problem", source.CheckProblem, "the Wayback Machine is out of service (HTTP 503)")

		r.failsWith(r.ask(p, "10.5555/slip"), "neither Crossref nor DataCite knows the DOI 10.5555/slip")
		r.wantSources(1)
	})
}

func TestAFailedLookUpDoesNotBlockTheText(t *testing.T) {
	eachRig(t, func(r *rig) {
		s, _ := r.withRegistries(), r.withPublisher()
		s.Crossref.Fail(arxivtest.Status(http.StatusServiceUnavailable, "600"))
		p := r.start()
		submission := r.ask(p, "10.5555/tides")
		r.warns(submission, "Crossref is out of service")
		source := r.stored(submission)
		r.alike("the source", []any{source.ID, len(source.Texts)}, []any{"doi:10.5555/tides", 1})

		r.failsWith(r.ask(p, "10.5555/other"), "Crossref is out of service")
		r.wantSources(1)
	})
}

func TestNoCheckOfSamplesOrOffline(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.unchecked("doi:10.5555/sample", segment.Facts{}, true)
		r.unchecked("doi:10.5555/real", segment.Facts{}, false)
		r.Offline = true
		p := r.open()
		for id, words := range map[string]string{"doi:10.5555/sample": "invented", "doi:10.5555/real": "--offline"} {
			if _, err := p.Intake.Check(r.Context(), "", r.held(id)); !errors.Is(err, intake.ErrWrongState) || !strings.Contains(err.Error(), words) {
				r.Errorf("checking %s gave %v, want a refusal with %q", id, err, words)
			}
		}
	})
}
