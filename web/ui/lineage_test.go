package ui_test

import (
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/lineage"
	"stemma/readings/links"
	"stemma/readings/tasks"
	"stemma/web/api"
)

func TestOverstatementsReachTheQueueAndTheSpreadsheet(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		robo := s.Invite(ada, "robo", "Robo", graph.RoleSteward, true)
		origin := l.AddPaper(arxivtest.Invent("2403.00001"))
		review := addProse(l, "2404.00002", "=SUM(A1) <b>Ferns</b>", "+300% is what shade does for ferns.")
		finding := ada.Instance(origin, "shade increases")
		link := drawLink(robo, review, lab.Fields{"quote": "+300% is what shade does for ferns.", "on_instance": finding.ID, "relation": "repeats", "fidelity": "strengthened", "reason": "@all, “12%”;=1+1"})
		queued := func() (where string) {
			for _, task := range lab.Get[tasks.Queue](ada, "/queue").Items {
				if task.Subject == link.ID {
					where += fmt.Sprint(task.Scope, " ", task.Reason)
				}
			}
			return where
		}
		expect.Equal(t, "the link's task", queued(), "anyone flagged_link")
		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(finding)+"/steward", lab.Fields{"handle": "ada"})
		expect.Equal(t, "the link's task, once the claim has a steward", queued(), "mine flagged_link")
		ada.Open("/queue?show=everything").Shows(".task .card.link", "+300%", "by 12% over one season", "Accept")
		ada.Open(lab.ClaimAt(finding)).Shows("#origins", "No accepted link").Shows("#map svg .arrow.suggested", "Strengthened? · repeats no. 1 · suggested").
			Shows("#overstated-by", "0 sources · 1 suggested").Shows("#map svg", "<b>Ferns</b>")
		expect.Equal(t, "what is downstream", lab.Get[lineage.SourceLineage](ada, lab.SourceAt(origin)+"/lineage").Structure.SuggestedDownstream, 1)

		lab.Send[any](ada, http.MethodPost, linkAt(link)+"/accept", nil)
		expect.Equal(t, "the task of an accepted link", queued(), "")
		reply, err := ada.HTTP.Get(s.URL + api.Prefix + lab.ClaimAt(finding) + "/overstated-by.csv") //nolint:noctx // on loopback
		expect.NoError(t, err)
		defer reply.Body.Close()
		table, err := io.ReadAll(reply.Body)
		expect.NoError(t, err)
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(table), "\ufeff"))).ReadAll()
		expect.NoError(t, err)
		expect.Equal(t, "the table", fmt.Sprint(len(rows), rows[1][1], "|", rows[1][4], "|", rows[1][8], "|", rows[1][9:11]),
			"2'=SUM(A1) <b>Ferns</b>|'+300% is what shade does for ferns.|'@all, “12%”;=1+1|[accepted Ada Quill]")

		drawLink(ada, origin, lab.Fields{"instance": finding.ID, "on_instance": lab.Get[links.Link](ada, linkAt(link)).Instance, "relation": "derives_from", "fidelity": "weakened"})
		ada.Open(lab.ClaimAt(finding)).Shows("#origins", "No independent origin").Shows(".circle", "Circular citation.", "None of them leads to an origin")
		ada.Open(lab.SourceAt(origin)).Shows("#lineage", "Circular citation.")
	})
}

func TestBrowserLinksASentenceToItsSource(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve()
	s.Admin()
	l.AddPaper(arxivtest.Invent("2403.00001"))
	review := addProse(l, "2404.00002", "Moss in Review", "Darkness doubles every plant.")
	b := s.Browser()
	b.SignIn("ada")
	b.Open(lab.SourceAt(review))
	lab.Evaluate[bool](b, `getSelection().selectAllChildren([...document.querySelectorAll("[data-passage]")].find(words => words.textContent.includes("Darkness"))), true`)
	b.Click("[data-opens=link-dialog]")
	b.Fill("#link-dialog [name=on]", "growth of ferns")
	b.Click("#link-dialog .sources button")
	b.Click("#link-dialog .findings input")
	b.Click("#link-dialog [value=distorted]")
	b.Click("#link-dialog button.primary")
	b.Sees(".card.link", "Darkness doubles every plant.")

	b.Do("turn into a phone", chromedp.EmulateViewport(360, 800))
	b.Click(".wording a")
	b.Sees("#map figcaption", "Distorted")
	expect.Equal(t, "the width of the claim's page", lab.Evaluate[int](b, "document.documentElement.scrollWidth"), 360)
}
