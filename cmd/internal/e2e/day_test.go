package e2e

import (
	"context"
	"net/http"
	"testing"

	"stemma/cmd/testenv/samples"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/claims"
)

func TestBrowserDoesAStewardsDay(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		id, ada := l.AddPaper(samples.Ferns()), s.Admin()
		bo := s.Invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		b, source := s.Browser(), "/sources/"+id
		b.SignIn("bo")

		// The queue has two suggestions: one is dismissed, and the other reworded and found to be supported.
		b.Open("/queue?show=everything")
		b.Press("main a", "Shade Helps Ferns")
		watering, shade := "#"+string(bo.Instance(id, "weekly watering").ID), "#"+string(bo.Instance(id, "shade increases").ID)
		b.Press(watering+" button", "Dismiss")
		b.Sees("#dismissed", "Dismissed 1")
		b.Click(shade + " .editor summary")
		b.Fill(shade+" [name=wording]", "Shade speeds the growth of ferns.")
		b.Press(shade+" button", "Reword the claim")
		b.Sees(shade+" .wording", "Shade speeds")
		b.Click(shade + " .reading-form summary")
		b.Until(`document.querySelector(%s)`, shade+" .evidence")
		b.Click(shade + " [value=supports]")
		b.Click(shade + " [data-pick]")
		b.Press(".passage .words", "Mist gave a gain")
		b.Press(".picking-bar button", "Done")
		b.Do("reload", chromedp.Reload())
		b.Until(`document.querySelector(%s)`, shade+" .evidence")
		b.Press(shade+" button", "Record the reading")
		b.Sees(shade+" .weighed", "Mist gave a gain")

		// A doubted sentence becomes a claim and a reading in one step.
		b.Choose("rowth rose under", "nothing for i")
		b.Press(".selection-tools button", "Mark as a claim")
		b.Until(`document.querySelector("dialog [name=quote]").value === %s`, "Growth rose under shade, whereas mist did nothing for it")
		b.Fill("dialog [name=wording]", "Shade helps ferns more than mist does.")
		b.Click("dialog [value=overstates]")
		b.Click("dialog [value=whole]")
		b.Fill("dialog [name=note]", "The two were never compared.")
		b.Press("dialog button", "Save")
		b.Sees(".margin .reading", "The two were never compared.")
		doubted := bo.Instance(id, "whereas")
		expect.Equal(t, "the quote after wide characters", doubted.Anchor.Exact, "Growth rose under shade, whereas mist did nothing for it")

		// A later sentence denies the first claim, and the title affirms the second.
		b.Choose("In the north bed", "than the rest.")
		// KeyEvent would send the letter apart from its key, and so type it into the dialog, which no keyboard does.
		b.Do("press c", chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
			_, err := cdp.Call(ctx, tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "c", Text: "c"})
			return err
		}))
		b.Until(`document.querySelector("dialog[open] [name=wording]")?.value === ""`)
		b.Press("dialog .offered label", "Shade speeds the growth")
		b.Click("dialog [value=denies]")
		b.Fill("dialog [name=conditions]", "the bed faces north\r")
		b.Sees(".margin .card", "This source denies it Holds when the bed faces north Not yet read")
		b.Choose("Shade Helps", "Does Not")
		b.Press(".selection-tools button", "Mark as a claim")
		b.Press("dialog .offered label", "more than mist")
		b.Press("dialog button", "Save")
		b.Sees("h1 mark", "Mist Does Not")

		// A pasted quote is not in the text.
		b.Press(".text-bar button", "Mark a quote")
		b.Fill("dialog [name=quote]", "Mist gave a gain of 19%, with a wide interval.")
		b.Press("dialog button", "Save")
		b.Sees("#not-found del", "19%")

		// The claim is supported although this source overstates it. Another's edit in between is told, and the typing kept.
		b.Press(".card .wording a", "more than mist")
		b.Click(".assess summary")
		b.Click(".assess [value=supported]")
		b.Fill(".assess [name=reasoning]", "Other trials compared the two.")
		lab.Send[claims.Claim](ada, http.MethodPut, lab.ClaimAt(doubted)+"/wording", lab.Fields{"wording": "Shade helps ferns more than misting does."})
		b.Press(".assess button", "Record the assessment")
		b.Sees(".assess [role=alert]", "more than misting does")
		b.Press(".assess button", "Record the assessment")
		b.Sees("#assessment .note", "Other trials compared the two.")
		b.Click(".relate summary")
		b.Click(".relate [value=requires]")
		b.Press(".relate .offered label", "Shade speeds")
		b.Press(".relate button", "Relate them")
		b.Sees(".relation", "Requires Shade speeds")

		// An examination gives a finding, which the revised reading cites.
		b.Press("#examinations summary", "Commission")
		b.Fill("#examinations [name=brief]", "Were the two compared?")
		b.Click("#examinations [value=statistics]")
		b.Click("#examinations button.primary")
		b.Until(`location.pathname.startsWith("/examinations/")`)
		b.Open(source)
		b.Choose("a gain of 9%", "wide interval")
		b.Press(".selection-tools button", "Record a finding")
		b.Fill("dialog[open] [name=note]", "The interval holds both gains.")
		b.Press("dialog button", "Record the finding")
		b.Sees(".card.finding", "The interval holds both gains.")
		card := "#" + string(doubted.ID)
		b.Click(card + " .reading-form summary")
		b.Until(`document.querySelector(%s)`, card+" .evidence")
		b.Click(card + " [name=findings]")
		b.Fill(card+" .reading-form [name=reason]", "Now with the finding.\r")
		b.Sees(card+" .weighed", "The interval holds both")

		b.Click("#fact-licence summary")
		b.Fill("#fact-licence [name=value]", "CC BY 4.0")
		b.Press("#fact-licence button", "Save the correction")
		b.Sees("#record", "CC BY 4.0 corrected by a steward")

		s.Visitor().Open(source).
			Shows(".figures", "2 readings · 1 read whole", "Supports 1", "Overstates 1", "1 quote not found", "1 claim cites").
			Shows(card, "Claim supported", "overstates its evidence", "this claim’s steward").
			Shows("#notes", "The two were never compared.").
			Shows("#history", "Reading revised", "Instance dismissed")
		b.Open(lab.ClaimAt(doubted))
		b.Sees("#assessment", "The readings have changed")
	})
}
