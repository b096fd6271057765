package ui_test

import (
	"fmt"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
)

// gallery follows a dispute in one browser, where the accounts take turns.
type gallery struct {
	*court
	tab          *lab.Tab
	handle, path string
}

// as brings up the dispute for an account.
func (b *gallery) as(handle string) *lab.Tab {
	b.T.Helper()
	if b.handle != handle {
		b.handle = handle
		lab.Evaluate[bool](b.tab, `fetch("/sign-in", {method: "POST", redirect: "manual", body: new URLSearchParams(%s)}).then(() => true)`, lab.Fields{"handle": handle, "password": lab.Password})
	}
	b.tab.Open(b.path)
	b.tab.Until(`document.body.dataset.account === %s`, handle)
	return b.tab
}

// open has Ada dispute Bo's reading from the source's page.
func (b *gallery) open(protocol string) {
	b.T.Helper()
	b.path = "/sources/" + b.source
	ada := b.as("ada")
	ada.Click(".margin .dispute-link")
	ada.Click("[name=protocol][value=" + protocol + "]")
	if protocol == "debate" {
		ada.Fill("[name=limit_debate]", "1")
	}
	ada.Click("main button.primary")
	ada.Sees("#state", "Your move")
	b.path = lab.Evaluate[string](ada, "location.pathname")
}

// move fills in one of the page's forms. A field's value is typed, and a bare selector is clicked.
func (b *gallery) move(handle, kind string, steps ...[2]string) *lab.Tab {
	b.T.Helper()
	tab, form := b.as(handle), "#move-"+kind+" "
	if lab.Evaluate[bool](tab, `document.querySelector(%s).tagName === "DETAILS"`, form) {
		tab.Click(form + "summary")
	}
	for _, step := range steps {
		if step[1] == "" {
			tab.Click(form + step[0])
		} else {
			tab.Fill(form+"[name="+step[0]+"]", step[1])
		}
	}
	lab.Evaluate[bool](tab, "window.unsent = true")
	tab.Click(form + "button.primary")
	tab.Until(`!window.unsent || document.querySelector("[role=alert]")`)
	return tab
}

func choose(value string) [2]string { return [2]string{fmt.Sprintf("[value=%q]", value)} }

func write(words string) [2]string { return [2]string{"words", words} }

func (b *gallery) byCrux() {
	b.open("crux")
	b.as("bo").Sees("#state", "Waiting for Ada Quill")
	crux := [2]string{"crux", "Is one season enough?"}
	b.move("ada", "turn", crux, write(`They say "by 72% over one season".`), [2]string{"probability_of_overstates", "70"}).Sees("[role=alert]", "Cite a passage")
	b.move("ada", "turn", [2]string{"summary"}, [2]string{"[name=passages]"}).Sees("[role=alert]", "add up to 70%")
	b.move("ada", "turn", [2]string{"probability_of_supports", "30"}).Sees("#argument", "Not verified")
	b.move("bo", "turn", crux, write(`Yes: "over one season".`), [2]string{"probability_of_overstates", "100"}, choose("yes")).Sees("#argument", "Adopts “overstates”")
	expect.Equal(b.T, "the argument is folded for a judge", lab.Evaluate[bool](b.as("cy"), `document.querySelector("#argument").checkVisibility()`), false)
	b.move("cy", "sit", choose("supports")).Sees("#crux", "Is one season enough?")
	b.move("cy", "rule", choose("neither"), write("Neither of them read the method.")).Sees("#ruling", "the judge rejected their reasoning")
	expect.Equal(b.T, "the verdicts", fmt.Sprint(b.totals().Verdicts), "[{supports 1} {overstates 1}]")
}

func (b *gallery) byDebate() {
	b.open("debate")
	b.move("bo", "argue", [2]string{"point_1", "There are 3 primes between 1 and 5."}, [2]string{"point_2", "There are 2 between 5 and 10."}).Sees("#argument", "only you see this")
	b.as("ada").Sees("#argument", "Bo Marsh has sent an argument")
	b.move("ada", "argue", [2]string{"point_1", "There are 4 between 1 and 10."})
	b.move("ada", "ask", choose("1.2"), write("Does that count 5?"))
	b.move("bo", "answer", write("No.")).Sees("#statement-1\\.2 .tree .tree", "No.")
	b.move("ada", "object", [2]string{"[name=concedes_1]"}, [2]string{"point_2", "Then there is only 7."})
	b.move("bo", "object", [2]string{"point_1", "You missed one."})
	b.move("ada", "pick", choose("5.2"))
	b.move("ada", "show", choose("3"))
	b.move("bo", "show")
	b.move("di", "sit", choose("neither")).Sees("#point", "Then there is only 7.")
	judge := b.move("di", "rule", choose("5.2"), write("By his own answer."))
	judge.Sees("#ruling", "“Overstates” stands")
	judge.Sees("#statement-1\\.2", "Falls")
}

// byPanel has Bo appeal against the debate's ruling, which bars its judge.
func (b *gallery) byPanel() {
	b.path = "/sources/" + b.source
	bo := b.as("bo")
	bo.Click(".margin .dispute-link")
	bo.Click("[name=protocol][value=panel]")
	bo.Click("main button.primary")
	bo.Sees("#state", "Your move")
	b.path = lab.Evaluate[string](bo, "location.pathname")
	b.move("bo", "argue", [2]string{"point_1", "Long enough."})
	b.move("ada", "argue", [2]string{"point_1", "Too short."})
	for _, vote := range [][3]string{{"ed", "overstates", "30"}, {"fay", "overstates", "40"}, {"gus", "supports", "95"}} {
		b.move(vote[0], "sit", choose("neither"))
		b.move(vote[0], "vote", choose(vote[1]), write("So I find."), [2]string{"confidence", vote[2]})
	}
	ada := b.as("ada")
	ada.Sees("#ruling", "“Supports” stands")
	ada.Sees(".tally", "Supports 1 95 Overstates 2 70")
	ada.Sees("#ruling", "Dissents Judge ed · before reading: undecided · after: overstates (confidence 30)")
}

// The protocols and pages know no store. The other tests of disputes store their moves and rulings on both.
func TestBrowserTakesADisputeToARulingUnderEachProtocol(t *testing.T) {
	t.Parallel()
	b := &gallery{court: newCourt(lab.New(t, testenv.Embedded(t)))}
	b.tab = b.Browser()
	b.tab.Open("/sign-in")
	for _, handle := range []string{"fay", "gus"} {
		b.Invite(b.ada, handle, "Judge "+handle, "steward", false)
	}
	b.byCrux()
	b.byDebate()
	b.byPanel()
}
