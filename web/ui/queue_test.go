package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/history"
	"stemma/readings/instances"
	"stemma/readings/tasks"
	"stemma/readings/view"
)

// waiting lists the reasons in a user's queue, sorted.
func (u *user) waiting(query string) string {
	u.t.Helper()
	var reasons []string
	for _, task := range get[tasks.Queue](u, "/queue?"+query).Items {
		reasons = append(reasons, string(task.Reason))
	}
	slices.Sort(reasons)
	return strings.Join(reasons, " ")
}

func TestTheQueueFollowsStewardsWork(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		ben, bot := s.invite(ada, "ben", "Ben Moss", graph.RoleSteward, false), s.invite(ada, "bot", "Bot", graph.RoleSteward, true)
		ada.open("/queue").shows(".empty", "Nothing waits.")
		source := l.addPaper(arxivtest.Invent("2403.00001"))
		equal(t, "the first queue", ada.waiting(""), "suggested_instance suggested_instance")

		shade := ada.instance(source, "shade")
		instance, claim := "/instances/"+string(shade.ID), "/claims/"+string(shade.Claim.ID)
		send[any](ada, http.MethodPost, "/instances/"+string(ada.instance(source, "watering").ID)+"/dismiss", fields{})
		send[any](ada, http.MethodPost, instance+"/accept", nil)
		send[any](ada, http.MethodPut, claim+"/steward", fields{"handle": "ada"})
		send[any](bot, http.MethodPost, instance+"/readings", fields{"verdict": "unclear"})
		equal(t, "Ada's queue", ada.waiting("scope=mine"), "suggested_reading unread_by_steward")
		equal(t, "Ben's queue", ben.waiting(""), "")
		both := ada.open("/queue").shows(".task", "A model’s reading waits", "have not read").shows(".filters", "Mine 2", "Unread 1")
		equal(t, "the cards of one instance", both.Find(".task > .card").Length(), 1)

		send[any](ada, http.MethodPost, instance+"/readings", fields{"verdict": "supports"})
		send[any](ada, http.MethodPost, claim+"/assessments", fields{"status": "supported", "reasoning": "One trial."})
		send[any](ben, http.MethodPost, instance+"/readings", fields{"verdict": "overstates"})
		send[any](ada, http.MethodPut, claim+"/wording", fields{"wording": "Ferns like <b>shade</b>."})
		equal(t, "Ada's second looks", ada.waiting("kind=another_look"), "outdated_assessment reworded")
		ben.open("/queue").shows(".why", "wording has changed").shows(".task > blockquote", shade.Quote).shows(".task", "<b>shade</b>")

		request := send[examinations.Request](ben, http.MethodPost, "/sources/"+source+"/requests", fields{"brief": "Check the *pots*."})
		ada.open("/queue?kind=request&source=2403.00001").shows(".task em", "pots").shows(".where", "Ben Moss")
		send[any](ada, http.MethodPost, "/requests/"+string(request.ID)+"/take-up", fields{})
		equal(t, "Ada's requests", ada.waiting("kind=request"), "open_examination")
		ada.open(ada.open("/queue?kind=request").Find("[data-key=o]").AttrOr("href", "")).shows("main", "Check the pots.")
		ben.open("/queue?kind=request").shows(".empty", "Nothing of this sort")
	})
}

func TestTheQueueRefusesClearly(t *testing.T) {
	s := newLab(t, testenv.Embedded(t)).serve()
	ada := s.admin()
	s.visitor().refused(http.StatusUnauthorized, http.MethodGet, "/queue", nil)
	equal(t, "a visitor's page", s.visitor().open("/queue").location.Path, "/sign-in")
	s.invite(ada, "rex", "Rex", graph.RoleReader, false).request(http.MethodGet, "/queue", nil).expect(http.StatusForbidden)
	ada.refused(http.StatusNotFound, http.MethodGet, "/queue?source=2403.99999", nil)
	for path, cause := range map[string]string{
		"/queue?kind=chores": "another_look", "/queue?scope=theirs": "mine, anyone", "/queue?cursor=x": "cursor", "/queue?cursor=mine.x": "cursor",
		"/activity?by=cats": "people", "/activity?cursor=x": "cursor", "/activity?by=people&cursor=0": "cursor",
	} {
		contains(t, ada.refused(http.StatusUnprocessableEntity, http.MethodGet, path, nil).Detail, cause)
	}
}

func TestActivityNamesSourcesAndPeople(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada, visitor := s.admin(), s.visitor()
		source := l.addPaper(arxivtest.Invent("2403.00001"))
		send[any](ada, http.MethodPost, "/instances/"+string(ada.instance(source, "shade").ID)+"/readings", fields{"verdict": "overstates"})
		visitor.open("/activity").shows(".history", "Extracted")
		people := visitor.open("/activity?by=people").shows(".history", "Ada Quill · Affirms the claim, but overstates its evidence").shows(".history li:first-child", "Shade and the Growth of Ferns")
		equal(t, "extraction among people's work", strings.Contains(people.text(".history"), "Extracted"), false)
		first := get[view.List[history.Event]](visitor, "/activity?limit=1")
		second := get[view.List[history.Event]](visitor, "/activity?limit=1&cursor="+first.Next)
		equal(t, "the second event", second.Items[0].Seq, first.Items[0].Seq-1)
	})
}

func TestBrowserWorksTheQueueByKeyboard(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	s := l.serve()
	ada := s.admin()
	l.addPaper(arxivtest.Invent("2403.00001"))
	l.addPaper(arxivtest.Invent("2403.00002"))
	tasks := get[tasks.Queue](ada, "/queue").Items
	b := s.browser()
	press := func(keys string) { t.Helper(); b.do("press "+keys, chromedp.KeyEvent(keys)) }
	at := func(n int) {
		t.Helper()
		b.until(`document.activeElement.id.startsWith("task-" + %s)`, tasks[n].Subject)
	}
	b.signIn("ada")
	// A busy browser runs timers after keys. Here the first page's wait until a form has been sent.
	b.beforeEachPage(`if (!location.hash) window.setTimeout = (task) => addEventListener("submit", task)`)
	b.open("/queue?kind=suggestion")

	press("?")
	b.sees("#keys[open]", "Record a reading")
	press("jjjk")
	at(1)
	press("d")
	at(2)
	press("a")
	at(3)
	equal(t, "the queue after two keys", ada.waiting("kind=suggestion"), "suggested_instance suggested_instance")
	equal(t, "the first", get[instances.Instance](ada, "/instances/"+string(tasks[1].Subject)).Standing, graph.Dismissed)
	equal(t, "the second", get[instances.Instance](ada, "/instances/"+string(tasks[2].Subject)).Standing, graph.Accepted)

	press("r")
	b.until(`document.activeElement.name === "verdict"`)
	press(" \tjkoad?")
	b.until(`document.activeElement.value === "jkoad?"`)
	press("\x1b")
	at(3)
	press("k")
	at(0)
	press("\r")
	b.until(`location.pathname === %s && document.querySelector(":target")?.innerText.includes(%s)`, "/sources/"+tasks[0].Source.ID, tasks[0].Instance.Quote)
}
