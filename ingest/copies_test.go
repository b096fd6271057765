package ingest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
	"stemma/segment"
	"stemma/segment/divide"
)

// website serves pages by path on loopback, and counts the whole answers that it gives.
type website struct {
	URL string

	mu    sync.Mutex
	pages map[string]string
	sent  int
}

func (r *rig) website() *website {
	r.AllowPrivate = true
	site := &website{pages: map[string]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		site.mu.Lock()
		defer site.mu.Unlock()
		page, ok := site.pages[request.URL.Path]
		tag := fmt.Sprintf(`"%d"`, len(page))
		switch target, moved := strings.CutPrefix(page, "-> "); {
		case !ok:
			http.NotFound(w, request)
		case moved:
			http.Redirect(w, request, target, http.StatusFound)
		case page == "down":
			w.WriteHeader(http.StatusServiceUnavailable)
		case request.Header.Get("If-None-Match") == tag:
			w.WriteHeader(http.StatusNotModified)
		default:
			site.sent++
			w.Header().Set("ETag", tag)
			_, _ = w.Write([]byte(page))
		}
	}))
	r.Cleanup(server.Close)
	site.URL = server.URL
	return site
}

func (s *website) put(path, page string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[path] = page
}

func article(title, head, ending string) string {
	return `<!DOCTYPE html><html><head><meta charset="utf-8"><title>` + title + `</title>` + head + `</head><body><article><h1>` + title + `</h1>` +
		strings.Repeat(`<p>The ferns stood in forty pots along a north wall, where they were measured, watered and turned each Monday of the season.</p>`, 8) +
		`<p>` + ending + `</p></article></body></html>`
}

// standInPDF is a file that readingPDFs takes for a PDF of the paper. The format's own package tests real ones.
func standInPDF(paper arxivtest.Paper) []byte { return append([]byte("%PDF"), paper.Page()...) }

func readingPDFs(p *Pipeline) *Pipeline {
	p.stages.divide = func(ctx context.Context, data []byte, from divide.Origin) (*segment.Text, error) {
		page, isPDF := bytes.CutPrefix(data, []byte("%PDF"))
		if !isPDF {
			return divide.Document(ctx, data, from)
		}
		text, err := divide.Document(ctx, page, divide.Origin{})
		if err == nil {
			text.Format = segment.FormatPDF
		}
		return text, err
	}
	return p
}

func (r *rig) wantCurrent(source *graph.Source, format segment.Format, texts int) {
	r.Helper()
	if current, _ := source.Text(source.CurrentText); current.Format != format || len(source.Texts) != texts {
		r.Errorf("%s has %d texts and the current one is %q, want %d and %q", source.ID, len(source.Texts), current.Format, texts, format)
	}
}

func TestPDFStandsInForMissingOrBrokenHTML(t *testing.T) {
	eachRig(t, func(r *rig) {
		papers := make([]arxivtest.Paper, 4)
		for n := range papers {
			papers[n] = arxivtest.Invent(numbered(n))
			papers[n].PDF = standInPDF(papers[n])
		}
		missing, blank, cut, whole := &papers[0], &papers[1], &papers[2], &papers[3]
		page := cut.Page()
		missing.NoHTML, blank.HTML = true, []byte("<html><body></body></html>")
		cut.HTML, _, _ = bytes.Cut(page, []byte("We find"))
		r.arxiv.Add(papers...)
		p := readingPDFs(r.open())
		r.must(p.Start(r.Context()))
		r.wantCurrent(r.stored(r.ask(p, missing.ID)), segment.FormatPDF, 1)
		r.wantCurrent(r.stored(r.ask(p, blank.ID)), segment.FormatPDF, 1)
		r.wantCurrent(r.stored(r.ask(p, cut.ID)), segment.FormatPDF, 2)
		r.wantCurrent(r.stored(r.ask(p, whole.ID)), segment.FormatLaTeXML, 1)
		r.wantRequests("/pdf", 3)

		// In whichever order the two formats come, they meet in one source and the HTML is current.
		r.wantCurrent(r.stored(r.upload(p, missing.Page())), segment.FormatLaTeXML, 2)
		whole.Paragraphs = append(whole.Paragraphs, "Page 1 of 1.")
		r.wantCurrent(r.stored(r.upload(p, standInPDF(*whole))), segment.FormatLaTeXML, 2)
		r.wantSources(len(papers))
	})
}

