package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/readings/view"
	"stemma/web/api"
	"stemma/web/ui"
)

// Words of the licensed paper that lie beyond a short quote: the end of a long finding, and what stands around a marked phrase.
var beyondShortQuotes = regexp.MustCompile(`(?i)zygote|quillwort|xylem`)

func licensedPaper() arxivtest.Paper {
	paper := arxivtest.Invent("2403.00001")
	paper.Paragraphs = []string{
		"We find that weekly watering reduces leaf loss by 30% compared with daily watering in pots that stood along the northern wall of the " +
			"glasshouse throughout the autumn and the following winter, whatever their substrate, their diameter, their drainage, their " +
			"distance from the heating and their exposure to draughts, and whatever the age of each zygote.",
		"Beside a quillwort, forty pots held xylem samples.",
	}
	return paper
}

// workOn does to the paper all that can copy its words elsewhere, and gives the ids that stand after each word of a route.
func workOn(u, rival *user, source, other string) map[string][]string {
	ids := map[string][]string{
		"sources": {source}, "join": {path.Base(u.invitation(graph.RoleReader, false).Path)}, "reset": {path.Base(u.resetLink("ada"))},
		"submissions": {string(get[view.List[background.Submission]](u, "/submissions").Items[0].ID)},
	}
	post := func(kind, to string, body fields) string {
		id := send[struct{ ID string }](u, http.MethodPost, to, body).ID
		ids[kind] = append(ids[kind], id)
		return id
	}
	at := "/sources/" + source
	post("watches", "/watches", fields{"query": "lichen"})
	ids["jobs"] = []string{string(get[sources.Source](u, at).ModelJob.ID)}
	extracted := u.instance(source, "weekly watering")
	contains(u.t, extracted.Claim.Wording, "zygote")
	asQuoted := send[instances.Instance](u, http.MethodPost, at+"/instances", fields{"passage": extracted.Anchor.Passage})
	phrase := send[instances.Instance](u, http.MethodPost, at+"/instances", fields{"quote": "forty pots"})
	misquoted := send[instances.Instance](u, http.MethodPost, at+"/instances", fields{"quote": strings.Replace(extracted.Quote, "30%", "70%", 1)})

	request := post("requests", at+"/requests", fields{"brief": "Check the data."})
	examination := post("examinations", "/requests/"+request+"/take-up", fields{})
	post("findings", "/examinations/"+examination+"/findings", fields{"quote": "forty pots", "note": "Few."})
	finding := post("findings", "/examinations/"+examination+"/findings", fields{"passage": extracted.Anchor.Passage, "note": "No controls."})
	for _, instance := range []instances.Instance{extracted, asQuoted, phrase, misquoted} {
		ids["instances"], ids["claims"] = append(ids["instances"], string(instance.ID)), append(ids["claims"], string(instance.Claim.ID))
		post("readings", instanceAt(instance)+"/readings", fields{"verdict": "overstates", "weighed": []string{extracted.Anchor.Passage}, "findings": []string{finding}})
	}
	contested := send[instances.Reading](rival, http.MethodPost, instanceAt(asQuoted)+"/readings", fields{"verdict": "supports"})
	dispute := post("disputes", "/disputes", fields{"subject": contested.ID, "verdict": "overstates"})
	turn := turnOf("overstates", false)
	turn["kind"], turn["text"] = "turn", `It has "weekly watering reduces leaf loss", and "`+strings.Replace(extracted.Quote[:len(extracted.Quote)-40], "30%", "70%", 1)+`".`
	send[any](u, http.MethodPost, "/disputes/"+dispute+"/moves", turn)
	post("links", at+"/links", fields{"instance": extracted.ID, "on": other, "relation": "derives_from", "fidelity": "strengthened"})
	post("links", "/sources/"+other+"/links", fields{"quote": "forty pots", "on": source, "on_instance": extracted.ID, "relation": "repeats", "fidelity": "strengthened"})
	post("examinations", claimAt(asQuoted)+"/examinations", fields{"source": source, "brief": "Look.", "facets": []string{"data"}})
	send[any](u, http.MethodPost, at+"/corrections", fields{"kind": "expression_of_concern", "note": "Few pots."})
	send[any](u, http.MethodPost, claimAt(asQuoted)+"/assessments", fields{"status": "doubtful", "reasoning": "No controls."})
	send[any](u, http.MethodPost, claimAt(extracted)+"/relations", fields{"kind": "specifies", "to": phrase.Claim.ID})
	send[any](u, http.MethodPost, claimAt(misquoted)+"/merge", fields{"into": asQuoted.Claim.ID})
	send[any](u, http.MethodPut, claimAt(asQuoted)+"/wording", fields{"wording": "Weekly watering is enough."})
	return ids
}

