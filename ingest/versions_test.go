package ingest

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
	"stemma/segment"
)

func TestAddingAnIdAgainFetchesItsNewVersion(t *testing.T) {
	eachRig(t, func(r *rig) {
		p := readingPDFs(r.open())
		r.must(p.Start(r.Context()))
		for n, noHTML := range []bool{false, true} {
			paper := arxivtest.Invent(numbered(n))
			paper.NoHTML, paper.PDF = noHTML, standInPDF(paper)
			r.arxiv.Add(paper)
			r.stored(r.ask(p, paper.ID))
			if again := r.ended(r.ask(p, paper.ID)); !again.Known || len(again.Warnings) > 0 {
				r.Errorf("with no new version it is %+v", again)
			}
			paper = nextVersion(paper, "", false)
			paper.PDF = standInPDF(paper)
			r.arxiv.Add(paper)
			again := r.ended(r.ask(p, paper.ID))
			if source := r.stored(again); again.Known || source.Facts().Version != 2 || filing.CurrentPaper(source).Version != 2 {
				r.Errorf("known %v, at %v", again.Known, filing.CurrentPaper(source))
			}
			r.warns(r.ask(p, paper.ID+"v1"), "it is a newer version")
		}
		r.arxiv.Fail("/html", arxivtest.Always, arxivtest.Status(http.StatusServiceUnavailable, ""))
		r.warns(r.ask(p, numbered(0)), "The stored text stays current")
	})
}

func TestARevisedFileIsCurrentOrToldWhyNot(t *testing.T) {
	eachRig(t, func(r *rig) {
		p := r.start()
		attach := func(to *graph.Source, data []byte) *graph.Submission {
			submission, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Name: "paper.html", Data: data, To: to.ID})
			r.must(err)
			return submission
		}
		// Each copy has a warning, of a character that could not be read.
		draft := arxivtest.Invent("")
		draft.Paragraphs = append(draft.Paragraphs, "It was 20 \ufffdC on most of the days.")
		first := draft.Page()
		source := r.stored(r.upload(p, first))
		if source = r.stored(attach(source, bytes.Replace(first, []byte("most of the"), []byte("some"), 1))); source.CurrentText != source.Texts[1].Hash {
			r.Error("the shorter revision is not current")
		}
		r.warns(r.upload(p, first), "This is not the current text")

		numbered := arxivtest.Invent(fern)
		r.arxiv.Add(numbered)
		source = r.stored(r.ask(p, fern))
		numbered.ID, numbered.Abstract = "", "We show that shade increases the growth of ferns by 2% over one season."
		r.warns(attach(source, numbered.Page()), "it is a numbered version, and this one names none")
	})
}

func TestAWithdrawnPaperIsMarkedHoweverItIsAdded(t *testing.T) {
	eachRig(t, func(r *rig) {
		p := r.start()
		for n, c := range []struct {
			how   string
			texts int
		}{{"", 1}, {"v1", 1}, {"v2", 0}, {"file", 1}, {"again", 1}} {
			paper := arxivtest.Invent(numbered(n))
			r.arxiv.Add(paper)
			if c.how == "again" {
				r.stored(r.ask(p, paper.ID))
			}
			r.arxiv.Add(nextVersion(paper, "Lemma 3 is false", true))
			var source *graph.Source
			switch c.how {
			case "file":
				source = r.stored(r.upload(p, paper.Page()))
			case "again":
				source = r.stored(r.ask(p, paper.ID))
			default:
				source = r.stored(r.ask(p, paper.ID+c.how))
			}
			if source.Corrected != graph.Withdrawal || len(source.Texts) != c.texts || source.Title == "" {
				r.Errorf("added as %q, it has the title %q, %d texts and %+v", c.how, source.Title, len(source.Texts), source.Corrections)
			}
		}
		alive := arxivtest.Invent(numbered(9))
		r.arxiv.Add(alive, nextVersion(alive, "", false))
		r.warns(r.ask(p, alive.ID+"v1"), "arXiv has a newer version, v2")
	})
}

func TestAPageOfOneLineGivesWayToThePDF(t *testing.T) {
	eachRig(t, func(r *rig) {
		p := readingPDFs(r.open())
		r.must(p.Start(r.Context()))
		for n, body := range []string{
			`<p class="ltx_p">See pages 1-last of <a href="main.pdf" class="ltx_ref">main.pdf</a></p>`,
			`<p class="ltx_p">[pages=-]paper</p>`,
			`<div class="ltx_abstract"><p class="ltx_p">Ferns like shade.</p></div><p class="ltx_p">See pages - of my paper.pdf</p>`,
		} {
			paper := arxivtest.Invent(numbered(n))
			paper.PDF = standInPDF(paper)
			paper.HTML = fmt.Appendf(nil, `<html><body><div id="watermark-tr">arXiv:%sv1 [cs.AI] 01 Mar 2024</div><article class="ltx_document">%s</article></body></html>`, paper.ID, body)
			r.arxiv.Add(paper)
			r.wantCurrent(r.stored(r.ask(p, paper.ID)), segment.FormatPDF, 2)
		}
	})
}

func TestFetchedDatesInTheFutureAreDropped(t *testing.T) {
	eachRig(t, func(r *rig) {
		source := r.stored(r.upload(r.start(), arxivtest.Invent("").Page()))
		soon := r.Graph.Now().AddDate(0, 3, 0).Format("2006-01")
		r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
			source.Say(graph.Statement{Origin: graph.FromCrossref, At: tx.Now, Facts: segment.Facts{Published: "2099", VersionDate: soon}})
			source.Say(graph.Statement{Origin: graph.FromBibliography, At: tx.Now, Facts: segment.Facts{Published: soon}})
			source.SetCorrections(tx, graph.FromCrossref, []graph.Correction{{Kind: graph.Retraction, Date: "2099-01-01"}, {Kind: graph.Corrected, Date: "2020"}})
			return nil
		}))
		facts := source.Facts()
		if got := []string{facts.Published, facts.VersionDate, source.Corrections[0].Date, source.Corrections[1].Date}; !slices.Equal(got, []string{soon, "", "", "2020"}) {
			r.Errorf("the dates are %q", got)
		}
	})
}

func TestUpgradeFindsSentencesThatChangedUnderAReading(t *testing.T) {
	eachRig(t, func(r *rig) {
		p := r.start()
		page := arxivtest.Invent("").Page()
		source := r.stored(r.upload(p, page))
		read := source.CurrentText
		revised, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Name: "v2.html", To: source.ID, Data: bytes.Replace(page, []byte("The ferns stood"), []byte("Few ferns stood"), 1)})
		r.must(err)
		source = r.stored(revised)
		r.must(p.Close(r.Context()))

		// The last release anchored a quote in each text that held it, and noted nothing else.
		instance := &graph.Instance{Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: source.Key, Claim: r.instances(source)[0].Claim, Standing: graph.Accepted, Created: source.Added}
		for _, info := range source.Texts {
			text, err := r.Blobs.Text(r.Context(), info.Hash)
			r.must(err)
			instance.Anchors = append(instance.Anchors, segment.AnchorAt(info.Hash, text.Passages[2], 10, 29))
		}
		r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error { tx.Touch(instance); return nil }))
		r.open()
		instance, err = graph.Load[graph.Instance](r.Context(), r.Graph, instance.Key)
		r.must(err)
		if reading := (&graph.Reading{State: graph.ReadingCurrent, Text: read}); !reading.QuoteChanged(instance, source) {
			r.Errorf("the reading stands on %+v", instance)
		}
	})
}
