package e2e

import (
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/internal/demo"
	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/lineage"
	"stemma/readings/links"
	"stemma/readings/tasks"
	"stemma/web/api"
)

func sourceAt(id string) string { return "/sources/" + url.PathEscape(id) }

func TestDemoShowsAFindingGrow(t *testing.T) {
	const paper = "arxiv:0001.00001"
	eachLab(t, func(t *testing.T, l *lab) {
		reader := l.serve("--demo").visitor()
		claim := claimAt(reader.instance("arxiv:0001.00002", "any writer"))
		var told []string
		claimMap := get[lineage.ClaimMap](reader, claim+"/map")
		for _, source := range claimMap.Sources {
			told = append(told, fmt.Sprint(source.Date[:7], " ", source.Kind, " ", source.Role))
		}
		equal(t, "the map", strings.Join(told[:4], "; "), "2021-03 preprint origin; 2021-03 press_release repetition; 2021-06 blog_post repetition; 2022-02 preprint repetition")
		equal(t, "the replication", claimMap.Sources[5].Role, lineage.RoleIndependent)

		page := reader.open(claim).shows("#origins", "Behind 5 repetitions, 1 independent origin: A Change of Typeface May Help").
			shows("#map svg .band.origin", "Origin").shows(".map-list", "One Weird Font Trick", "have proved").
			shows("#overstated-by", "4 sources", "Affirms the claim, but overstates its evidence", "Strengthens another’s finding", "has not read the paper")
		equal(t, "strengthened arrows", page.Find("#map svg a.arrow.strengthened.accepted").Length(), 4)
		for _, part := range page.Find("#map svg a").EachIter() {
			reader.open(part.AttrOr("href", ""))
		}
		equal(t, "suggestions that a steward's selection of a sentence leaves open", len(slices.DeleteFunc(claimMap.Links, func(link links.Link) bool {
			return link.Standing != graph.Suggested || link.On.ID != "arxiv:0001.00002" || !strings.Contains(link.Quote, "dramatically")
		})), 0)
		if claimMap.Totals.SuggestedLinks == 0 || page.Find("#map svg a.arrow.suggested").Length() == 0 {
			t.Errorf("the map lacks the citation check's suggestions: %+v", claimMap.Totals)
		}
		reader.open(claimAt(reader.instance("arxiv:0001.00003", "serif typefaces are more effective"))).
			shows("#overstated-by", "One gain is significant").shows("#map svg", "disputes no. 1")

		reader.open(sourceAt(paper)).shows(".figures", "5 sources downstream", "2 links deep", "3 preprints", "1 blog post", "1 press release").
			shows("#drawn-on-by", "3 sources", "New Typeface, Fewer Errors").shows("#draws-on", "None recorded")
		reader.open(sourceAt(demo.BlogPost)).shows(".notice", "invented").shows("#draws-on", "New Typeface").shows(".margin", "Strengthened", "repeats")
		reader.open(sourceAt(paper)+"/links?direction=in").shows("main", "is gone")

		path := get[lineage.Path](reader, sourceAt(paper)+"/path?to="+url.QueryEscape(demo.BlogPost))
		equal(t, "the path", fmt.Sprint(path.Sources[0].ID, path.Sources[1].ID, path.Sources[2].ID, len(path.Ties)), fmt.Sprint(demo.BlogPost, demo.PressRelease, paper, 2))
		equal(t, "a path between siblings", get[lineage.Path](reader, sourceAt("arxiv:0001.00002")+"/path?to="+url.QueryEscape(demo.BlogPost)).Found, false)
		cited := get[lineage.Walk](reader, sourceAt("arxiv:0001.00002")+"/walk?direction=upstream&by=citations")
		equal(t, "works upstream by citation, and the paper itself", len(cited.Sources), 3)
		near := get[lineage.Walk](reader, sourceAt(paper)+"/walk?depth=1")
		equal(t, "a walk that is cut short", fmt.Sprint(len(near.Sources), near.Truncated), "4 true")
	})
}

