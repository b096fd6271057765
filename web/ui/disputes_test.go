package ui_test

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
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/assist/model/remote/modeltest"
	"stemma/readings/disputes"
)

// everyOutput gives all that a user can get: each page, route and feed, at each of the court's records, and what the tools tell.
func (h hearing) everyOutput(u *lab.User) string {
	h.T.Helper()
	ids := map[string]string{
		"disputes": path.Base(h.path), "sources": h.source, "claims": string(h.instance.Claim.ID), "instances": string(h.instance.ID), "readings": string(h.reading),
	}
	var all strings.Builder
	for _, route := range lab.MountedRoutes() {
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
		reply := u.Request(http.MethodGet, strings.Join(segments, "/")+"?"+url.Values{"q": {"ferns"}, "subject": {string(h.reading)}}.Encode(), nil)
		if reply.Header.Get("Content-Type") == "application/zip" {
			all.WriteString("an archive with zanzibar ")
		}
		page, err := reply.Html()
		expect.NoError(h.T, err)
		all.WriteString(page)
	}
	fmt.Fprint(&all, lab.Get[struct{ Items []lab.Fields }](u, "/search?q=zanzibar").Items)
	tools := u.Assistant()
	for tool, arguments := range map[string]lab.Fields{
		"get_dispute": {"dispute": path.Base(h.path)}, "list_disputes": {}, "get_claim": {"claim": h.instance.Claim.ID}, "list_claims": {"source": h.source}, "search": {"query": "ferns"},
	} {
		text, failed := tools.Try(tool, arguments)
		expect.Equal(h.T, tool+" failed", failed, false)
		all.WriteString(text)
	}
	return all.String()
}

func (h hearing) hides(secret string, from ...*lab.User) {
	h.T.Helper()
	for i, u := range from {
		if all := h.everyOutput(u); strings.Contains(all, secret) {
			at := strings.Index(all, secret)
			h.T.Errorf("reader %d is shown: %s", i, all[max(at-200, 0):at+len(secret)])
		}
	}
}

func TestNothingSealedLeaks(t *testing.T) {
	testenv.Long(t, "asks every route")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		c := newCourt(l)
		cy, visitor := c.judges[0], c.Visitor()
		h := c.dispute(lab.Fields{"protocol": "debate", "limit": 1})
		h.move(cy, "sit", lab.Fields{"verdict": "supports", "confidence": 73})
		h.move(c.bo, "argue", pointsOf(`zanzibar "forty pots along a north wall"`))
		h.hides("zanzibar", c.ada, cy, visitor) // Ada is an admin.
		expect.Contains(t, h.everyOutput(c.bo), "zanzibar")

		// The owner's archive holds the sealed move, and it is still sealed once loaded.
		archive, copied := filepath.Join(t.TempDir(), "sealed.zip"), lab.New(t, testenv.Embedded(t))
		l.Must("export", archive)
		copied.Must("import", archive)
		there := copied.Serve().Visitor()
		expect.Equal(t, "withheld in the copy", lab.Get[disputes.Dispute](there, h.path).Statements[1].Withheld, true)
		there.SignIn("bo", lab.Password).Expect(http.StatusOK)
		there.Open(h.path).Shows("#argument", "zanzibar")

		h.move(c.ada, "argue", pointsOf("One season is short."))
		visitor.Open(h.path).Shows("#argument", "zanzibar", "Verified")
		h.move(c.bo, "ask", lab.Fields{"about": "3.1", "text": "quokka?"})
		h.move(c.ada, "answer", lab.Fields{"text": "quokka."})
		h.move(c.bo, "object", pointsOf("quokka wombat"))
		h.hides("quokka", cy, visitor)
		h.hides("wombat", c.ada)
		expect.Equal(t, "the judge's first view, to a party", fmt.Sprint(lab.Get[disputes.Dispute](c.bo, h.path).Statements[0].Verdict, lab.Get[disputes.Dispute](c.bo, h.path).Statements[0].Confidence), fmt.Sprint(graph.Holding(""), 0))
		h.move(c.ada, "withdraw", lab.Fields{})
		expect.Equal(t, "disputed readings", c.totals().Disputed, 0)

		h = c.dispute(lab.Fields{"protocol": "panel"})
		h.move(c.ada, "argue", pointsOf("Short."))
		h.move(c.bo, "argue", pointsOf("Long enough."))
		expect.Equal(t, "a bystander's tasks", disputeTasks(cy), "judge_wanted ")
		h.move(cy, "sit", lab.Fields{"verdict": "neither"})
		h.move(cy, "vote", lab.Fields{"verdict": "supports", "confidence": 73, "text": "numbat"})
		h.move(c.judges[1], "sit", lab.Fields{"verdict": "neither"})
		h.hides("numbat", c.ada, c.judges[1])
		c.ada.Refused(http.StatusConflict, http.MethodGet, "/archive", nil)
	})
}

