package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/instances"
	"stemma/readings/lineage"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/readings/view"
)

func TestReadingsMoveToANewVersion(t *testing.T) {
	const (
		moved   = "The ferns stood in forty pots along a north wall, and were measured each Monday."
		edited  = "We find that weekly watering reduces leaf loss by 30% compared with daily watering."
		deleted = "Slugs avoided every frond that had been sprayed with cold tea."
		drawing = "Moss is known to keep the soil beneath it damp for a week."
		light   = "Light was logged at noon by a meter that hung above the middle bench."
		added   = "A second season, in another glasshouse, gave much the same picture."
	)
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve("--public-url", "http://stemma.example.org")
		ada := s.Admin()
		bo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		paper := arxivtest.Invent("2403.00001")
		paper.Paragraphs = []string{moved, edited, drawing, deleted, light}
		id, other := l.AddPaper(paper), addProse(l, "2402.00002", "Moss", "Moss keeps soil damp.")
		source := "/sources/" + id
		ada.Refused(http.StatusNotFound, http.MethodGet, source+"/difference", nil)

		read := map[string]instances.Reading{}
		lab.Send[any](ada, http.MethodPost, source+"/instances", lab.Fields{"quote": moved})
		lab.Send[any](ada, http.MethodPost, source+"/instances", lab.Fields{"quote": deleted})
		for _, quote := range []string{moved, edited, deleted} {
			instance := ada.Instance(id, quote)
			read[quote] = lab.Send[instances.Reading](ada, http.MethodPost, lab.InstanceAt(instance)+"/readings", lab.Fields{"verdict": "supports", "weighed": []string{instance.Anchor.Passage}})
		}
		bos := lab.Send[instances.Reading](bo, http.MethodPost, "/instances/"+string(read[edited].Instance)+"/readings", lab.Fields{"verdict": "overstates"})
		link := drawLink(s.Invite(ada, "robo", "Robo", graph.RoleSteward, true), id, lab.Fields{"quote": drawing, "on": other, "relation": "repeats", "fidelity": "faithful"})
		request := lab.Send[examinations.Request](ada, http.MethodPost, source+"/requests", lab.Fields{"brief": "Look."})
		examination := lab.Send[examinations.Examination](ada, http.MethodPost, "/requests/"+string(request.ID)+"/take-up", lab.Fields{})
		finding := func(quote, note string) string {
			return "/findings/" + string(lab.Send[examinations.Finding](ada, http.MethodPost, "/examinations/"+string(examination.ID)+"/findings", lab.Fields{"quote": quote, "note": note}).ID)
		}
		kept, lost := finding("forty pots", "Few pots."), finding("cold tea", "Which tea?")

		paper.Version, paper.Paragraphs = 2, []string{strings.Replace(edited, "30%", "20%", 1), drawing, light, added, moved}
		l.AddPaper(paper)

		marked := func(reading instances.Reading) bool {
			return lab.Get[instances.Reading](ada, "/readings/"+string(reading.ID)).QuoteChanged
		}
		expect.Equal(t, "the marks", fmt.Sprint(marked(read[moved]), marked(read[edited]), marked(read[deleted])), "false true true")
		expect.Equal(t, "the moved quote's passage", ada.Instance(id, "forty pots").Anchor.Passage, "S1.p5")
		expect.Equal(t, "the link's passage", lab.Get[links.Link](ada, linkAt(link)).Anchor.Passage, "S1.p2")
		expect.Equal(t, "the findings' places", fmt.Sprint(lab.Get[examinations.Finding](ada, kept).Anchor.Passage, lab.Get[examinations.Finding](ada, lost).Anchor), "S1.p5<nil>")
		totals := lab.Get[sources.Source](ada, source).Totals
		expect.Equal(t, "the totals", fmt.Sprint(totals.Readings, totals.QuoteChanged), "4 3")
		expect.Equal(t, "Ada's queue", waiting(ada, "kind=another_look"), "quote_lost quote_lost")
		ada.Open(source).Shows(".figures", "3 for another look", "What changed").Shows("#not-found", "Needs another look", "My reading still stands", "Move the instance")

		difference := lab.Get[texts.Difference](ada, source+"/difference")
		expect.Equal(t, "the versions compared", fmt.Sprint(difference.From.Text.Version, difference.To.Text.Version), "1 2")
		expect.Equal(t, "the passages", difference.Passages, texts.Fates{Kept: 6, Moved: 1, Changed: 1, Dropped: 1, Added: 1})
		fates := func(difference texts.Difference) string {
			var told []string
			for _, claim := range difference.Claims {
				if claim.Claim.Standing == graph.Accepted || strings.Contains(claim.Claim.Wording, "watering") {
					told = append(told, fmt.Sprint(claim.Fate, " ", len(claim.Quotes[0].Readings)))
				}
			}
			slices.Sort(told)
			return strings.Join(told, ", ")
		}
		expect.Equal(t, "the claims, with their readings", fates(difference), "changed 2, dropped 1, kept 1")
		ada.Open(source+"/difference?from=v1&to=v2").Shows("#claims-changed del", "30%").Shows("#claims-changed ins", "20%").
			Shows("#claims-dropped", deleted).Shows(".change.kept", "Moved", moved).Shows(".change.added", added)
		s.Visitor().Open(source+"/difference").Shows("#passages", "not openly licensed", "1 changed")
		expect.Equal(t, "the passages that a visitor gets", len(lab.Get[texts.Difference](s.Visitor(), source+"/difference").Changes), 0)
		expect.Contains(t, ada.Refused(http.StatusNotFound, http.MethodGet, source+"/difference?from=v7", nil).Detail, `no stored text "v7"`)

		earlier := ada.Open(source+"/text?text=v1").Shows("#other-text", "not the current text").Shows("mark", edited, "cold tea").Shows(".margin", "its evidence supports it", "Which tea?")
		expect.Equal(t, "the forms on an earlier text", earlier.Find("main form").Length(), 0)
		for _, instance := range lab.Get[view.List[instances.Instance]](ada, source+"/instances?text="+read[deleted].Text).Items {
			if instance.ID == read[deleted].Instance {
				expect.Equal(t, "the deleted quote in its own text", instance.Anchor.Exact, deleted)
			}
		}

		// Moving the instance to the new words does not carry its readings over.
		ada.Submit("/instances/"+string(read[edited].Instance)+"/place", url.Values{"quote": {paper.Paragraphs[0]}}).Expect(http.StatusOK)
		expect.Equal(t, "Bo's queue", waiting(bo, "kind=another_look"), "quote_changed")
		expect.Equal(t, "the claims after that", fates(lab.Get[texts.Difference](ada, source+"/difference")), "changed 2, dropped 1, kept 1")
		confirm := "/readings/" + string(bos.ID) + "/confirm"
		ada.Refused(http.StatusForbidden, http.MethodPost, confirm, nil)
		bo.Refused(http.StatusConflict, http.MethodPost, confirm, lab.Fields{"text": bos.Text})
		bo.Submit(confirm, url.Values{"text": {difference.To.Text.Hash}, "back": {source}}).Expect(http.StatusOK).Shows(".margin", "confirmed").Shows("#history", "Reading confirmed")
		expect.Equal(t, "the marks after Bo's answer", fmt.Sprint(marked(bos), marked(read[edited])), "false true")
		lab.Send[any](ada, http.MethodPost, "/instances/"+string(read[edited].Instance)+"/readings", lab.Fields{"verdict": "unclear", "reason": "The number fell."})
		lab.Send[any](ada, http.MethodPost, "/readings/"+string(read[deleted].ID)+"/confirm", nil)
		expect.Equal(t, "the queues at the end", waiting(ada, "kind=another_look")+waiting(bo, "kind=another_look"), "")
		expect.Equal(t, "the marks at the end", lab.Get[sources.Source](ada, source).Totals.QuoteChanged, 0)

		paper.Version, paper.Paragraphs[0] = 3, strings.Replace(edited, "30%", "5%", 1)
		l.AddPaper(paper)
		expect.Equal(t, "the marks after a further edit", fmt.Sprint(marked(bos), marked(read[deleted]), marked(read[moved])), "true false false")
	})
}

