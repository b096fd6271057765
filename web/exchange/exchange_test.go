package exchange_test

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/readings/watches"
	"stemma/segment/reflist"
	"stemma/web/api"
	"stemma/web/exchange"
	"stemma/web/operations"
)

// imports gives a line for each annotation.
func imports(u *lab.User, file, query string) (outcomes []string) {
	u.T.Helper()
	reply, body := u.Raw(http.MethodPost, api.Prefix+"/annotations"+query, file)
	if reply.StatusCode != http.StatusOK {
		return []string{body}
	}
	var report view.List[operations.ImportedAnnotation]
	expect.NoError(u.T, json.Unmarshal([]byte(body), &report))
	for _, entry := range report.Items {
		outcomes = append(outcomes, strings.TrimSpace(fmt.Sprintln(entry.Number, entry.Anchored, entry.Reading != "", entry.Problem)))
	}
	return outcomes
}

const awkward = `=1+1 <script>x</script> "q" {a \input} 50% *b* ![i](http://x.example/i)`

func TestExportsKeepTextAsText(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		lab.Send[any](w.Ada, http.MethodPut, w.Source+"/facts/title", lab.Fields{"value": awkward})
		lab.Send[any](w.Ada, http.MethodPut, w.Source+"/facts/authors", lab.Fields{"value": "Jan van der Berg; Martin King Jr.; The Fern Consortium"})
		marked := w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "wording": awkward, "reading": lab.Fields{"verdict": "overstates", "note": "```\n" + awkward}})
		claim := lab.ClaimAt(marked)
		w.Ada.Refused(http.StatusNotFound, http.MethodGet, claim+"/nanopub.trig", nil)
		lab.Send[any](w.Bo, http.MethodPost, claim+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "Few\npots."})
		u := w.Visitor()

		for path, rows := range map[string]int{w.Source + "/claims.csv": 3, "/exports/claims.csv": 3, claim + "/readings.csv": 1, "/exports/readings.csv": 1} {
			table, err := csv.NewReader(strings.NewReader(u.Download(api.Prefix + path))).ReadAll()
			expect.NoError(t, err)
			expect.Equal(t, "the rows of "+path, len(table)-1, rows)
			expect.Equal(t, "a guarded formula in "+path, slices.Contains(table[len(table)-1], "'"+awkward), true)
		}

		bibtex := u.Download(api.Prefix + "/exports/sources.bib")
		expect.Contains(t, bibtex, "{van der Berg, Jan and King, Jr., Martin and {The Fern Consortium}}", `\textbraceleft{}a \textbackslash{}input\textbraceright{} 50\%`)
		entries, err := reflist.Read("sources.bib", []byte(bibtex))
		expect.NoError(t, err)
		expect.Contains(t, fmt.Sprint(entries), "2403.00001")
		expect.Equal(t, "one source's BibTeX", u.Download(api.Prefix+w.Source+"/citation.bib"), bibtex)
		items := lab.Get[[]lab.Fields](u, "/exports/sources.json")
		expect.Equal(t, "CSL-JSON", fmt.Sprint(items[0]["title"], items[0]["issued"], items[0]["author"]), awkward+
			"map[date-parts:[[2024 3 1]]] [map[family:van der Berg given:Jan] map[family:King given:Martin suffix:Jr.] map[literal:The Fern Consortium]]")

		var rendered strings.Builder
		expect.NoError(t, goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(u.Download(api.Prefix+w.Source+"/report.md")), &rendered))
		report, err := goquery.NewDocumentFromReader(strings.NewReader(rendered.String()))
		expect.NoError(t, err)
		expect.Equal(t, "the report's title", report.Find("h1").Text(), awkward)
		expect.Equal(t, "the report's markup", fmt.Sprint(report.Find("script, img").Length(), report.Find("h2").Length(), report.Find("strong").Text()), "0 2Affirms the claim, but overstates its evidence")

		expect.Contains(t, u.Download(api.Prefix+claim+"/nanopub.trig"), `\"q\" {a \\input}`, `"Few pots."`, "prov:wasDerivedFrom <https://arxiv.org/abs/2403.00001>")
		var review, article exchange.Thing
		expect.NoError(t, json.Unmarshal([]byte(u.Open(claim).Says(`script[type="application/ld+json"]`)), &review))
		expect.NoError(t, json.Unmarshal([]byte(u.Open(w.Source).Says(`script[type="application/ld+json"]`)), &article))
		expect.Equal(t, "the review", fmt.Sprintln(review.Type, review.ClaimReviewed, review.ReviewRating.AlternateName, review.Author[0].Name), "ClaimReview "+awkward+" doubtful Bo Marsh\n")
		expect.Equal(t, "the article", article.Type+article.Name, "ScholarlyArticle"+awkward)

		for _, page := range []string{"/sources", w.Source, claim} {
			for _, link := range u.Open(page).Find("#export a").EachIter() {
				u.Download(link.AttrOr("href", ""))
			}
		}
	})
}

