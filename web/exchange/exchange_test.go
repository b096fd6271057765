package e2e

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"stemma/cmd/testenv"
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

// raw makes a call with the user's token, and gives the reply as it came.
func (u *user) raw(method, path, body string, headers ...string) (*http.Response, string) {
	u.t.Helper()
	request, err := http.NewRequestWithContext(u.t.Context(), method, u.api.URL+path, strings.NewReader(body))
	check(u.t, err)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := u.api.Bearing().Do(request)
	check(u.t, err)
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body)
	check(u.t, err)
	return reply, string(data)
}

func (u *user) download(path string) string {
	u.t.Helper()
	reply, body := u.raw(http.MethodGet, path, "")
	if reply.StatusCode != http.StatusOK {
		u.t.Fatalf("%s gave %d: %s", path, reply.StatusCode, body)
	}
	return body
}

// imports gives a line for each annotation.
func (u *user) imports(file, query string) (outcomes []string) {
	u.t.Helper()
	reply, body := u.raw(http.MethodPost, api.Prefix+"/annotations"+query, file)
	if reply.StatusCode != http.StatusOK {
		return []string{body}
	}
	var report view.List[operations.ImportedAnnotation]
	check(u.t, json.Unmarshal([]byte(body), &report))
	for _, entry := range report.Items {
		outcomes = append(outcomes, strings.TrimSpace(fmt.Sprintln(entry.Number, entry.Anchored, entry.Reading != "", entry.Problem)))
	}
	return outcomes
}

const awkward = `=1+1 <script>x</script> "q" {a \input} 50% *b* ![i](http://x.example/i)`

func TestExportsKeepTextAsText(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		send[any](w.ada, http.MethodPut, w.source+"/facts/title", fields{"value": awkward})
		send[any](w.ada, http.MethodPut, w.source+"/facts/authors", fields{"value": "Jan van der Berg; Martin King Jr.; The Fern Consortium"})
		marked := w.mark(w.bo, fields{"quote": "forty pots", "wording": awkward, "reading": fields{"verdict": "overstates", "note": "```\n" + awkward}})
		claim := claimAt(marked)
		w.ada.refused(http.StatusNotFound, http.MethodGet, claim+"/nanopub.trig", nil)
		send[any](w.bo, http.MethodPost, claim+"/assessments", fields{"status": "doubtful", "reasoning": "Few\npots."})
		u := w.visitor()

		for path, rows := range map[string]int{w.source + "/claims.csv": 3, "/exports/claims.csv": 3, claim + "/readings.csv": 1, "/exports/readings.csv": 1} {
			table, err := csv.NewReader(strings.NewReader(u.download(api.Prefix + path))).ReadAll()
			check(t, err)
			equal(t, "the rows of "+path, len(table)-1, rows)
			equal(t, "a guarded formula in "+path, slices.Contains(table[len(table)-1], "'"+awkward), true)
		}

		bibtex := u.download(api.Prefix + "/exports/sources.bib")
		contains(t, bibtex, "{van der Berg, Jan and King, Jr., Martin and {The Fern Consortium}}", `\textbraceleft{}a \textbackslash{}input\textbraceright{} 50\%`)
		entries, err := reflist.Read("sources.bib", []byte(bibtex))
		check(t, err)
		contains(t, fmt.Sprint(entries), "2403.00001")
		equal(t, "one source's BibTeX", u.download(api.Prefix+w.source+"/citation.bib"), bibtex)
		items := get[[]fields](u, "/exports/sources.json")
		equal(t, "CSL-JSON", fmt.Sprint(items[0]["title"], items[0]["issued"], items[0]["author"]), awkward+
			"map[date-parts:[[2024 3 1]]] [map[family:van der Berg given:Jan] map[family:King given:Martin suffix:Jr.] map[literal:The Fern Consortium]]")

		var rendered strings.Builder
		check(t, goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(u.download(api.Prefix+w.source+"/report.md")), &rendered))
		report, err := goquery.NewDocumentFromReader(strings.NewReader(rendered.String()))
		check(t, err)
		equal(t, "the report's title", report.Find("h1").Text(), awkward)
		equal(t, "the report's markup", fmt.Sprint(report.Find("script, img").Length(), report.Find("h2").Length(), report.Find("strong").Text()), "0 2Affirms the claim, but overstates its evidence")

		contains(t, u.download(api.Prefix+claim+"/nanopub.trig"), `\"q\" {a \\input}`, `"Few pots."`, "prov:wasDerivedFrom <https://arxiv.org/abs/2403.00001>")
		var review, article exchange.Thing
		check(t, json.Unmarshal([]byte(u.open(claim).text(`script[type="application/ld+json"]`)), &review))
		check(t, json.Unmarshal([]byte(u.open(w.source).text(`script[type="application/ld+json"]`)), &article))
		equal(t, "the review", fmt.Sprintln(review.Type, review.ClaimReviewed, review.ReviewRating.AlternateName, review.Author[0].Name), "ClaimReview "+awkward+" doubtful Bo Marsh\n")
		equal(t, "the article", article.Type+article.Name, "ScholarlyArticle"+awkward)

		for _, page := range []string{"/", w.source, claim} {
			for _, link := range u.open(page).Find("#export a").EachIter() {
				u.download(link.AttrOr("href", ""))
			}
		}
	})
}