func TestLinksLeadToOneSourceAndAreAskedAgainConditionally(t *testing.T) {
	eachRig(t, func(r *rig) {
		site := r.website()
		site.put("/ferns", article("Ferns like shade", "", "They grew."))
		site.put("/short", "-> /ferns")
		site.put("/paper", "-> https://arxiv.org/abs/"+fern)
		r.arxiv.Add(arxivtest.Invent(fern))
		p := r.start()
		source := r.stored(r.ask(p, site.URL+"/ferns?utm_source=feed#top"))
		if source.ID != "url:"+site.URL+"/ferns" {
			r.Errorf("the id is %s", source.ID)
		}
		if again := r.ended(r.ask(p, site.URL+"/ferns")); !again.Known || site.sent != 1 {
			r.Errorf("asked again: known %v, and the page was sent %d times", again.Known, site.sent)
		}
		if short := r.stored(r.ask(p, site.URL+"/short")); short.Key != source.Key || !slices.Contains(short.Aliases, "url:"+site.URL+"/short") {
			r.Errorf("the short link gave %s, with aliases %v", short.ID, short.Aliases)
		}
		site.put("/ferns", article("Ferns love shade", "", "They grew, and then they wilted."))
		r.wantCurrent(r.stored(r.ask(p, site.URL+"/ferns")), segment.FormatWeb, 2)
		if paper := r.stored(r.ask(p, site.URL+"/paper")); paper.ID != "arxiv:"+fern {
			r.Errorf("a link that leads to arXiv gave %s", paper.ID)
		}
		r.failsWith(r.ask(p, site.URL+"/gone"), "no page at")
		r.wantSources(2)
	})
}

func TestASharedCanonicalAddressMergesNothing(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.start()
		const head = `<link rel="canonical" href="https://example.org/blog">`
		first := r.stored(r.upload(p, []byte(article("Ferns like shade", head, "They grew."))))
		other := r.stored(r.upload(p, []byte(article("Moss likes rain", head, "It spread."))))
		edited := r.stored(r.upload(p, []byte(article("Ferns like shade", head, "They grew fast."))))
		if first.Key == other.Key || edited.Key != first.Key {
			r.Errorf("the sources are %s, %s and %s", first.ID, other.ID, edited.ID)
		}
	})
}

func TestLandingPageLeadsToItsPaper(t *testing.T) {
	eachRig(t, func(r *rig) {
		site := r.website()
		paper := arxivtest.Invent("")
		paper.Paragraphs = slices.Repeat(paper.Paragraphs, 8)
		site.put("/landing", article("Shade", `<meta name="citation_pdf_url" content="`+site.URL+`/shade.pdf">`, "Abstract."))
		site.put("/shade.pdf", string(standInPDF(paper)))
		site.put("/closed", article("Sun", `<meta name="citation_pdf_url" content="`+site.URL+`/sun.pdf">`, "Another abstract."))
		p := readingPDFs(r.open())
		r.must(p.Start(r.Context()))
		r.wantCurrent(r.stored(r.ask(p, site.URL+"/landing")), segment.FormatPDF, 2)
		r.warns(r.ask(p, site.URL+"/closed"), "No other copy could be had")
		r.wantSources(2)
	})
}

func entry(ref, title string) intake.Request {
	return intake.Request{Ref: ref, Said: &graph.Statement{Origin: graph.FromBibliography, Facts: segment.Facts{Title: title, Authors: []string{"Ada Quill"}}}}
}

