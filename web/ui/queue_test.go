package ui_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/history"
	"stemma/readings/instances"
	"stemma/readings/tasks"
	"stemma/readings/view"
)

// waiting lists the reasons in a user's queue, sorted.
func waiting(u *lab.User, query string) string {
	u.T.Helper()
	var reasons []string
	for _, task := range lab.Get[tasks.Queue](u, "/queue?"+query).Items {
		reasons = append(reasons, string(task.Reason))
	}
	slices.Sort(reasons)
	return strings.Join(reasons, " ")
}

func TestTheQueueFollowsStewardsWork(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		ben, bot := s.Invite(ada, "ben", "Ben Moss", graph.RoleSteward, false), s.Invite(ada, "bot", "Bot", graph.RoleSteward, true)
		ada.Open("/queue").Shows(".empty", "Nothing waits.")
		source := l.AddPaper(arxivtest.Invent("2403.00001"))
		expect.Equal(t, "the first queue", waiting(ada, ""), "suggested_instance suggested_instance")

		shade := ada.Instance(source, "shade")
		instance, claim := "/instances/"+string(shade.ID), "/claims/"+string(shade.Claim.ID)
		lab.Send[any](ada, http.MethodPost, "/instances/"+string(ada.Instance(source, "watering").ID)+"/dismiss", lab.Fields{})
		lab.Send[any](ada, http.MethodPost, instance+"/accept", nil)
		lab.Send[any](ada, http.MethodPut, claim+"/steward", lab.Fields{"handle": "ada"})
		lab.Send[any](bot, http.MethodPost, instance+"/readings", lab.Fields{"verdict": "unclear"})
		expect.Equal(t, "Ada's queue", waiting(ada, "scope=mine"), "suggested_reading unread_by_steward")
		expect.Equal(t, "Ben's queue", waiting(ben, ""), "")
		both := ada.Open("/queue").Shows(".task", "A model’s reading waits", "have not read").Shows(".filters", "Mine 2", "Unread 1")
		expect.Equal(t, "the cards of one instance", both.Find(".task > .card").Length(), 1)

		lab.Send[any](ada, http.MethodPost, instance+"/readings", lab.Fields{"verdict": "supports"})
		lab.Send[any](ada, http.MethodPost, claim+"/assessments", lab.Fields{"status": "supported", "reasoning": "One trial."})
		lab.Send[any](ben, http.MethodPost, instance+"/readings", lab.Fields{"verdict": "overstates"})
		lab.Send[any](ada, http.MethodPut, claim+"/wording", lab.Fields{"wording": "Ferns like <b>shade</b>."})
		expect.Equal(t, "Ada's second looks", waiting(ada, "kind=another_look"), "outdated_assessment reworded")
		ben.Open("/queue").Shows(".why", "wording has changed").Shows(".task > blockquote", shade.Quote).Shows(".task", "<b>shade</b>")

		request := lab.Send[examinations.Request](ben, http.MethodPost, "/sources/"+source+"/requests", lab.Fields{"brief": "Check the *pots*."})
		ada.Open("/queue?kind=request&source=2403.00001").Shows(".task em", "pots").Shows(".where", "Ben Moss")
		lab.Send[any](ada, http.MethodPost, "/requests/"+string(request.ID)+"/take-up", lab.Fields{})
		expect.Equal(t, "Ada's requests", waiting(ada, "kind=request"), "open_examination")
		ada.Open(ada.Open("/queue?kind=request").Find("[data-key=o]").AttrOr("href", "")).Shows("main", "Check the pots.")
		ben.Open("/queue?kind=request").Shows(".empty", "Nothing of this sort")
	})
}