func TestNearIdenticalTextsAreSuggestedAsCopies(t *testing.T) {
	testenv.Long(t, "adds its texts in every order")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		told := func(source string) string {
			var lines []string
			for _, link := range ada.Copies(source) {
				lines = append(lines, fmt.Sprint(link.Source.Title, " of ", link.On.Title, " ", link.Standing))
			}
			slices.Sort(lines)
			return strings.Join(lines, "; ")
		}
		dates := map[string]string{"Release": "2024-01-01", "Repost": "2024-02-01", "Digest": "2024-03-01"}
		ids := map[string]string{}
		for i, order := range [][]string{{"Release", "Repost", "Digest"}, {"Repost", "Release", "Digest"}, {"Digest", "Repost", "Release"}} {
			for _, title := range order {
				ids[title] = l.AddArticle(title, dates[title], "From our "+title+" desk. "+samples.Article(fmt.Sprint("bracken", i)))
			}
			expect.Equal(t, fmt.Sprint("the copies after ", order), told(ids["Release"]), "Digest of Release suggested; Repost of Release suggested")
			expect.Equal(t, fmt.Sprint("the last one's after ", order), told(ids["Digest"]), "Digest of Release suggested")
		}
		release, repost, digest := "/sources/"+ids["Release"], ada.Copies(ids["Repost"])[0], ada.Copies(ids["Digest"])[0]
		ada.Open(release).Shows("#copies", "May be republished as Repost", "Suggested by the copy finder")
		ada.Open("/sources/"+ids["Repost"]).Shows("#copies", "May be a copy of Release", "% of their wording")
		ada.Open("/sources/"+ids["Repost"]+"/difference?from_source="+ids["Release"]).Shows(".change ins", "Repost")

		first := lab.Send[instances.Instance](ada, http.MethodPost, release+"/instances", lab.Fields{"quote": "held 7 fronds"})
		lab.Send[any](ada, http.MethodPost, "/sources/"+ids["Repost"]+"/instances", lab.Fields{"quote": "held 7 fronds", "claim": first.Claim.ID})
		expect.Equal(t, "the map before", lab.Get[lineage.ClaimMap](ada, lab.ClaimAt(first)+"/map").Totals, lineage.MapTotals{Sources: 2, Independent: 2})
		ada.Submit(linkAt(repost)+"/accept", url.Values{"back": {release}}).Expect(http.StatusOK).Shows("#copies", "Republished as Repost")
		expect.Equal(t, "the map after", lab.Get[lineage.ClaimMap](ada, lab.ClaimAt(first)+"/map").Totals, lineage.MapTotals{Sources: 2, Links: 1, Repetitions: 1, Origins: 1})
		accepted := lab.Get[links.Link](ada, linkAt(repost))
		expect.Equal(t, "an accepted copy", fmt.Sprint(accepted.Relation, accepted.Instance, accepted.Whole), "republishestrue")
		lab.Send[any](ada, http.MethodPost, linkAt(digest)+"/dismiss", nil)
		// Another date would turn a suggestion round, but decisions stand.
		lab.Send[any](ada, http.MethodPut, release+"/facts/published", lab.Fields{"value": "2025"})
		l.AddArticle("Other", "2023-01-01", samples.Article("moss"))
		expect.Equal(t, "the decisions", told(ids["Release"]), "Digest of Release dismissed; Repost of Release accepted")
		lab.Send[any](ada, http.MethodPost, linkAt(digest)+"/reverse", nil)
		ada.Refused(http.StatusConflict, http.MethodPost, linkAt(digest)+"/reverse", nil)
		ada.Open(release).Shows("#copies", "A copy of Digest")
	})
}