func TestEntriesAreStoredOfflineAndGetTheirTextsLater(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		r.arxiv.Add(arxivtest.Invent(fern))
		p := r.start()
		add := func(request intake.Request) *graph.Submission {
			submission, err := p.Intake.Add(r.Context(), "", request)
			r.must(err)
			return submission
		}
		paper, book := add(entry(fern, "Shade")), add(entry("", "A Book of Ferns"))
		r.warns(paper, "next online")
		r.warns(book, "Attach a file")
		if again := add(entry("", "A book of ferns.")); !again.Known || again.Source != book.Source {
			r.Errorf("the same entry again gave %+v", again)
		}

		attach := func(data []byte) *graph.Submission {
			submission, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Name: "book.html", Data: data, To: r.stored(book).ID})
			r.must(err)
			return submission
		}
		r.failsWith(attach(arxivtest.Invent(fern).Page()), "holds as another source")
		r.wantCurrent(r.stored(attach(arxivtest.Invent("").Page())), segment.FormatLaTeXML, 1)
		r.must(p.Close(r.Context()))

		r.Offline = false
		r.start()
		r.until("the text is fetched", func() bool { return r.stored(paper).CurrentText != "" })
		r.wantSources(2)
	})
}

func TestPassingFailureIsTriedAgainUnaskedUnlessCancelled(t *testing.T) {
	eachRig(t, func(r *rig) {
		site := r.website()
		site.put("/a", "down")
		site.put("/b", "down")
		p := r.start()
		kept, dropped := r.ended(r.ask(p, site.URL+"/a")), r.ended(r.ask(p, site.URL+"/b"))
		if kept.State != graph.SubmissionFailed || kept.RetryAt == "" {
			r.Fatalf("it is %s, to be tried again at %q", kept.State, kept.RetryAt)
		}
		_, err := p.Intake.Cancel(r.Context(), "", dropped.Key)
		r.must(err)
		r.must(p.Close(r.Context()))

		site.put("/a", article("Ferns like shade", "", "They grew."))
		site.put("/b", article("Moss likes rain", "", "It spread."))
		r.Graph = graph.New(r.Graph.Store(), func() time.Time { return time.Now().Add(2 * 10 * time.Minute) })
		p = r.start()
		r.until("the first is fetched", func() bool {
			_, err := r.Graph.FindSource(r.Context(), site.URL+"/a")
			return err == nil
		})
		r.wantSources(1)
		retried, err := p.Intake.Retry(r.Context(), "", dropped.Key)
		r.must(err)
		r.stored(retried)
		if _, err := p.Intake.Cancel(r.Context(), "", dropped.Key); !errors.Is(err, intake.ErrWrongState) {
			r.Errorf("cancelling what is done gives %v", err)
		}
	})
}

func TestReprocessDividesOldTextsAndKeepsTheNewestCurrent(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		old := r.open()
		old.stages.divide = func(ctx context.Context, data []byte, from divide.Origin) (*segment.Text, error) {
			text, err := divide.Document(ctx, data, from)
			text.Segmenter--
			return text, err
		}
		r.must(old.Start(r.Context()))
		paper := arxivtest.Invent(fern)
		r.stored(r.upload(old, paper.Page()))
		paper.Paragraphs = append(paper.Paragraphs, "This conversion has one paragraph more.")
		source := r.stored(r.upload(old, paper.Page()))
		r.must(old.Close(r.Context()))

		p := r.start()
		before, _ := source.Text(source.CurrentText)
		started, err := p.Intake.Reprocess(r.Context(), "", source, false)
		r.must(err)
		for _, submission := range started {
			r.stored(submission)
		}
		source = r.stored(started[0])
		if now, _ := source.Text(source.CurrentText); len(source.Texts) != 4 || now.Copy != before.Copy || now.Segmenter != before.Segmenter+1 {
			r.Errorf("there are %d texts, and the current one is %+v", len(source.Texts), now)
		}
		if started, err = p.Intake.Reprocess(r.Context(), "", source, false); len(started) > 0 || err != nil {
			r.Errorf("a second run starts %d, with error %v", len(started), err)
		}
	})
}