func TestFeedsTellOfClaimsSourcesAndWatches(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		marked := w.mark(w.bo, fields{"quote": "forty pots", "wording": awkward, "reading": fields{"verdict": "overstates"}})
		w.must("watch", "add", "ferns", "--since", "2000", "--wait")
		watch := get[view.List[watches.Watch]](w.ada, "/watches").Items[0]
		const read = "Reading · Affirms the claim, but overstates its evidence “" + awkward
		for page, want := range map[string]string{
			w.source: read, claimAt(marked): read,
			"/watches/" + string(watch.ID): "Shade and the Growth of Ferns 2403.00001 An abstract",
		} {
			var feed struct {
				XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
				Entries []struct {
					Title   string `xml:"title"`
					Summary string `xml:"summary"`
				} `xml:"entry"`
			}
			check(t, xml.Unmarshal([]byte(w.visitor().download(w.ada.open(page).Find(`link[rel=alternate]`).AttrOr("href", ""))), &feed))
			contains(t, fmt.Sprint(feed.Entries), want)
		}
	})
}

func TestAnnotationsMoveToAnotherSite(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		first := w.mark(w.ada, fields{"quote": "forty pots", "wording": "Pots matter.", "stance": "qualifies", "conditions": "Indoors", "reading": fields{"verdict": "overstates", "note": "Too *few*.", "extent": "whole"}})
		w.mark(w.ada, fields{"quote": "each Monday", "claim": first.Claim.ID, "voice": "reported"})
		send[any](w.bo, http.MethodPost, instanceAt(first)+"/readings", fields{"verdict": "supports", "note": "Enough."})
		file := w.ada.download(api.Prefix + w.source + "/annotations.jsonld")

		other := newLab(t, testenv.Embedded(t))
		ada := other.serve().admin()
		contains(t, ada.imports(file, "")[2], "No stored source has the address “https://arxiv.org/abs/2403.00001”")
		other.addPaper(arxivtest.Invent("2403.00001"))
		const suggestion = " false false It is a suggestion that no person has accepted."
		for range 2 {
			equal(t, "the outcomes", strings.Join(ada.imports(file, ""), "|"), "1"+suggestion+"|2"+suggestion+"|3 true false|4 true true|5 true false|6 true false")
		}
		claim := get[claims.Claim](ada, claimAt(ada.instance(w.id, "forty pots")))
		pots, monday := claim.Instances[0], claim.Instances[1]
		equal(t, "the claim", fmt.Sprintln(claim.Wording, len(claim.Instances), pots.Stance, pots.Conditions, monday.Voice), "Pots matter. 2 qualifies Indoors reported\n")
		equal(t, "the readings", fmt.Sprintln(len(pots.Readings), pots.Readings[0].Verdict, pots.Readings[0].Note, pots.Readings[0].Extent), "1 overstates Too *few*. whole\n")
		equal(t, "the other steward's", pots.Comment, "Bo Marsh: Verdict: Qualifies the claim, and its evidence supports the qualified form.\n\nEnough.")

		w.ada.imports(file, "")
		equal(t, "the totals where they came from", fmt.Sprint(get[sources.Source](w.ada, w.source).Totals.Instances, len(get[instances.Instance](w.ada, instanceAt(first)).Readings)), "4 2")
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
	eachBench(t, func(t *testing.T, w bench) {
		for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), string(wide)} {
			equal(t, "the outcomes", strings.Join(w.bo.imports(saved, ""), "|"),
				"2 true false|3 true true|4 false false|5 false false It quotes no words of the text.|6 false false Its tags name two verdicts.")
		}
		equal(t, "the instances", get[sources.Source](w.bo, w.source).Totals.Instances, 5)
		equal(t, "the comment", w.bo.instance(w.id, "forty").Comment, "Très <b>few</b>.\n\nTags: pots\n\nreed: I agree.")
		w.bo.open(w.source).shows(".text .note", "Très <b>few</b>.", "No table.").shows("#not-found", "Snails prefer lettuce")
		w.bo.upload("/annotations", "", "h.json", file).expect(http.StatusOK).shows("#imported", "3 of 5", "With your reading", "Not found in the text", "Left out")

		contains(t, w.bo.imports(strings.Replace(file, "Evidence not shown", "unclear", 1), "")[1], "that reading stays")
		equal(t, "the verdict", w.bo.instance(w.id, "Monday").Readings[0].Verdict, graph.EvidenceNotShown)
		elsewhere := `{"bodyValue": "Here.", "target": {"source": "file:///ferns.pdf", "selector": {"type": "TextQuoteSelector", "exact": "north wall"}}}`
		equal(t, "in a named source", w.bo.imports(elsewhere, "?to=2403.00001")[0], "1 true false")
		for bad, cause := range map[string]string{file[:200]: "unexpected end", "[]": "no annotations", `{"items": 3}`: "items is a JSON number", "a,b": "not W3C"} {
			contains(t, w.bo.imports(bad, "")[0], cause)
		}
		w.bo.upload("/annotations", "", "h.json", "[]").expect(http.StatusUnprocessableEntity).shows("[role=alert]", "no annotations")
	})
}
