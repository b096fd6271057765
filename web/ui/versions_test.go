package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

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
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve("--public-url", "http://stemma.example.org")
		ada := s.admin()
		bo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		paper := arxivtest.Invent("2403.00001")
		paper.Paragraphs = []string{moved, edited, drawing, deleted, light}
		id, other := l.addPaper(paper), l.addProse("2402.00002", "Moss", "Moss keeps soil damp.")
		source := "/sources/" + id
		ada.refused(http.StatusNotFound, http.MethodGet, source+"/difference", nil)

		read := map[string]instances.Reading{}
		send[any](ada, http.MethodPost, source+"/instances", fields{"quote": moved})
		send[any](ada, http.MethodPost, source+"/instances", fields{"quote": deleted})
		for _, quote := range []string{moved, edited, deleted} {
			instance := ada.instance(id, quote)
			read[quote] = send[instances.Reading](ada, http.MethodPost, instanceAt(instance)+"/readings", fields{"verdict": "supports", "weighed": []string{instance.Anchor.Passage}})
		}
		bos := send[instances.Reading](bo, http.MethodPost, "/instances/"+string(read[edited].Instance)+"/readings", fields{"verdict": "overstates"})
		link := s.invite(ada, "robo", "Robo", graph.RoleSteward, true).link(id, fields{"quote": drawing, "on": other, "relation": "repeats", "fidelity": "faithful"})
		request := send[examinations.Request](ada, http.MethodPost, source+"/requests", fields{"brief": "Look."})
		examination := send[examinations.Examination](ada, http.MethodPost, "/requests/"+string(request.ID)+"/take-up", fields{})
		finding := func(quote, note string) string {
			return "/findings/" + string(send[examinations.Finding](ada, http.MethodPost, "/examinations/"+string(examination.ID)+"/findings", fields{"quote": quote, "note": note}).ID)
		}
		kept, lost := finding("forty pots", "Few pots."), finding("cold tea", "Which tea?")

		paper.Version, paper.Paragraphs = 2, []string{strings.Replace(edited, "30%", "20%", 1), drawing, light, added, moved}
		l.addPaper(paper)

		marked := func(reading instances.Reading) bool {
			return get[instances.Reading](ada, "/readings/"+string(reading.ID)).QuoteChanged
		}
		equal(t, "the marks", fmt.Sprint(marked(read[moved]), marked(read[edited]), marked(read[deleted])), "false true true")
		equal(t, "the moved quote's passage", ada.instance(id, "forty pots").Anchor.Passage, "S1.p5")
		equal(t, "the link's passage", get[links.Link](ada, linkAt(link)).Anchor.Passage, "S1.p2")
		equal(t, "the findings' places", fmt.Sprint(get[examinations.Finding](ada, kept).Anchor.Passage, get[examinations.Finding](ada, lost).Anchor), "S1.p5<nil>")
		totals := get[sources.Source](ada, source).Totals
		equal(t, "the totals", fmt.Sprint(totals.Readings, totals.QuoteChanged), "4 3")
		equal(t, "Ada's queue", ada.waiting("kind=another_look"), "quote_lost quote_lost")
		ada.open(source).shows(".figures", "3 for another look", "What changed").shows("#not-found", "Needs another look", "My reading still stands", "Move the instance")

		difference := get[texts.Difference](ada, source+"/difference")
		equal(t, "the versions compared", fmt.Sprint(difference.From.Text.Version, difference.To.Text.Version), "1 2")
		equal(t, "the passages", difference.Passages, texts.Fates{Kept: 6, Moved: 1, Changed: 1, Dropped: 1, Added: 1})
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
		equal(t, "the claims, with their readings", fates(difference), "changed 2, dropped 1, kept 1")
		ada.open(source+"/difference?from=v1&to=v2").shows("#claims-changed del", "30%").shows("#claims-changed ins", "20%").
			shows("#claims-dropped", deleted).shows(".change.kept", "Moved", moved).shows(".change.added", added)
		s.visitor().open(source+"/difference").shows("#passages", "not openly licensed", "1 changed")
		equal(t, "the passages that a visitor gets", len(get[texts.Difference](s.visitor(), source+"/difference").Changes), 0)
		contains(t, ada.refused(http.StatusNotFound, http.MethodGet, source+"/difference?from=v7", nil).Detail, `no stored text "v7"`)

		earlier := ada.open(source+"/text?text=v1").shows("#other-text", "not the current text").shows("mark", edited, "cold tea").shows(".margin", "its evidence supports it", "Which tea?")
		equal(t, "the forms on an earlier text", earlier.Find("main form").Length(), 0)
		for _, instance := range get[view.List[instances.Instance]](ada, source+"/instances?text="+read[deleted].Text).Items {
			if instance.ID == read[deleted].Instance {
				equal(t, "the deleted quote in its own text", instance.Anchor.Exact, deleted)
			}
		}

		// Moving the instance to the new words does not carry its readings over.
		ada.submit("/instances/"+string(read[edited].Instance)+"/place", url.Values{"quote": {paper.Paragraphs[0]}}).expect(http.StatusOK)
		equal(t, "Bo's queue", bo.waiting("kind=another_look"), "quote_changed")
		equal(t, "the claims after that", fates(get[texts.Difference](ada, source+"/difference")), "changed 2, dropped 1, kept 1")
		confirm := "/readings/" + string(bos.ID) + "/confirm"
		ada.refused(http.StatusForbidden, http.MethodPost, confirm, nil)
		bo.refused(http.StatusConflict, http.MethodPost, confirm, fields{"text": bos.Text})
		bo.submit(confirm, url.Values{"text": {difference.To.Text.Hash}, "back": {source}}).expect(http.StatusOK).shows(".margin", "confirmed").shows("#history", "Reading confirmed")
		equal(t, "the marks after Bo's answer", fmt.Sprint(marked(bos), marked(read[edited])), "false true")
		send[any](ada, http.MethodPost, "/instances/"+string(read[edited].Instance)+"/readings", fields{"verdict": "unclear", "reason": "The number fell."})
		send[any](ada, http.MethodPost, "/readings/"+string(read[deleted].ID)+"/confirm", nil)
		equal(t, "the queues at the end", ada.waiting("kind=another_look")+bo.waiting("kind=another_look"), "")
		equal(t, "the marks at the end", get[sources.Source](ada, source).Totals.QuoteChanged, 0)

		paper.Version, paper.Paragraphs[0] = 3, strings.Replace(edited, "30%", "5%", 1)
		l.addPaper(paper)
		equal(t, "the marks after a further edit", fmt.Sprint(marked(bos), marked(read[deleted]), marked(read[moved])), "true false false")
	})
}