func TestOverstatementsReachTheQueueAndTheSpreadsheet(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		robo := s.invite(ada, "robo", "Robo", graph.RoleSteward, true)
		origin := l.addPaper(arxivtest.Invent("2403.00001"))
		review := l.addProse("2404.00002", "=SUM(A1) <b>Ferns</b>", "+300% is what shade does for ferns.")
		finding := ada.instance(origin, "shade increases")
		link := robo.link(review, fields{"quote": "+300% is what shade does for ferns.", "on_instance": finding.ID, "relation": "repeats", "fidelity": "strengthened", "reason": "@all, “12%”;=1+1"})
		queued := func() (where string) {
			for _, task := range get[tasks.Queue](ada, "/queue").Items {
				if task.Subject == link.ID {
					where += fmt.Sprint(task.Scope, " ", task.Reason)
				}
			}
			return where
		}
		equal(t, "the link's task", queued(), "anyone flagged_link")
		send[any](ada, http.MethodPut, claimAt(finding)+"/steward", fields{"handle": "ada"})
		equal(t, "the link's task, once the claim has a steward", queued(), "mine flagged_link")
		ada.open("/queue").shows(".task .card.link", "+300%", "by 12% over one season", "Accept")
		ada.open(claimAt(finding)).shows("#origins", "No accepted link").shows("#map svg .arrow.suggested", "Strengthened? · repeats no. 1 · suggested").
			shows("#overstated-by", "0 sources · 1 suggested").shows("#map svg", "<b>Ferns</b>")
		equal(t, "what is downstream", get[lineage.SourceLineage](ada, sourceAt(origin)+"/lineage").Structure.SuggestedDownstream, 1)

		send[any](ada, http.MethodPost, linkAt(link)+"/accept", nil)
		equal(t, "the task of an accepted link", queued(), "")
		reply, err := ada.http.Get(s.url + api.Prefix + claimAt(finding) + "/overstated-by.csv") //nolint:noctx // on loopback
		check(t, err)
		defer reply.Body.Close()
		table, err := io.ReadAll(reply.Body)
		check(t, err)
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(table), "\ufeff"))).ReadAll()
		check(t, err)
		equal(t, "the table", fmt.Sprint(len(rows), rows[1][1], "|", rows[1][4], "|", rows[1][8], "|", rows[1][9:11]),
			"2'=SUM(A1) <b>Ferns</b>|'+300% is what shade does for ferns.|'@all, “12%”;=1+1|[accepted Ada Quill]")

		ada.link(origin, fields{"instance": finding.ID, "on_instance": get[links.Link](ada, linkAt(link)).Instance, "relation": "derives_from", "fidelity": "weakened"})
		ada.open(claimAt(finding)).shows("#origins", "No independent origin").shows(".circle", "Circular citation.", "None of them leads to an origin")
		ada.open(sourceAt(origin)).shows("#lineage", "Circular citation.")
	})
}

func TestBrowserLinksASentenceToItsSource(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	s := l.serve()
	s.admin()
	l.addPaper(arxivtest.Invent("2403.00001"))
	review := l.addProse("2404.00002", "Moss in Review", "Darkness doubles every plant.")
	b := s.browser()
	b.signIn("ada")
	b.open(sourceAt(review))
	evaluate[bool](b, `getSelection().selectAllChildren([...document.querySelectorAll("[data-passage]")].find(words => words.textContent.includes("Darkness"))), true`)
	b.click("[data-opens=link-dialog]")
	b.fill("#link-dialog [name=on]", "growth of ferns")
	b.click("#link-dialog .sources button")
	b.click("#link-dialog .findings input")
	b.click("#link-dialog [value=distorted]")
	b.click("#link-dialog button.primary")
	b.sees(".card.link", "Darkness doubles every plant.")

	b.do("turn into a phone", chromedp.EmulateViewport(360, 800))
	b.click(".wording a")
	b.sees("#map figcaption", "Distorted")
	equal(t, "the width of the claim's page", evaluate[int](b, "document.documentElement.scrollWidth"), 360)
}
