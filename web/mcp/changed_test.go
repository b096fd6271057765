package mcp_test

import (
	"net/http"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/instances"
)

func TestToolsAndShowTellOfChangedSentences(t *testing.T) {
	const first = "# Lettuce\n\nShade cloth raises the yield in summer.\n\nMulch keeps the beds damp for a week.\n\nMoss is known to keep soil cool.\n"
	second := strings.NewReplacer("Shade", "No shade", "Mulch", "No mulch", "Moss", "No moss").Replace(first)
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		id := w.AddedID(w.File("first.md", []byte(first)))
		source := lab.SourceAt(id)
		read := lab.Send[instances.Instance](w.Ada, http.MethodPost, source+"/instances", lab.Fields{"quote": "raises the yield in summer"})
		claim := string(read.Claim.ID)
		w.Ada.Made(lab.ClaimAt(read)+"/assessments", lab.Fields{"status": "supported", "reasoning": "Plainly."})
		w.Ada.Made(lab.InstanceAt(read)+"/readings", lab.Fields{"verdict": "supports"})
		unread := w.Ada.Made(source+"/instances", lab.Fields{"quote": "keeps the beds damp for a week", "claim": claim})
		link := w.Ada.Made(source+"/links", lab.Fields{"quote": "known to keep soil cool", "on": w.ID, "relation": "repeats", "fidelity": "faithful"})
		assistant := w.Ada.Assistant()
		marks := func() int {
			ofClaim, _ := assistant.Try("get_claim", lab.Fields{"claim": claim})
			ofLink, _ := assistant.Try("get_link", lab.Fields{"link": link})
			expect.Contains(t, ofClaim, `"outdated":true`)
			return strings.Count(ofClaim+ofLink, `"quote_changed":true`)
		}
		expect.Equal(t, "the marks at first", marks(), 0)

		w.Must("add", "--to", id, w.File("next.md", []byte(second)))
		expect.Equal(t, "the marks of the reading, the unread instance and the link", marks(), 3)
		expect.Contains(t, w.Must("show", claim), "readings changed since", "the quote has changed since", "its sentence has changed since")

		lab.Send[any](w.Ada, http.MethodPatch, "/instances/"+unread, lab.Fields{"stance": "denies"})
		expect.Equal(t, "the marks once the stance is mended", marks(), 2)
	})
}