// article is long enough to have a fingerprint, and shares little with one on another topic.
func article(topic string) string {
	var text strings.Builder
	for day := range 30 {
		fmt.Fprintf(&text, "On day %d the %s bed held %d fronds of %s fern. ", day, topic, 3*day+7, topic)
	}
	return text.String()
}

func (l *lab) addArticle(title, date, text string) string {
	l.t.Helper()
	file := l.file("post.md", fmt.Appendf(nil, "---\ntitle: %s\ndate: %s\n---\n\n%s\n", title, date, text))
	return strings.Fields(l.must("add", file))[1]
}

func (u *user) copies(source string) []links.Link {
	u.t.Helper()
	return get[links.Copies](u, "/sources/"+source+"/copies").Items
}

func TestNearIdenticalTextsAreSuggestedAsCopies(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		told := func(source string) string {
			var lines []string
			for _, link := range ada.copies(source) {
				lines = append(lines, fmt.Sprint(link.Source.Title, " of ", link.On.Title, " ", link.Standing))
			}
			slices.Sort(lines)
			return strings.Join(lines, "; ")
		}
		dates := map[string]string{"Release": "2024-01-01", "Repost": "2024-02-01", "Digest": "2024-03-01"}
		ids := map[string]string{}
		for i, order := range [][]string{{"Release", "Repost", "Digest"}, {"Repost", "Release", "Digest"}, {"Digest", "Repost", "Release"}} {
			for _, title := range order {
				ids[title] = l.addArticle(title, dates[title], "From our "+title+" desk. "+article(fmt.Sprint("bracken", i)))
			}
			equal(t, fmt.Sprint("the copies after ", order), told(ids["Release"]), "Digest of Release suggested; Repost of Release suggested")
			equal(t, fmt.Sprint("the last one's after ", order), told(ids["Digest"]), "Digest of Release suggested")
		}
		release, repost, digest := "/sources/"+ids["Release"], ada.copies(ids["Repost"])[0], ada.copies(ids["Digest"])[0]
		ada.open(release).shows("#copies", "May be republished as Repost", "Suggested by the copy finder")
		ada.open("/sources/"+ids["Repost"]).shows("#copies", "May be a copy of Release", "% of their wording")
		ada.open("/sources/"+ids["Repost"]+"/difference?from_source="+ids["Release"]).shows(".change ins", "Repost")

		first := send[instances.Instance](ada, http.MethodPost, release+"/instances", fields{"quote": "held 7 fronds"})
		send[any](ada, http.MethodPost, "/sources/"+ids["Repost"]+"/instances", fields{"quote": "held 7 fronds", "claim": first.Claim.ID})
		equal(t, "the map before", get[lineage.ClaimMap](ada, claimAt(first)+"/map").Totals, lineage.MapTotals{Sources: 2, Independent: 2})
		ada.submit(linkAt(repost)+"/accept", url.Values{"back": {release}}).expect(http.StatusOK).shows("#copies", "Republished as Repost")
		equal(t, "the map after", get[lineage.ClaimMap](ada, claimAt(first)+"/map").Totals, lineage.MapTotals{Sources: 2, Links: 1, Repetitions: 1, Origins: 1})
		accepted := get[links.Link](ada, linkAt(repost))
		equal(t, "an accepted copy", fmt.Sprint(accepted.Relation, accepted.Instance, accepted.Whole), "republishestrue")
		send[any](ada, http.MethodPost, linkAt(digest)+"/dismiss", nil)
		// Another date would turn a suggestion round, but decisions stand.
		send[any](ada, http.MethodPut, release+"/facts/published", fields{"value": "2025"})
		l.addArticle("Other", "2023-01-01", article("moss"))
		equal(t, "the decisions", told(ids["Release"]), "Digest of Release dismissed; Repost of Release accepted")
		send[any](ada, http.MethodPost, linkAt(digest)+"/reverse", nil)
		ada.refused(http.StatusConflict, http.MethodPost, linkAt(digest)+"/reverse", nil)
		ada.open(release).shows("#copies", "A copy of Digest")
	})
}
