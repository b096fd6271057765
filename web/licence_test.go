package web_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/web/api"
	"stemma/web/ui"
)

func TestVisitorsSeeShortQuotesOfBothSides(t *testing.T) {
	ferns := samples.LicensedPaper()
	ferns.Abstract = strings.Replace(ferns.Paragraphs[0], "each zygote.", "each zygote, but not outdoors.", 1)
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve("--public-url", "http://stemma.example.org")
	work := l.AddPaper(ferns)
	review := l.AddPaper(samples.CitingPaper("2404.00002", 1, "Quill [1] showed that weekly watering always reduces leaf loss"+strings.Repeat(" in pots", 40)+" of xylem."))
	addresses := []string{"/sources/" + work + "/attributions", "/sources/" + review + "/attributions?direction=out", "/api/v1/sources/" + work + "/attributions"}
	expect.Equal(t, "what an admin gets whole", len(beyondQuotesAt(s.Admin(), addresses)), len(addresses))
	expect.Equal(t, "what a visitor gets whole", fmt.Sprint(beyondQuotesAt(s.Visitor(), append(addresses, "/sources/"+review))), "[]")
}

func TestEachTextHasItsOwnLicence(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--public-url", "http://stemma.example.org")
		closed := samples.LicensedPaper()
		id, ada, visitor := l.AddPaper(closed), s.Admin(), s.Visitor()
		source := "/sources/" + id
		passages := lab.Get[texts.Text](ada, source+"/text").Passages
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(ada.Instance(id, "weekly watering"))+"/readings", lab.Fields{"verdict": "overstates"})
		phrase := lab.Send[instances.Instance](ada, http.MethodPost, source+"/instances", lab.Fields{"quote": "forty pots"})
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(phrase)+"/readings", lab.Fields{"verdict": "supports"})

		open := arxivtest.Invent(closed.ID)
		open.Version = 2
		l.Must("add", l.File("v2.html", bytes.Replace(open.Page(), []byte("<article"), []byte(`<a id="license-tr">License: CC BY 4.0</a><article`), 1)))
		openness := func() (open []bool) {
			for _, text := range lab.Get[sources.Source](visitor, source).Texts {
				open = append(open, text.Open)
			}
			return open
		}
		expect.Equal(t, "which versions are open", fmt.Sprint(openness()), "[false true]")
		visitor.Open(source).Shows("main", "measured each Monday")
		visitor.Open(source + "/copy")

		var addresses []string
		for _, path := range []string{"", "/text?text=v1", "/copy?text=v1", "/difference", "/difference?from=v2&to=v1", "/instances", "/instances?text=v1"} {
			addresses = append(addresses, source+path, api.Prefix+source+path)
		}
		addresses = append(addresses, lab.ClaimAt(phrase), api.Prefix+lab.InstanceAt(phrase), "/search?q=draughts", api.Prefix+source+"/text?text=v1&passage="+passages[len(passages)-1].ID)
		expect.Equal(t, "what is given away of v1", strings.Join(beyondQuotesAt(visitor, addresses), "\n"), "")

		lab.Send[any](ada, http.MethodPut, source+"/facts/licence", lab.Fields{"value": "CC0"})
		later := closed
		later.Version, later.Paragraphs = 3, slices.Concat(closed.Paragraphs, []string{"It rained."})
		l.Must("add", l.File("v3.html", later.Page()))
		expect.Equal(t, "what the fact opens", fmt.Sprint(openness()), "[false true false]")
		expect.Equal(t, "what is given away of a later file", strings.Join(beyondQuotesAt(visitor, append(addresses, source+"/copy")), "\n"), "")
		lab.Send[any](ada, http.MethodPut, source+"/facts/licence", lab.Fields{"value": "CC0"})
		expect.Equal(t, "what the same entry opens again", fmt.Sprint(openness()), "[false true true]")

		first := source + "/texts/" + lab.Get[sources.Source](ada, source).Texts[0].Hash + "/licence"
		ada.Submit(first, url.Values{"value": {"cc-by-4.0"}, "back": {source}}).Expect(http.StatusOK).Shows("#record", "Open: cc-by-4.0")
		visitor.Open(source+"/text?text=v1").Shows("main", "xylem samples")
		lab.Send[any](ada, http.MethodPut, source+"/facts/licence", lab.Fields{"value": "All rights reserved"})
		expect.Equal(t, "what closing the work leaves", fmt.Sprint(openness()), "[false false false]")
		lab.Send[any](ada, http.MethodDelete, source+"/facts/licence", nil)
		expect.Equal(t, "what the copies say", fmt.Sprint(openness()), "[false true false]")
		ada.Refused(http.StatusNotFound, http.MethodPut, source+"/texts/none/licence", lab.Fields{"value": "CC0"})
	})
}

func TestAnUploadIsFoundByItsPrivateAddressAndNeverShowsIt(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		const address = "https://wiki.example.org/share/plan?token=s3cr3t"
		s := l.Serve()
		ada, visitor := s.Admin(), s.Visitor()
		words := strings.Repeat("<p>The ferns stood in forty pots along a north wall, and were measured each Monday of the season.</p>", 8)
		l.Must("add", l.File("plan.html", []byte("<!-- saved from url=(0048)"+address+" --><html><title>The plan</title><article>"+words+`<p><a href="`+address+`">Top</a>`)))
		plan := lab.Get[sources.Source](visitor, ui.SourcePath("url:"+address))
		path := ui.SourcePath(plan.ID)
		for _, at := range []string{"/", "/activity", path, path + "/copy", api.Prefix + path, api.Prefix + path + "/text", api.Prefix + path + "/copy", api.Prefix + "/events"} {
			whole, err := visitor.Request(http.MethodGet, at, nil).Html()
			expect.NoError(t, err)
			expect.Equal(t, "the secret at "+at, strings.Contains(whole, "s3cr3t") || strings.Contains(whole, "private:"), false)
		}
		ada.Open(path + "/copy")

		l.Must("add", l.File("notes.md", []byte("# Notes\n\nAs [the plan]("+address+") says, moss likes rain.")))
		expect.Equal(t, "the sources that link to it", lab.Get[sources.Source](visitor, path).CitedBy, 1)
	})
}
