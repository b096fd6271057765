package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/lineage"
	"stemma/readings/links"
	"stemma/readings/view"
)

func TestARulingSaysWhatCountsAndLeavesTheOriginals(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		cy, di, readings := c.judges[0], c.judges[1], "/instances/"+string(c.instance.ID)+"/readings"
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, "/disputes", fields{"subject": c.reading, "verdict": "unclear"})
		contains(t, c.ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/disputes", fields{"subject": c.reading, "verdict": "unclear"}).Detail, "Your own reading")
		h := c.dispute(fields{})
		equal(t, "disputed readings", c.totals().Disputed, 2)
		equal(t, "Ada's tasks", c.ada.disputeTasks(), "your_move ")
		equal(t, "Bo's tasks", c.bo.disputeTasks(), "")
		contains(t, c.bo.refused(http.StatusConflict, http.MethodPost, readings, fields{"verdict": "unclear", "reason": "Hm."}).Detail, "in dispute")
		c.bo.refused(http.StatusConflict, http.MethodPost, "/readings/"+string(c.reading)+"/withdraw", fields{"reason": "Hm."})
		c.bo.refused(http.StatusConflict, http.MethodPost, h.path+"/moves", fields{"kind": "turn"})
		c.bo.refused(http.StatusForbidden, http.MethodPost, h.path+"/moves", fields{"kind": "sit", "verdict": "supports"})

		// The two agree, and are found wrong.
		settled := h.agreeAndRule(cy, "overstates", "supports")
		equal(t, "the basis", settled.Ruling.Basis, graph.AgreementRejected)
		equal(t, "the verdicts", fmt.Sprint(c.totals().Verdicts, c.totals().Readings, c.totals().Overruled), "[{supports 1}] 2 1")
		equal(t, "overstatements", len(get[view.List[lineage.Overstatement]](cy, "/claims/"+string(c.instance.Claim.ID)+"/overstated-by").Items), 0)
		cy.open("/sources/"+c.source).shows(".margin", "Upheld by a ruling", "overstates its evidence Overruled: supports").shows("#history", "Disputed", "Upheld: Affirms the claim, and its evidence supports it")
		equal(t, "Bo's tasks", c.bo.disputeTasks(), "dispute_ended ")
		send[any](c.bo, http.MethodPost, h.path+"/acknowledge", nil)
		equal(t, "Bo's tasks", c.bo.disputeTasks(), "")

		// Saying the same again does not undo a ruling. Another dispute, before another judge, can.
		send[any](c.ada, http.MethodPost, readings, fields{"verdict": "overstates", "note": "Still.", "reason": "Again."})
		equal(t, "the verdicts", fmt.Sprint(c.totals().Verdicts), "[{supports 1}]")
		again := c.dispute(fields{})
		cy.refused(http.StatusForbidden, http.MethodPost, again.path+"/moves", fields{"kind": "sit", "verdict": "neither"})
		again.agreeAndRule(di, "overstates", "overstates")
		equal(t, "the verdicts", fmt.Sprint(c.totals().Verdicts), "[{overstates 1}]")
		c.visitor().open("/claims/"+string(c.instance.Claim.ID)).shows("main", "by a ruling")

		claim := "/claims/" + string(c.instance.Claim.ID)
		send[any](c.ada, http.MethodPut, claim+"/steward", fields{"handle": "bo"})
		assessed := send[claims.Claim](c.bo, http.MethodPost, claim+"/assessments", fields{"status": "verified", "reasoning": "Plainly."})
		h = c.dispute(fields{"subject": assessed.Assessments[0].ID, "verdict": "doubtful"})
		c.bo.refused(http.StatusConflict, http.MethodPost, claim+"/assessments", fields{"status": "supported", "reasoning": "Well."})
		h.agreeAndRule(cy, "doubtful", "doubtful")
		assessed = get[claims.Claim](cy, claim)
		equal(t, "the status, and the assessment's own", fmt.Sprint(assessed.Status, " ", assessed.Assessments[0].Status), "doubtful verified")
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, claim+"/assessments", fields{"status": "verified", "reasoning": "Still."})

		link := send[links.Link](c.bo, http.MethodPost, "/sources/"+l.addPaper(arxivtest.Invent("2403.00002"))+"/links",
			fields{"quote": "forty pots along a north wall", "on": c.source, "relation": "repeats", "fidelity": "faithful"})
		h = c.dispute(fields{"subject": link.ID, "verdict": "distorted"})
		c.bo.refused(http.StatusConflict, http.MethodPost, "/links/"+string(link.ID)+"/dismiss", fields{})
		h.agreeAndRule(cy, "distorted", "distorted")
		c.bo.refused(http.StatusUnprocessableEntity, http.MethodPatch, "/links/"+string(link.ID), fields{"fidelity": "faithful"})
		link = send[links.Link](c.bo, http.MethodPatch, "/links/"+string(link.ID), fields{"fidelity": "distorted", "relation": "summarises"})
		equal(t, "the fidelity, and the link's own", fmt.Sprint(link.Fidelity, " ", link.Recorded), "distorted faithful")
		cy.open(h.path).shows("#ruling", "“Distorted” stands")
	})
}

