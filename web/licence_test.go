package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/web/api"
	"stemma/web/ui"
)

func TestEachTextHasItsOwnLicence(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve("--public-url", "http://stemma.example.org")
		closed := licensedPaper()
		id, ada, visitor := l.addPaper(closed), s.admin(), s.visitor()
		source := "/sources/" + id
		passages := get[texts.Text](ada, source+"/text").Passages
		send[any](ada, http.MethodPost, instanceAt(ada.instance(id, "weekly watering"))+"/readings", fields{"verdict": "overstates"})
		phrase := send[instances.Instance](ada, http.MethodPost, source+"/instances", fields{"quote": "forty pots"})
		send[any](ada, http.MethodPost, instanceAt(phrase)+"/readings", fields{"verdict": "supports"})

		open := arxivtest.Invent(closed.ID)
		open.Version = 2
		l.must("add", l.file("v2.html", bytes.Replace(open.Page(), []byte("<article"), []byte(`<a id="license-tr">License: CC BY 4.0</a><article`), 1)))
		openness := func() (open []bool) {
			for _, text := range get[sources.Source](visitor, source).Texts {
				open = append(open, text.Open)
			}
			return open
		}
		equal(t, "which versions are open", fmt.Sprint(openness()), "[false true]")
		visitor.open(source).shows("main", "measured each Monday")
		visitor.open(source + "/copy")

		var addresses []string
		for _, path := range []string{"", "/text?text=v1", "/copy?text=v1", "/difference", "/difference?from=v2&to=v1", "/instances", "/instances?text=v1"} {
			addresses = append(addresses, source+path, api.Prefix+source+path)
		}
		addresses = append(addresses, claimAt(phrase), api.Prefix+instanceAt(phrase), "/search?q=draughts", api.Prefix+source+"/text?text=v1&passage="+passages[len(passages)-1].ID)
		equal(t, "what is given away of v1", strings.Join(visitor.beyondQuotesAt(addresses), "\n"), "")

		send[any](ada, http.MethodPut, source+"/facts/licence", fields{"value": "CC0"})
		later := closed
		later.Version, later.Paragraphs = 3, slices.Concat(closed.Paragraphs, []string{"It rained."})
		l.must("add", l.file("v3.html", later.Page()))
		equal(t, "what the fact opens", fmt.Sprint(openness()), "[false true false]")
		equal(t, "what is given away of a later file", strings.Join(visitor.beyondQuotesAt(append(addresses, source+"/copy")), "\n"), "")
		send[any](ada, http.MethodPut, source+"/facts/licence", fields{"value": "CC0"})
		equal(t, "what the same entry opens again", fmt.Sprint(openness()), "[false true true]")

		first := source + "/texts/" + get[sources.Source](ada, source).Texts[0].Hash + "/licence"
		ada.submit(first, url.Values{"value": {"cc-by-4.0"}, "back": {source}}).expect(http.StatusOK).shows("#record", "Open: cc-by-4.0")
		visitor.open(source+"/text?text=v1").shows("main", "xylem samples")
		send[any](ada, http.MethodPut, source+"/facts/licence", fields{"value": "All rights reserved"})
		equal(t, "what closing the work leaves", fmt.Sprint(openness()), "[false false false]")
		send[any](ada, http.MethodDelete, source+"/facts/licence", nil)
		equal(t, "what the copies say", fmt.Sprint(openness()), "[false true false]")
		ada.refused(http.StatusNotFound, http.MethodPut, source+"/texts/none/licence", fields{"value": "CC0"})
	})
}

func TestAnUploadIsFoundByItsPrivateAddressAndNeverShowsIt(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		const address = "https://wiki.example.org/share/plan?token=s3cr3t"
		s := l.serve()
		ada, visitor := s.admin(), s.visitor()
		words := strings.Repeat("<p>The ferns stood in forty pots along a north wall, and were measured each Monday of the season.</p>", 8)
		l.must("add", l.file("plan.html", []byte("<!-- saved from url=(0048)"+address+" --><html><title>The plan</title><article>"+words+`<p><a href="`+address+`">Top</a>`)))
		plan := get[sources.Source](visitor, ui.SourcePath("url:"+address))
		path := ui.SourcePath(plan.ID)
		for _, at := range []string{"/", "/activity", path, path + "/copy", api.Prefix + path, api.Prefix + path + "/text", api.Prefix + path + "/copy", api.Prefix + "/events"} {
			whole, err := visitor.request(http.MethodGet, at, nil).Html()
			check(t, err)
			equal(t, "the secret at "+at, strings.Contains(whole, "s3cr3t") || strings.Contains(whole, "private:"), false)
		}
		ada.open(path + "/copy")

		l.must("add", l.file("notes.md", []byte("# Notes\n\nAs [the plan]("+address+") says, moss likes rain.")))
		equal(t, "the sources that link to it", get[sources.Source](visitor, path).CitedBy, 1)
	})
}