func TestFeedsTellOfClaimsSourcesAndWatches(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		marked := w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "wording": awkward, "reading": lab.Fields{"verdict": "overstates"}})
		w.Must("watch", "add", "ferns", "--since", "2000", "--wait")
		watch := lab.Get[view.List[watches.Watch]](w.Ada, "/watches").Items[0]
		const read = "Reading · Affirms the claim, but overstates its evidence “" + awkward
		for page, want := range map[string]string{
			w.Source: read, lab.ClaimAt(marked): read,
			"/watches/" + string(watch.ID): "Shade and the Growth of Ferns 2403.00001 An abstract",
		} {
			var feed struct {
				XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
				Entries []struct {
					Title   string `xml:"title"`
					Summary string `xml:"summary"`
				} `xml:"entry"`
			}
			expect.NoError(t, xml.Unmarshal([]byte(w.Visitor().Download(w.Ada.Open(page).Find(`link[rel=alternate]`).AttrOr("href", ""))), &feed))
			expect.Contains(t, fmt.Sprint(feed.Entries), want)
		}
	})
}

func TestAnnotationsMoveToAnotherSite(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		first := w.Mark(w.Ada, lab.Fields{"quote": "forty pots", "wording": "Pots matter.", "stance": "qualifies", "conditions": "Indoors", "reading": lab.Fields{"verdict": "overstates", "note": "Too *few*.", "extent": "whole"}})
		w.Mark(w.Ada, lab.Fields{"quote": "each Monday", "claim": first.Claim.ID, "voice": "reported"})
		lab.Send[any](w.Bo, http.MethodPost, lab.InstanceAt(first)+"/readings", lab.Fields{"verdict": "supports", "note": "Enough."})
		file := w.Ada.Download(api.Prefix + w.Source + "/annotations.jsonld")

		other := lab.New(t, testenv.Embedded(t))
		ada := other.Serve().Admin()
		expect.Contains(t, imports(ada, file, "")[2], "No stored source has the address “https://arxiv.org/abs/2403.00001”")
		other.AddPaper(arxivtest.Invent("2403.00001"))
		const suggestion = " false false It is a suggestion that no person has accepted."
		for range 2 {
			expect.Equal(t, "the outcomes", strings.Join(imports(ada, file, ""), "|"), "1"+suggestion+"|2"+suggestion+"|3 true false|4 true true|5 true false|6 true false")
		}
		claim := lab.Get[claims.Claim](ada, lab.ClaimAt(ada.Instance(w.ID, "forty pots")))
		pots, monday := claim.Instances[0], claim.Instances[1]
		expect.Equal(t, "the claim", fmt.Sprintln(claim.Wording, len(claim.Instances), pots.Stance, pots.Conditions, monday.Voice), "Pots matter. 2 qualifies Indoors reported\n")
		expect.Equal(t, "the readings", fmt.Sprintln(len(pots.Readings), pots.Readings[0].Verdict, pots.Readings[0].Note, pots.Readings[0].Extent), "1 overstates Too *few*. whole\n")
		expect.Equal(t, "the other steward's", pots.Comment, "Bo Marsh: Verdict: Qualifies the claim, and its evidence supports the qualified form.\n\nEnough.")

		imports(w.Ada, file, "")
		expect.Equal(t, "the totals where they came from", fmt.Sprint(lab.Get[sources.Source](w.Ada, w.Source).Totals.Instances, len(lab.Get[instances.Instance](w.Ada, lab.InstanceAt(first)).Readings)), "4 2")
	})
}