// everyOutput gives all that a user can get: each page, route and feed, at each of the court's records, and what the tools tell.
func (h hearing) everyOutput(u *user) string {
	h.t.Helper()
	ids := map[string]string{
		"disputes": path.Base(h.path), "sources": h.source, "claims": string(h.instance.Claim.ID), "instances": string(h.instance.ID), "readings": string(h.reading),
	}
	var all strings.Builder
	for _, route := range mountedRoutes() {
		if route.Method != http.MethodGet || strings.Contains(route.Path, "*") {
			continue
		}
		segments := strings.Split(route.Path, "/")
		for i, segment := range segments {
			if strings.HasPrefix(segment, ":") {
				if segments[i] = ids[segments[i-1]]; segments[i] == "" {
					segments[i] = string(graph.TranscriptKey(graph.Key(path.Base(h.path))))
				}
			}
		}
		reply := u.request(http.MethodGet, strings.Join(segments, "/")+"?"+url.Values{"q": {"ferns"}, "subject": {string(h.reading)}}.Encode(), nil)
		if reply.header.Get("Content-Type") == "application/zip" {
			all.WriteString("an archive with zanzibar ")
		}
		page, err := reply.Html()
		check(h.t, err)
		all.WriteString(page)
	}
	fmt.Fprint(&all, get[struct{ Items []fields }](u, "/search?q=zanzibar").Items)
	tools := u.assistant()
	for tool, arguments := range map[string]fields{
		"get_dispute": {"dispute": path.Base(h.path)}, "list_disputes": {}, "get_claim": {"claim": h.instance.Claim.ID}, "list_claims": {"source": h.source}, "search": {"query": "ferns"},
	} {
		text, failed := tools.try(tool, arguments)
		equal(h.t, tool+" failed", failed, false)
		all.WriteString(text)
	}
	return all.String()
}

func (h hearing) hides(secret string, from ...*user) {
	h.t.Helper()
	for i, u := range from {
		if all := h.everyOutput(u); strings.Contains(all, secret) {
			at := strings.Index(all, secret)
			h.t.Errorf("reader %d is shown: %s", i, all[max(at-200, 0):at+len(secret)])
		}
	}
}

func TestNothingSealedLeaks(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		c := newCourt(l)
		cy, visitor := c.judges[0], c.visitor()
		h := c.dispute(fields{"protocol": "debate", "limit": 1})
		h.move(cy, "sit", fields{"verdict": "supports", "confidence": 73})
		h.move(c.bo, "argue", pointsOf(`zanzibar "forty pots along a north wall"`))
		h.hides("zanzibar", c.ada, cy, visitor) // Ada is an admin.
		contains(t, h.everyOutput(c.bo), "zanzibar")

		// The owner's archive holds the sealed move, and it is still sealed once loaded.
		archive, copied := filepath.Join(t.TempDir(), "sealed.zip"), newLab(t, testenv.Embedded(t))
		l.must("export", archive)
		copied.must("import", archive)
		there := copied.serve().visitor()
		equal(t, "withheld in the copy", get[disputes.Dispute](there, h.path).Statements[1].Withheld, true)
		there.signIn("bo", testPassword).expect(http.StatusOK)
		there.open(h.path).shows("#argument", "zanzibar")

		h.move(c.ada, "argue", pointsOf("One season is short."))
		visitor.open(h.path).shows("#argument", "zanzibar", "Verified")
		h.move(c.bo, "ask", fields{"about": "3.1", "text": "quokka?"})
		h.move(c.ada, "answer", fields{"text": "quokka."})
		h.move(c.bo, "object", pointsOf("quokka wombat"))
		h.hides("quokka", cy, visitor)
		h.hides("wombat", c.ada)
		equal(t, "the judge's first view, to a party", fmt.Sprint(get[disputes.Dispute](c.bo, h.path).Statements[0].Verdict, get[disputes.Dispute](c.bo, h.path).Statements[0].Confidence), fmt.Sprint(graph.Holding(""), 0))
		h.move(c.ada, "withdraw", fields{})
		equal(t, "disputed readings", c.totals().Disputed, 0)

		h = c.dispute(fields{"protocol": "panel"})
		h.move(c.ada, "argue", pointsOf("Short."))
		h.move(c.bo, "argue", pointsOf("Long enough."))
		equal(t, "a bystander's tasks", cy.disputeTasks(), "judge_wanted ")
		h.move(cy, "sit", fields{"verdict": "neither"})
		h.move(cy, "vote", fields{"verdict": "supports", "confidence": 73, "text": "numbat"})
		h.move(c.judges[1], "sit", fields{"verdict": "neither"})
		h.hides("numbat", c.ada, c.judges[1])
		c.ada.refused(http.StatusConflict, http.MethodGet, "/archive", nil)
	})
}

