package ingest

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"stemma/graph"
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

func (r *rig) alike(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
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