func TestHypothesisAnnotationsAreAnchoredOnArrival(t *testing.T) {
	note := func(id, user, quote, rest string) string {
		return fmt.Sprintf(`{"id": %q, "user": "acct:%s@hypothes.is", "uri": "https://arxiv.org/pdf/2403.00001v1", %s "target": [{"source": "urn:x-pdf:1f",
			"selector": [{"type": "TextPositionSelector", "start": 5, "end": 9}, {"type": "TextQuoteSelector", "exact": %q}]}]}`, id, user, rest, quote)
	}
	file := `{"export_userid": "acct:quill@hypothes.is", "annotations": [` + strings.Join([]string{
		note("r", "reed", "", `"references": ["a"], "text": "I agree.",`),
		note("a", "quill", "stood in  forty\npots", `"text": "Très <b>few</b>.", "tags": ["pots"],`),
		note("b", "quill", "were measured each Monday", `"text": "No table.", "tags": ["Evidence not shown"],`),
		note("c", "quill", "Snails prefer lettuce", ""),
		note("d", "quill", "", `"text": "A note on the whole page.",`),
		note("e", "quill", "a north wall", `"tags": ["supports", "overstates"],`),
	}, ",") + "]}"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(file)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), string(wide)} {
			expect.Equal(t, "the outcomes", strings.Join(imports(w.Bo, saved, ""), "|"),
				"2 true false|3 true true|4 false false|5 false false It quotes no words of the text.|6 false false Its tags name two verdicts.")
		}
		expect.Equal(t, "the instances", lab.Get[sources.Source](w.Bo, w.Source).Totals.Instances, 5)
		expect.Equal(t, "the comment", w.Bo.Instance(w.ID, "forty").Comment, "Très <b>few</b>.\n\nTags: pots\n\nreed: I agree.")
		w.Bo.Open(w.Source).Shows(".text .note", "Très <b>few</b>.", "No table.").Shows("#not-found", "Snails prefer lettuce")
		w.Bo.Upload("/annotations", "", "h.json", file).Expect(http.StatusOK).Shows("#imported", "3 of 5", "With your reading", "Not found in the text", "Left out")

		expect.Contains(t, imports(w.Bo, strings.Replace(file, "Evidence not shown", "unclear", 1), "")[1], "that reading stays")
		expect.Equal(t, "the verdict", w.Bo.Instance(w.ID, "Monday").Readings[0].Verdict, graph.EvidenceNotShown)
		elsewhere := `{"bodyValue": "Here.", "target": {"source": "file:///ferns.pdf", "selector": {"type": "TextQuoteSelector", "exact": "north wall"}}}`
		expect.Equal(t, "in a named source", imports(w.Bo, elsewhere, "?to=2403.00001")[0], "1 true false")
		for bad, cause := range map[string]string{file[:200]: "unexpected end", "[]": "no annotations", `{"items": 3}`: "items is a JSON number", "a,b": "not W3C"} {
			expect.Contains(t, imports(w.Bo, bad, "")[0], cause)
		}
		w.Bo.Upload("/annotations", "", "h.json", "[]").Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "no annotations")
	})
}

func TestAReportHasThePagesAlarms(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		last := "/sources/" + w.Chain(w.Mark(w.Ada, lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "overstates"}}))
		lab.Send[any](w.Ada, http.MethodPost, w.Source+"/corrections", lab.Fields{"kind": "retraction", "note": "Fabricated."})
		alarms := w.Bo.Open(last).Find("#alarms .alarm strong")
		expect.Equal(t, "the page's alarms", alarms.Length(), 2)
		for _, alarm := range alarms.EachIter() {
			expect.Contains(t, w.Bo.Download(api.Prefix+last+"/report.md"), "**"+alarm.Text()+"**")
			expect.Contains(t, w.Must("show", strings.TrimPrefix(last, "/sources/")), alarm.Text())
		}
	})
}

func TestCSVGuardsOnlyACellsStart(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		const note = "- too few\n- no control; +3 days\t=late"
		marked := w.Mark(w.Ada, lab.Fields{"quote": "forty pots", "reading": lab.Fields{"verdict": "overstates", "note": note}})
		expect.Equal(t, "the note", w.Bo.CSVColumn(lab.ClaimAt(marked)+"/readings.csv", "note")[0], "'"+note)
	})
}
