package ui_test

import (
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/texts"
)

func TestWhatNeedsAnotherLookSaysSo(t *testing.T) {
	const first = "# Lettuce\n\nShade cloth raises the yield of lettuce in summer.\n\nMulch keeps the beds damp for a week.\n\nMoss is known to keep soil cool.\n"
	second := strings.NewReplacer("Shade cloth", "We find no evidence that shade cloth", "soil cool.", "soil cool, or so it was thought.").Replace(first)
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		id := w.AddedID(w.File("first.md", []byte(first)))
		source := lab.SourceAt(id)
		w.Ada.Made(source+"/instances", lab.Fields{"quote": "Shade cloth raises the yield of lettuce in summer", "reading": lab.Fields{"verdict": "supports"}})
		link := drawLink(w.Ada, id, lab.Fields{"quote": "Moss is known to keep soil cool", "on": w.ID, "relation": "repeats", "fidelity": "faithful"})
		examination := takeUp(w.Ada, "/requests/"+w.Ada.Made(source+"/requests", lab.Fields{"brief": "Look."}))
		w.Ada.Made(examination+"/findings", lab.Fields{"quote": "yield of lettuce", "note": "One summer."})
		v1 := lab.Get[texts.Text](w.Ada, source+"/text").Summary.Hash
		w.Must("add", "--to", id, w.File("next.md", []byte(second)))
		w.Ada.Open(source).Shows("#record", "Another text is current because it arrived later").Shows(".margin", "Its sentence has changed since")
		w.Ada.Open(linkAt(link)).Shows(".card.link", "Needs another look")

		w.Ada.Made(source+"/texts/"+v1+"/choose", lab.Fields{})
		expect.Contains(t, w.Run("add", "--to", id, w.File("last.md", []byte(second+"\nIt rained.\n"))).Stderr, "because a steward chose it")
	})
}