func TestTheQueueRefusesClearly(t *testing.T) {
	s := lab.New(t, testenv.Embedded(t)).Serve()
	ada := s.Admin()
	s.Visitor().Refused(http.StatusUnauthorized, http.MethodGet, "/queue", nil)
	expect.Equal(t, "a visitor's page", s.Visitor().Open("/queue").Location.Path, "/sign-in")
	s.Invite(ada, "rex", "Rex", graph.RoleReader, false).Request(http.MethodGet, "/queue", nil).Expect(http.StatusForbidden)
	ada.Refused(http.StatusNotFound, http.MethodGet, "/queue?source=2403.99999", nil)
	for path, cause := range map[string]string{
		"/queue?kind=chores": "another_look", "/queue?scope=theirs": "mine, anyone", "/queue?show=some": "relevant, everything", "/queue?show=relevant&cursor=x": "cursor", "/queue?cursor=x": "cursor", "/queue?cursor=mine.x": "cursor",
		"/activity?by=cats": "people", "/activity?cursor=x": "cursor", "/activity?by=people&cursor=0": "cursor",
	} {
		expect.Contains(t, ada.Refused(http.StatusUnprocessableEntity, http.MethodGet, path, nil).Detail, cause)
	}
}

func TestActivityNamesSourcesAndPeople(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada, visitor := s.Admin(), s.Visitor()
		source := l.AddPaper(arxivtest.Invent("2403.00001"))
		lab.Send[any](ada, http.MethodPost, "/instances/"+string(ada.Instance(source, "shade").ID)+"/readings", lab.Fields{"verdict": "overstates"})
		visitor.Open("/activity").Shows(".history", "Extracted")
		people := visitor.Open("/activity?by=people").Shows(".history", "Ada Quill · Affirms the claim, but overstates its evidence").Shows(".history li:first-child", "Shade and the Growth of Ferns")
		expect.Equal(t, "extraction among people's work", strings.Contains(people.Says(".history"), "Extracted"), false)
		first := lab.Get[view.List[history.Event]](visitor, "/activity?limit=1")
		second := lab.Get[view.List[history.Event]](visitor, "/activity?limit=1&cursor="+first.Next)
		expect.Equal(t, "the second event", second.Items[0].Seq, first.Items[0].Seq-1)
	})
}

func TestBrowserWorksTheQueueByKeyboard(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve()
	ada := s.Admin()
	l.AddPaper(arxivtest.Invent("2403.00001"))
	l.AddPaper(arxivtest.Invent("2403.00002"))
	tasks := lab.Get[tasks.Queue](ada, "/queue").Items
	b := s.Browser()
	press := func(keys string) { t.Helper(); b.Do("press "+keys, chromedp.KeyEvent(keys)) }
	at := func(n int) {
		t.Helper()
		b.Until(`document.activeElement.id.startsWith("task-" + %s)`, tasks[n].Subject)
	}
	b.SignIn("ada")
	// A busy browser runs timers after keys. Here the first page's wait until a form has been sent.
	beforeEachPage(b, `if (!location.hash) window.setTimeout = (task) => addEventListener("submit", task)`)
	b.Open("/queue?show=everything&kind=suggestion")

	press("?")
	b.Sees("#keys[open]", "Record a reading")
	press("jjjk")
	at(1)
	press("d")
	at(2)
	press("a")
	at(3)
	expect.Equal(t, "the queue after two keys", waiting(ada, "kind=suggestion"), "suggested_instance suggested_instance")
	expect.Equal(t, "the first", lab.Get[instances.Instance](ada, "/instances/"+string(tasks[1].Subject)).Standing, graph.Dismissed)
	expect.Equal(t, "the second", lab.Get[instances.Instance](ada, "/instances/"+string(tasks[2].Subject)).Standing, graph.Accepted)

	press("r")
	b.Until(`document.activeElement.name === "verdict"`)
	press(" \tjkoad?")
	b.Until(`document.activeElement.value === "jkoad?"`)
	press("\x1b")
	at(3)
	press("k")
	at(0)
	press("\r")
	b.Until(`location.pathname === %s && document.querySelector(":target")?.innerText.includes(%s)`, "/sources/"+tasks[0].Source.ID, tasks[0].Instance.Quote)
}
