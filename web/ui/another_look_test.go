package ui_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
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
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		ada := l.Serve().Admin()
		id, other := strings.Fields(l.Must("add", l.File("first.md", []byte(first))))[1], addProse(l, "2402.00002", "Moss", "Moss keeps soil cool.")
		source := "/sources/" + id
		attach := func(text string) string {
			l.Must("add", "--to", id, l.File("next.md", []byte(text)))
			return lab.Get[texts.Text](ada, source+"/text").Summary.Hash
		}
		v1 := lab.Get[texts.Text](ada, source+"/text")
		read := func(quote string, weighed ...string) string {
			instance := lab.Send[instances.Instance](ada, http.MethodPost, source+"/instances", lab.Fields{"quote": quote})
			reading := lab.Fields{"verdict": "supports", "weighed": append([]string{}, weighed...)}
			return "/readings/" + string(lab.Send[instances.Reading](ada, http.MethodPost, lab.InstanceAt(instance)+"/readings", reading).ID)
		}
		readings := []string{read(denied), read(narrowed), read(dosed), read(moved), read(tabled, v1.Passages[len(v1.Passages)-1].ID)}
		link := drawLink(ada, id, lab.Fields{"quote": drawing, "on": other, "relation": "repeats", "fidelity": "faithful"})
		request := lab.Send[examinations.Request](ada, http.MethodPost, source+"/requests", lab.Fields{"brief": "Look."})
		examination := lab.Send[examinations.Examination](ada, http.MethodPost, "/requests/"+string(request.ID)+"/take-up", lab.Fields{})
		finding := lab.Send[examinations.Finding](ada, http.MethodPost, "/examinations/"+string(examination.ID)+"/findings", lab.Fields{"quote": "each dawn", "note": "A strong dose."})
		marks := func() string {
			var marked []bool
			for _, reading := range readings {
				marked = append(marked, lab.Get[instances.Reading](ada, reading).QuoteChanged)
			}
			return fmt.Sprint(marked, lab.Get[sources.Source](ada, source).Totals.QuoteChanged,
				lab.Get[links.Link](ada, linkAt(link)).QuoteChanged, lab.Get[examinations.Finding](ada, "/findings/"+string(finding.ID)).QuoteChanged)
		}
		const none = "[false false false false false] 0 false false"
		expect.Equal(t, "the marks at first", marks(), none)
		v2 := attach(second)
		expect.Equal(t, "the marks after the revision", marks(), "[true true true false true] 4 true true")
		expect.Equal(t, "the queue", waiting(ada, "kind=another_look"), "quote_changed quote_changed quote_changed quote_changed")
		ada.Open(source).Shows("#record", "Another text is current because it arrived later").Shows(".margin", "Its sentence has changed since")
		ada.Open(linkAt(link)).Shows(".card.link", "Needs another look")

		lab.Send[any](ada, http.MethodPost, source+"/texts/"+v1.Summary.Hash+"/choose", lab.Fields{})
		expect.Equal(t, "the marks with the first text chosen", marks(), none)
		lab.Send[any](ada, http.MethodPost, source+"/texts/"+v2+"/choose", lab.Fields{})
		lab.Send[any](ada, http.MethodPost, readings[4]+"/confirm", nil)
		readings[0] = "/readings/" + string(lab.Send[instances.Reading](ada, http.MethodPost, "/instances/"+string(lab.Get[instances.Reading](ada, readings[0]).Instance)+"/readings",
			lab.Fields{"verdict": "unclear", "reason": "It is denied."}).ID)
		lab.Send[any](ada, http.MethodPost, linkAt(link)+"/accept", lab.Fields{})
		expect.Equal(t, "the marks after three answers", marks(), "[false true true false false] 2 false true")

		for text, want := range map[string]bool{second + "\nIt rained.\n": false, strings.Replace(second, "290", "150", 1): true} {
			done := l.Run("add", "--to", id, l.File("next.md", []byte(text)))
			expect.Contains(t, done.Stderr, "because a steward chose it")
			texts := lab.Get[sources.Source](ada, source).Texts
			latest := texts[0]
			for _, text := range texts {
				if text.Retrieved > latest.Retrieved {
					latest = text
				}
			}
			lab.Send[any](ada, http.MethodPost, source+"/texts/"+latest.Hash+"/choose", lab.Fields{})
			expect.Equal(t, "the mark of the confirmed reading", lab.Get[instances.Reading](ada, readings[4]).QuoteChanged, want)
		}
		lab.Send[any](ada, http.MethodPost, source+"/texts/"+v1.Summary.Hash+"/choose", lab.Fields{})
		lab.Send[any](ada, http.MethodPost, source+"/texts/"+v2+"/detach", lab.Fields{})
		expect.Equal(t, "the mark of a reading that was made in a detached text", lab.Get[instances.Reading](ada, readings[0]).QuoteChanged, true)
	})
}

func TestTypedDatesInTheFutureAreRefused(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		ada := l.Serve().Admin()
		source := "/sources/" + addProse(l, "2402.00002", "Moss", "Moss keeps soil cool.")
		for _, refusal := range []string{
			ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, source+"/corrections", lab.Fields{"kind": "retraction", "note": "Told.", "date": "2099"}).Detail,
			ada.Refused(http.StatusUnprocessableEntity, http.MethodPut, source+"/facts/published", lab.Fields{"value": "2099-01"}).Detail,
			ada.Refused(http.StatusUnprocessableEntity, http.MethodPut, source+"/facts/version_date", lab.Fields{"value": "1 May 2099"}).Detail,
		} {
			expect.Contains(t, refusal, "in the future")
		}
	})
}