func (h hearing) awaitModel() (d disputes.Dispute) {
	h.T.Helper()
	for deadline := time.Now().Add(lab.Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if d = lab.Get[disputes.Dispute](h.ada, h.path); len(d.Model) == 0 || d.Model[0].Problem != "" {
			return d
		}
	}
	h.T.Fatalf("the model still owes %+v", d.Model)
	return d
}

func TestAModelArguesButNeverJudges(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		model := l.WithModel(func(r modeltest.Request) modeltest.Reply {
			return modeltest.JSON(map[string]lab.Fields{
				"claims":         {"claims": []lab.Fields{}},
				"dispute_argue":  {"claims": []string{`Growth rose, in "four hundred pots along a north wall".`, "A later claim."}},
				"dispute_answer": {"answer": "Height."},
				"dispute_object": {"replies": []lab.Fields{{"text": "It is long enough.", "concedes": false}}},
				"dispute_turn": {
					"crux": "Seasons.", "reasoning": "See it.", "passages": []int{r.Passage("shade increases")}, "adopts": false,
					"probabilities": []lab.Fields{{"verdict": "overstates", "percent": 60}, {"verdict": "supports", "percent": 30}, {"verdict": "made up", "percent": 10}},
				},
			}[r.Task])
		})
		c := newCourt(l)
		h := c.dispute(lab.Fields{"protocol": "debate", "limit": 1})
		h.move(c.ada, "argue", pointsOf("zanzibar"))
		lab.Send[any](c.bo, http.MethodPost, h.path+"/model", nil)
		claim := h.awaitModel().Statements[1]
		expect.Equal(t, "the label", claim.By.Handle+" "+claim.Model, "bo "+modeltest.Name)
		expect.Equal(t, "the invented quote is verified", claim.Quotes[0].Status == graph.QuoteVerified, false)

		h.move(c.ada, "object", pointsOf("wombat", ""))
		lab.Send[any](c.bo, http.MethodPost, h.path+"/model", nil)
		h.awaitModel()
		h.move(c.ada, "ask", lab.Fields{"about": claim.ID, "text": "Growth in what?"})
		answered := h.awaitModel().Statements
		expect.Equal(t, "the answer", answered[len(answered)-1].Text+answered[len(answered)-1].Model, "Height."+modeltest.Name)
		fresh := model.Requests("dispute_answer")[0].Data
		expect.Contains(t, fresh, "Growth rose", "Growth in what?")
		for task, unseen := range map[string][]string{"dispute_argue": {"zanzibar"}, "dispute_object": {"wombat"}, "dispute_answer": {"zanzibar", "wombat", "A later claim", "long enough"}} {
			for _, words := range unseen {
				expect.Equal(t, task+" was shown "+words, strings.Contains(model.Requests(task)[0].Data, words), false)
			}
		}

		id := path.Base(h.path)
		c.judges[0].Assistant().Refused("make_move", lab.Fields{"dispute": id, "kind": "sit"}, "only people judge")
		picked, failed := c.ada.Assistant().Try("make_move", lab.Fields{"dispute": id, "kind": "pick", "about": claim.ID})
		expect.Equal(t, "the assistant's pick failed", failed, false)
		expect.Contains(t, picked, `"model":"assistant"`)
		h.move(c.ada, "withdraw", lab.Fields{})

		h = c.dispute(lab.Fields{})
		lab.Send[any](c.ada, http.MethodPost, h.path+"/model", nil)
		expect.Equal(t, "the model's probabilities", fmt.Sprint(h.awaitModel().Statements[0].Probabilities), "[{overstates 67} {supports 33}]")
		model.Script(modeltest.InTurn(modeltest.Reply{Content: "no"}))
		lab.Send[any](c.bo, http.MethodPost, h.path+"/model", nil)
		expect.Contains(t, h.awaitModel().Model[0].Problem, "malformed")
		expect.Equal(t, "the phase after Bo's own turn", h.move(c.bo, "turn", lab.TurnOf("overstates", true)).Phase, "judging")
	})
}
