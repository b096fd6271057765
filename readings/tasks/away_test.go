package tasks_test

import (
	"testing"

	"stemma/graph"
)

func TestTheWorkOfAStewardWhoIsAwayGoesToAnyone(t *testing.T) {
	eachWorld(t, func(w *world) {
		ada, err := graph.Load[graph.Account](w.Context(), w.graph, w.ada)
		w.must(err)
		claim := newClaim()
		claim.Steward, claim.Outdated = w.ada, true
		unread, read := newInstance(w.source, claim), newInstance(w.source, claim)
		unread.Standing, read.Standing = graph.Accepted, graph.Accepted
		reading := newReading(read, w.ada)
		reading.Wording = "Ferns like sun."
		examination := &graph.Examination{Meta: fresh(graph.LabelExamination), Source: w.source.Key, Steward: w.ada, State: graph.ExaminationOpen}
		w.put(claim, unread, read, reading)
		hers := []string{"ada unread_by_steward", "ada reworded", "ada outdated_assessment", "ada open_examination"}
		anyones := []string{"anyone unread_by_anyone", "anyone outdated_assessment", "anyone open_examination", "anyone reworded"}
		w.after("her work", examination, hers...)

		ada.Disabled = true
		w.after("disabling her", ada, anyones...)
		ada.Disabled = false
		w.after("enabling her", ada, hers...)
		ada.Role = graph.RoleReader
		w.after("making her a reader", ada, anyones...)
		w.after("another's look at what she read", newReading(read, w.ben), "anyone unread_by_anyone", "anyone outdated_assessment", "anyone open_examination")
	})
}
