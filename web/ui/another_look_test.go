package ui_test

import (
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/links"
	"stemma/readings/texts"
	"stemma/web/api"
)

func TestWhatNeedsAnotherLookSaysSo(t *testing.T) {
	const first = "# Lettuce\n\nShade cloth raises the yield of lettuce in summer.\n\nMulch keeps the beds damp for a week.\n\nMoss is known to keep soil cool.\n"
	second := strings.NewReplacer("Shade cloth", "We find no evidence that shade cloth", "Mulch", "No mulch", "soil cool.", "soil cool, or so it was thought.").Replace(first)
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		id := w.AddedID(w.File("first.md", []byte(first)))
		source := lab.SourceAt(id)
		w.Ada.Made(source+"/instances", lab.Fields{"quote": "Shade cloth raises the yield of lettuce in summer", "reading": lab.Fields{"verdict": "supports"}})
		w.Ada.Made(source+"/instances", lab.Fields{"quote": "keeps the beds damp for a week"})
		link := drawLink(w.Ada, id, lab.Fields{"quote": "Moss is known to keep soil cool", "on": w.ID, "relation": "repeats", "fidelity": "faithful"})
		examination := takeUp(w.Ada, "/requests/"+w.Ada.Made(source+"/requests", lab.Fields{"brief": "Look."}))
		w.Ada.Made(examination+"/findings", lab.Fields{"quote": "yield of lettuce", "note": "One summer."})
		v1 := lab.Get[texts.Text](w.Ada, source+"/text").Summary.Hash
		w.Must("add", "--to", id, w.File("next.md", []byte(second)))
		w.Ada.Open(source).Shows("#record", "Another text is current because it arrived later").Shows(".margin", "Its sentence has changed since")
		w.Ada.Open(linkAt(link)).Shows(".card.link", "Needs another look")
		w.Ada.Open(source).Shows(".card.link.brief", "Needs another look")
		w.Ada.Open("/claims/"+string(lab.Get[links.Link](w.Ada, linkAt(link)).Claim.ID)).Shows(".arrow", "a sentence has changed")
		w.Ada.Open(source).Shows(".margin", "Needs another look: a sentence has changed", "the source may take another stance")
		report := w.Ada.Download(api.Prefix + source + "/report.md")
		expect.Contains(t, report, "faithful (a sentence has changed since)")
		expect.Equal(t, "the marked instances in the report", strings.Count(report, "has changed since it was marked"), 1)
		expect.Contains(t, w.Ada.Download(api.Prefix+source+"/annotations.jsonld"), "supports it (the quote has changed since)")

		w.Ada.Made(source+"/texts/"+v1+"/choose", lab.Fields{})
		expect.Contains(t, w.Run("add", "--to", id, w.File("last.md", []byte(second+"\nIt rained.\n"))).Stderr, "because a steward chose it")
	})
}
