package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/links"
	"stemma/readings/sources"
)

// citingPaper writes [1] and [2] as marks of the fern paper and of a work that is not stored.
func citingPaper(id string, version int, paragraphs ...string) arxivtest.Paper {
	paper := arxivtest.Invent(id)
	paper.Title, paper.Abstract, paper.Version, paper.Paragraphs = "A Review of Pot Plants", "We review pot plants.", version, paragraphs
	paper.HTML = []byte(strings.NewReplacer(
		"[1]", `<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib1">1</a>]</cite>`,
		"[2]", `<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib2">2</a>]</cite>`,
		"</article>", `<section class="ltx_bibliography" id="bib"><h2 class="ltx_title">References</h2><ul class="ltx_biblist">
<li class="ltx_bibitem" id="bib.bib1"><span class="ltx_bibblock">A. Quill.</span> <span class="ltx_bibblock">Shade and ferns.</span> <span class="ltx_bibblock">arXiv:2403.00001, 2024.</span></li>
<li class="ltx_bibitem" id="bib.bib2"><span class="ltx_bibblock">B. Marsh.</span> <span class="ltx_bibblock">Moss on northern walls.</span> <span class="ltx_bibblock">arXiv:2301.00002, 2023.</span></li>
</ul></section></article>`,
	).Replace(string(paper.Page())))
	return paper
}

func (u *user) attributions(source, query string) (list links.Attributions, summary string) {
	u.t.Helper()
	list = get[links.Attributions](u, "/sources/"+url.PathEscape(source)+"/attributions"+query)
	for _, a := range list.Items {
		summary += fmt.Sprintf("%s %s %s: %s\n", a.Standing, a.Fidelity, a.Check.Match, strings.Join(strings.Fields(a.Quote)[:3], " "))
	}
	return list, summary
}

func TestWhatOthersSayIsSetBesideWhatTheWorkSays(t *testing.T) {
	const (
		faithful   = "Weekly watering reduces leaf loss by 30% compared with daily watering [1]."
		overstated = "Both [1] and [2] showed that anyone can easily raise ferns in shade."
		unmatched  = "Quill [1] found that snails prefer <b>lettuce</b>."
	)
	eachLab(t, func(t *testing.T, l *lab) {
		ferns := arxivtest.Invent("2403.00001")
		ferns.Abstract = "We find that shade speeds the growth of ferns indoors, but outdoors the results are mixed."
		s := l.serve()
		ada := s.admin()
		review := l.addPaper(citingPaper("2404.00002", 1, "We use the pots of [1].", "Ferns are widely studied [1].", unmatched, faithful, overstated))
		ada.open("/sources/"+review+"/attributions?direction=out").shows("main", "attributes no finding to a stored source")

		// The cited work comes second, and a post third.
		work := l.addPaper(ferns)
		list, summary := ada.attributions(work, "")
		equal(t, "what is said of it", summary, "suggested strengthened reservation: Both [1] and\nsuggested unclear none: Quill [1] found\nsuggested faithful close: Weekly watering reduces\n")
		ada.open("/sources/"+work).shows("#said-of-it", "3 · 1 flagged", "Suggested by the citation check", "Moss on northern walls", "Not stored", "No close match", "<b>lettuce</b>", "Its headline findings").
			shows("#said-of-it .citing mark", "easily").shows("#said-of-it .cited mark", "results are mixed").shows(".source-head", "1 sentence in other sources")
		ada.open("/sources/"+review).shows("#said-of-others", overstated, ferns.Abstract, "The cited work in its own words")

		var purposes string
		for _, sentence := range get[sources.Citations](ada, "/sources/"+work+"/citations?direction=in").Items[0].Sentences {
			purposes += string(sentence.Purpose) + " "
		}
		equal(t, "the citing sentences", purposes, "finding finding finding method mention ")

		l.must("add", l.file("post.md", []byte("# Ferns at home\n\nI read [a new paper](https://arxiv.org/abs/2403.00001).\n\nThe authors found that weekly watering reduces leaf loss by 90%.\n")))
		first, _ := ada.attributions(work, "?limit=2")
		rest, _ := ada.attributions(work, "?cursor="+first.Next)
		equal(t, "two pages", fmt.Sprint(first.Total, first.Flagged, first.Items[0].Flagged, first.Items[1].Flagged, len(rest.Items), rest.Items[0].Flagged), "4 2 true true 2 false")
		ada.open("/sources/"+work+"/attributions").shows("main", "Ferns at home", "“30%” became “90%”")

		// Decisions outlive new versions of both papers. An open suggestion goes with its sentence.
		send[any](ada, http.MethodPatch, linkAt(list.Items[0].Link), fields{"fidelity": "faithful", "reason": "Close enough."})
		send[any](ada, http.MethodPost, linkAt(list.Items[1].Link)+"/dismiss", nil)
		l.addPaper(citingPaper("2404.00002", 2, overstated, unmatched))
		ferns.Version, ferns.Paragraphs = 2, []string{"We find that weekly watering reduces leaf loss by 90%."}
		l.addPaper(ferns)
		list, summary = ada.attributions(work, "")
		equal(t, "after new versions", summary, "accepted faithful reservation: Both [1] and\nsuggested faithful close: The authors found\n")
		equal(t, "the steward's link", fmt.Sprint(list.Flagged, list.Items[0].Reason, list.Items[0].Relation), fmt.Sprint(0, "Close enough.", graph.CitesAsEvidence))

		l.addPaper(arxivtest.Invent("2301.00002"))
		list, _ = ada.attributions(work, "")
		equal(t, "the work cited with it is stored", list.Items[0].Check.With[0].Stored, true)
	})
}

func TestVisitorsSeeShortQuotesOfBothSides(t *testing.T) {
	ferns := licensedPaper()
	ferns.Abstract = strings.Replace(ferns.Paragraphs[0], "each zygote.", "each zygote, but not outdoors.", 1)
	l := newLab(t, testenv.Embedded(t))
	s := l.serve("--public-url", "http://stemma.example.org")
	work := l.addPaper(ferns)
	review := l.addPaper(citingPaper("2404.00002", 1, "Quill [1] showed that weekly watering always reduces leaf loss"+strings.Repeat(" in pots", 40)+" of xylem."))
	addresses := []string{"/sources/" + work + "/attributions", "/sources/" + review + "/attributions?direction=out", "/api/v1/sources/" + work + "/attributions"}
	equal(t, "what an admin gets whole", len(s.admin().beyondQuotesAt(addresses)), len(addresses))
	equal(t, "what a visitor gets whole", fmt.Sprint(s.visitor().beyondQuotesAt(append(addresses, "/sources/"+review))), "[]")
}

func TestARealOverstatementComesFirst(t *testing.T) {
	cited, citing := testenv.Shared(t, "corpus/arxiv-html/2407.04622v2.html"), testenv.Shared(t, "corpus/arxiv-html/2510.20963v1.html")
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		l.must("add", cited)
		l.must("add", citing)
		list, _ := s.admin().attributions("arxiv:2407.04622", "")
		equal(t, "flagged sentences", list.Flagged, 3)
		for _, a := range list.Items[:3] {
			contains(t, a.Quote, "easily")
			contains(t, a.OnQuote, "the results are mixed")
		}
	})
}
