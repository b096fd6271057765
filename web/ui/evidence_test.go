package ui_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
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

func addShadeTrial(l *lab.Lab, u *lab.User) instances.Instance {
	l.Must("add", l.File("shade.md", []byte(shadeTrial)))
	return u.Instance(lab.Get[view.List[struct{ ID string }]](u, "/sources").Items[0].ID, "their height")
}

func TestEvidenceIsOfferedAndWeighed(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		instance := addShadeTrial(l, ada)
		path := lab.InstanceAt(instance) + "/evidence"
		found := lab.Get[texts.Evidence](ada, path)
		expect.Equal(t, "the lone numbers", fmt.Sprint(found.LoneNumbers), "[15%]")
		expect.Contains(t, found.Items[0].Excerpt, "was 0.718")
		expect.Equal(t, "the numbers that it gives", fmt.Sprint(found.Items[0].Numbers), "[72%]")
		expect.Equal(t, "a restatement as evidence", strings.Contains(fmt.Sprint(found.Items), "We have shown"), false)

		// Without scripts, the form's link leads to the same form with the evidence beside it.
		link := ada.Open("/sources/"+url.PathEscape(instance.Source.ID)).Find("#"+string(instance.ID)+" [data-evidence]").AttrOr("href", "")
		page := ada.Open(link).Shows(".found", "evidence finder", "<b>full</b> sun").Shows("header .lone", "15%")
		ticked := page.Find(".evidence [name=weighed]").AttrOr("value", "")
		page = ada.Submit(lab.InstanceAt(instance)+"/readings", url.Values{"verdict": {"overstates"}, "weighed": {ticked}, "back": {link}}).Shows(".weighed", "Under shade")
		expect.Equal(t, "the ticked boxes", page.Find("[name=weighed][checked]").Length(), 1)

		s.Visitor().Open(path).Shows(".found", "0.718")
		ada.Refused(http.StatusNotFound, http.MethodGet, "/instances/ins_none/evidence", nil)
	})
}

func TestBrowserTicksEvidence(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve()
	instance, b := addShadeTrial(l, s.Admin()), s.Browser()
	card := "#" + string(instance.ID)
	b.SignIn("ada")
	b.Open("/queue?show=everything")
	b.Click(card + " .reading-form summary")
	b.Sees(card+" .lone", "15%")
	b.Click(card + " .evidence [name=weighed]")
	b.Click(card + " [value=overstates]")

	// The draft brings the tick back, to the one box.
	b.Do("reload", chromedp.Reload())
	b.Until(`document.querySelector(%s)?.checked`, card+" .evidence [name=weighed]")
	expect.Equal(t, "the ticked boxes", lab.Evaluate[int](b, `document.querySelectorAll("[name=weighed]:checked").length`), 1)
	b.Press(card+" button", "Record the reading")
	b.Until(`!document.querySelector(%s)`, card+" [value=overstates]:checked")
	b.Open(lab.InstanceAt(instance) + "/evidence")
	b.Sees(".weighed", "Under shade")
}