// readingAddresses fills every GET route in with each id that fits, and with queries that lead to the paper's body.
func readingAddresses(t *testing.T, ids map[string][]string, passage string) (addresses []string) {
	queries := []string{"", "?" + url.Values{
		"q": {"draughts"}, "wording": {"weekly watering"}, "exact": {"forty pots held"}, "passage": {passage}, "end": {"40"}, "view": {"marked"},
	}.Encode()}
	for _, route := range mountedRoutes() {
		if route.Method != http.MethodGet || strings.HasPrefix(route.Path, ui.AssetPrefix) {
			continue
		}
		paths := []string{route.Path}
		if before, after, ok := strings.Cut(route.Path, "/:id"); ok {
			paths = nil
			for _, id := range ids[path.Base(before)] {
				paths = append(paths, before+"/"+id+after)
			}
		}
		if len(paths) == 0 || strings.Contains(paths[0], "/:") {
			t.Errorf("workOn makes nothing for %s to show", route.Path)
		}
		for _, filled := range paths {
			for _, query := range queries {
				addresses = append(addresses, filled+query)
			}
		}
	}
	return addresses
}

// beyondQuotesAt lists the addresses whose reply holds more of the paper than short quotes.
func (u *user) beyondQuotesAt(addresses []string) []string {
	return u.finds(beyondShortQuotes, addresses)
}

func TestVisitorsSeeOnlyOpenlyLicensedSourcesWhole(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.withModel(readsFerns)
		s := l.serve("--public-url", "http://stemma.example.org")
		id, ada, visitor := l.addPaper(licensedPaper()), s.admin(), s.visitor()
		source := "/sources/" + id
		passages := get[texts.Text](ada, source+"/text").Passages
		addresses := readingAddresses(t, workOn(ada, s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), id, l.addPaper(arxivtest.Invent("2403.00009"))), passages[len(passages)-1].ID)
		searched := func(u *user) string {
			// A finished submission waits for the index.
			l.must("add", id)
			return fmt.Sprint(u.beyondQuotesAt([]string{"/search?q=draughts&kind=passage", api.Prefix + "/search?q=forty"}))
		}

		equal(t, "what search gives away", searched(visitor), "[]")
		equal(t, "what a suggestion gives away", len(visitor.beyondQuotesAt([]string{"/search?q=quilwort", "/search?q=zygota"})), 0)
		equal(t, "what a steward is offered", len(ada.beyondQuotesAt([]string{"/search?q=quilwort", "/search?q=zygota"})), 2)
		equal(t, "what is counted of hidden words", visitor.open("/search?counts=all&q=zygote").text(".filters"), "")
		equal(t, "what any route gives away", strings.Join(visitor.beyondQuotesAt(addresses), "\n"), "")
		visitor.open(source).shows("main", "shade increases the growth of ferns", "weekly watering reduces leaf loss", "forty pots")
		visitor.refused(http.StatusUnauthorized, http.MethodGet, source+"/copy", nil)

		whole := []string{source, source + "/copy", api.Prefix + source + "/text", api.Prefix + source + "/copy", api.Prefix + source + "/instances"}
		reader := s.invite(ada, "rey", "Rey Holt", graph.RoleReader, false)
		equal(t, "what a reader gets whole", fmt.Sprint(reader.beyondQuotesAt(whole)), fmt.Sprint(whole))
		send[any](ada, http.MethodPut, source+"/facts/licence", fields{"value": "CC BY 4.0"})
		equal(t, "what a visitor gets of an open source", fmt.Sprint(visitor.beyondQuotesAt(whole)), fmt.Sprint(whole))
		equal(t, "what search finds of an open source", searched(visitor), searched(reader))
		visitor.open("/search?q=quillwort").shows("main", "xylem samples")
	})
}
