package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/readings/instances"
	"stemma/readings/texts"
	"stemma/readings/view"
)

const shadeTrial = `# Shade and Ferns

## Abstract

Ferns are grown in glasshouses. We find that shade raises the survival of ferns to 72%, and their height by 15%.

## Results

Pots were turned every Monday.

Under shade the survival of ferns was 0.718, against 0.55 in \<b\>full\</b\> sun.

## Conclusion

We have shown that shade raises the survival of ferns to 72%.
`

func addShadeTrial(l *lab, u *user) instances.Instance {
	l.must("add", l.file("shade.md", []byte(shadeTrial)))
	return u.instance(get[view.List[struct{ ID string }]](u, "/sources").Items[0].ID, "their height")
}

func TestEvidenceIsOfferedAndWeighed(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		instance := addShadeTrial(l, ada)
		path := instanceAt(instance) + "/evidence"
		found := get[texts.Evidence](ada, path)
		equal(t, "the lone numbers", fmt.Sprint(found.LoneNumbers), "[15%]")
		contains(t, found.Items[0].Excerpt, "was 0.718")
		equal(t, "the numbers that it gives", fmt.Sprint(found.Items[0].Numbers), "[72%]")
		equal(t, "a restatement as evidence", strings.Contains(fmt.Sprint(found.Items), "We have shown"), false)

		// Without scripts, the form's link leads to the same form with the evidence beside it.
		link := ada.open("/sources/"+url.PathEscape(instance.Source.ID)).Find("#"+string(instance.ID)+" [data-evidence]").AttrOr("href", "")
		page := ada.open(link).shows(".found", "evidence finder", "<b>full</b> sun").shows("header .lone", "15%")
		ticked := page.Find(".evidence [name=weighed]").AttrOr("value", "")
		page = ada.submit(instanceAt(instance)+"/readings", url.Values{"verdict": {"overstates"}, "weighed": {ticked}, "back": {link}}).shows(".weighed", "Under shade")
		equal(t, "the ticked boxes", page.Find("[name=weighed][checked]").Length(), 1)

		s.visitor().open(path).shows(".found", "0.718")
		ada.refused(http.StatusNotFound, http.MethodGet, "/instances/ins_none/evidence", nil)
	})
}

func TestBrowserTicksEvidence(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	s := l.serve()
	instance, b := addShadeTrial(l, s.admin()), s.browser()
	card := "#" + string(instance.ID)
	b.signIn("ada")
	b.open("/queue")
	b.click(card + " .reading-form summary")
	b.sees(card+" .lone", "15%")
	b.click(card + " .evidence [name=weighed]")
	b.click(card + " [value=overstates]")

	// The draft brings the tick back, to the one box.
	b.do("reload", chromedp.Reload())
	b.until(`document.querySelector(%s)?.checked`, card+" .evidence [name=weighed]")
	equal(t, "the ticked boxes", evaluate[int](b, `document.querySelectorAll("[name=weighed]:checked").length`), 1)
	b.press(card+" button", "Record the reading")
	b.until(`!document.querySelector(%s)`, card+" [value=overstates]:checked")
	b.open(instanceAt(instance) + "/evidence")
	b.sees(".weighed", "Under shade")
}