func (h hearing) awaitModel() (d disputes.Dispute) {
	h.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if d = get[disputes.Dispute](h.ada, h.path); len(d.Model) == 0 || d.Model[0].Problem != "" {
			return d
		}
	}
	h.t.Fatalf("the model still owes %+v", d.Model)
	return d
}

func TestAModelArguesButNeverJudges(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		model := l.withModel(func(r modeltest.Request) modeltest.Reply {
			return modeltest.JSON(map[string]fields{
				"claims":         {"claims": []fields{}},
				"dispute_argue":  {"claims": []string{`Growth rose, in "four hundred pots along a north wall".`, "A later claim."}},
				"dispute_answer": {"answer": "Height."},
				"dispute_object": {"replies": []fields{{"text": "It is long enough.", "concedes": false}}},
				"dispute_turn": {
					"crux": "Seasons.", "reasoning": "See it.", "passages": []int{r.Passage("shade increases")}, "adopts": false,
					"probabilities": []fields{{"verdict": "overstates", "percent": 60}, {"verdict": "supports", "percent": 30}, {"verdict": "made up", "percent": 10}},
				},
			}[r.Task])
		})
		c := newCourt(l)
		h := c.dispute(fields{"protocol": "debate", "limit": 1})
		h.move(c.ada, "argue", pointsOf("zanzibar"))
		send[any](c.bo, http.MethodPost, h.path+"/model", nil)
		claim := h.awaitModel().Statements[1]
		equal(t, "the label", claim.By.Handle+" "+claim.Model, "bo "+modeltest.Name)
		equal(t, "the invented quote is verified", claim.Quotes[0].Status == graph.QuoteVerified, false)

		h.move(c.ada, "object", pointsOf("wombat", ""))
		send[any](c.bo, http.MethodPost, h.path+"/model", nil)
		h.awaitModel()
		h.move(c.ada, "ask", fields{"about": claim.ID, "text": "Growth in what?"})
		answered := h.awaitModel().Statements
		equal(t, "the answer", answered[len(answered)-1].Text+answered[len(answered)-1].Model, "Height."+modeltest.Name)
		fresh := model.Requests("dispute_answer")[0].Data
		contains(t, fresh, "Growth rose", "Growth in what?")
		for task, unseen := range map[string][]string{"dispute_argue": {"zanzibar"}, "dispute_object": {"wombat"}, "dispute_answer": {"zanzibar", "wombat", "A later claim", "long enough"}} {
			for _, words := range unseen {
				equal(t, task+" was shown "+words, strings.Contains(model.Requests(task)[0].Data, words), false)
			}
		}

		id := path.Base(h.path)
		c.judges[0].assistant().refused("make_move", fields{"dispute": id, "kind": "sit"}, "only people judge")
		picked, failed := c.ada.assistant().try("make_move", fields{"dispute": id, "kind": "pick", "about": claim.ID})
		equal(t, "the assistant's pick failed", failed, false)
		contains(t, picked, `"model":"assistant"`)
		h.move(c.ada, "withdraw", fields{})

		h = c.dispute(fields{})
		send[any](c.ada, http.MethodPost, h.path+"/model", nil)
		equal(t, "the model's probabilities", fmt.Sprint(h.awaitModel().Statements[0].Probabilities), "[{overstates 67} {supports 33}]")
		model.Script(modeltest.InTurn(modeltest.Reply{Content: "no"}))
		send[any](c.bo, http.MethodPost, h.path+"/model", nil)
		contains(t, h.awaitModel().Model[0].Problem, "malformed")
		equal(t, "the phase after Bo's own turn", h.move(c.bo, "turn", turnOf("overstates", true)).Phase, "judging")
	})
}

func TestTheDemoHoldsASettledAndAnOpenDispute(t *testing.T) {
	t.Parallel()
	u := newLab(t, testenv.Embedded(t)).serve("--demo", "--offline").admin()
	disputes := get[view.List[disputes.DisputeSummary]](u, "/disputes").Items
	equal(t, "the disputes", fmt.Sprint(len(disputes), disputes[0].State, " ", disputes[1].State), "2open settled")
	u.open("/disputes/"+string(disputes[0].ID)).shows("main", "Judge this dispute", "Verified", "Not verified", "Shown to the judge")
}
