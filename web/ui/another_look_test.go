package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stemma/readings/examinations"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/readings/texts"
)

func TestAChangedSentenceOrTableAsksForAnotherLook(t *testing.T) {
	const (
		denied   = "Shade cloth raises the yield of lettuce in summer"
		narrowed = "Mulch keeps the beds damp for a week"
		dosed    = "The seedlings were sprayed each dawn"
		moved    = "Slugs avoided every leaf that had been sprayed with tea"
		tabled   = "Heads were heavier under the cloth"
		drawing  = "Moss is known to keep soil cool"
		first    = "# Lettuce\n\n" + denied + ".\n\n" + narrowed + ".\n\n" + dosed + " with 5 mM salt.\n\n" + moved + ".\n\n" + tabled + ".\n\n" + drawing + ".\n\n" +
			"| Bed | Grams |\n|---|---|\n| Cloth | 410 |\n| Open | 300 |\n"
	)
	second := strings.NewReplacer("Shade cloth", "We find no evidence that shade cloth", "a week", "a week only when they are flooded", "mM", "mm",
		moved+".\n\n", "", "soil cool.", "soil cool, or so it was thought. "+strings.Replace(moved, " that", "\nthat", 1)+".", "410", "290").Replace(first)
	eachLab(t, func(t *testing.T, l *lab) {
		ada := l.serve().admin()
		id, other := strings.Fields(l.must("add", l.file("first.md", []byte(first))))[1], l.addProse("2402.00002", "Moss", "Moss keeps soil cool.")
		source := "/sources/" + id
		attach := func(text string) string {
			l.must("add", "--to", id, l.file("next.md", []byte(text)))
			return get[texts.Text](ada, source+"/text").Summary.Hash
		}
		v1 := get[texts.Text](ada, source+"/text")
		read := func(quote string, weighed ...string) string {
			instance := send[instances.Instance](ada, http.MethodPost, source+"/instances", fields{"quote": quote})
			reading := fields{"verdict": "supports", "weighed": append([]string{}, weighed...)}
			return "/readings/" + string(send[instances.Reading](ada, http.MethodPost, instanceAt(instance)+"/readings", reading).ID)
		}
		readings := []string{read(denied), read(narrowed), read(dosed), read(moved), read(tabled, v1.Passages[len(v1.Passages)-1].ID)}
		link := ada.link(id, fields{"quote": drawing, "on": other, "relation": "repeats", "fidelity": "faithful"})
		request := send[examinations.Request](ada, http.MethodPost, source+"/requests", fields{"brief": "Look."})
		examination := send[examinations.Examination](ada, http.MethodPost, "/requests/"+string(request.ID)+"/take-up", fields{})
		finding := send[examinations.Finding](ada, http.MethodPost, "/examinations/"+string(examination.ID)+"/findings", fields{"quote": "each dawn", "note": "A strong dose."})
		marks := func() string {
			var marked []bool
			for _, reading := range readings {
				marked = append(marked, get[instances.Reading](ada, reading).QuoteChanged)
			}
			return fmt.Sprint(marked, get[sources.Source](ada, source).Totals.QuoteChanged,
				get[links.Link](ada, linkAt(link)).QuoteChanged, get[examinations.Finding](ada, "/findings/"+string(finding.ID)).QuoteChanged)
		}
		const none = "[false false false false false] 0 false false"
		equal(t, "the marks at first", marks(), none)
		v2 := attach(second)
		equal(t, "the marks after the revision", marks(), "[true true true false true] 4 true true")
		equal(t, "the queue", ada.waiting("kind=another_look"), "quote_changed quote_changed quote_changed quote_changed")
		ada.open(source).shows("#record", "Another text is current because it arrived later").shows(".margin", "Its sentence has changed since")
		ada.open(linkAt(link)).shows(".card.link", "Needs another look")

		send[any](ada, http.MethodPost, source+"/texts/"+v1.Summary.Hash+"/choose", fields{})
		equal(t, "the marks with the first text chosen", marks(), none)
		send[any](ada, http.MethodPost, source+"/texts/"+v2+"/choose", fields{})
		send[any](ada, http.MethodPost, readings[4]+"/confirm", nil)
		readings[0] = "/readings/" + string(send[instances.Reading](ada, http.MethodPost, "/instances/"+string(get[instances.Reading](ada, readings[0]).Instance)+"/readings",
			fields{"verdict": "unclear", "reason": "It is denied."}).ID)
		send[any](ada, http.MethodPost, linkAt(link)+"/accept", fields{})
		equal(t, "the marks after three answers", marks(), "[false true true false false] 2 false true")

		for text, want := range map[string]bool{second + "\nIt rained.\n": false, strings.Replace(second, "290", "150", 1): true} {
			done := l.run("add", "--to", id, l.file("next.md", []byte(text)))
			contains(t, done.stderr, "because a steward chose it")
			texts := get[sources.Source](ada, source).Texts
			latest := texts[0]
			for _, text := range texts {
				if text.Retrieved > latest.Retrieved {
					latest = text
				}
			}
			send[any](ada, http.MethodPost, source+"/texts/"+latest.Hash+"/choose", fields{})
			equal(t, "the mark of the confirmed reading", get[instances.Reading](ada, readings[4]).QuoteChanged, want)
		}
		send[any](ada, http.MethodPost, source+"/texts/"+v1.Summary.Hash+"/choose", fields{})
		send[any](ada, http.MethodPost, source+"/texts/"+v2+"/detach", fields{})
		equal(t, "the mark of a reading that was made in a detached text", get[instances.Reading](ada, readings[0]).QuoteChanged, true)
	})
}

func TestTypedDatesInTheFutureAreRefused(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		ada := l.serve().admin()
		source := "/sources/" + l.addProse("2402.00002", "Moss", "Moss keeps soil cool.")
		for _, refusal := range []string{
			ada.refused(http.StatusUnprocessableEntity, http.MethodPost, source+"/corrections", fields{"kind": "retraction", "note": "Told.", "date": "2099"}).Detail,
			ada.refused(http.StatusUnprocessableEntity, http.MethodPut, source+"/facts/published", fields{"value": "2099-01"}).Detail,
			ada.refused(http.StatusUnprocessableEntity, http.MethodPut, source+"/facts/version_date", fields{"value": "1 May 2099"}).Detail,
		} {
			contains(t, refusal, "in the future")
		}
	})
}
