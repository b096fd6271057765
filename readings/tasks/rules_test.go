package tasks_test

import (
	"testing"

	"stemma/graph"
	"stemma/segment"
)

func TestAnInstanceMovesThroughTheQueue(t *testing.T) {
	eachWorld(t, func(w *world) {
		claim := newClaim()
		instance := newInstance(w.source, claim)
		w.after("a claim alone", claim)
		w.after("a suggestion", instance, "anyone suggested_instance")
		instance.Standing = graph.Accepted
		w.after("accepting", instance, "anyone unread_by_anyone")
		draft := newReading(instance, w.ben)
		draft.Standing = graph.Suggested
		w.after("a model's reading", draft, "anyone unread_by_anyone", "anyone suggested_reading")
		claim.Steward = w.ada
		w.after("taking the claim", claim, "ada unread_by_steward", "ada suggested_reading")
		draft.Standing = graph.Dismissed
		w.after("dismissing the model's reading", draft, "ada unread_by_steward")
		w.after("another's reading", newReading(instance, w.ben), "ada unread_by_steward")
		own := newReading(instance, w.ada)
		w.after("the steward's reading", own)
		own.State = graph.ReadingWithdrawn
		w.after("withdrawing it", own, "ada unread_by_steward")
		instance.Voice = graph.Reported
		w.after("marking it as reported", instance)
		instance.Voice = graph.Own
		w.after("marking it as own", instance, "ada unread_by_steward")
		claim.Steward = ""
		w.after("giving up a claim that another has read", claim)
	})
}

func TestWhatNeedsAnotherLook(t *testing.T) {
	eachWorld(t, func(w *world) {
		claim := newClaim()
		claim.Steward = w.ada
		instance := newInstance(w.source, claim)
		instance.Standing = graph.Accepted
		unanchored := newReading(instance, w.ada)
		unanchored.Text, unanchored.Anchor = "v0", nil
		w.put(claim, instance, unanchored, newReading(instance, w.ben))

		w.source.CurrentText = "v2"
		w.after("a text without the quote", w.source, "ben quote_lost")
		instance.Anchors = append(instance.Anchors, segment.Anchor{Text: "v2"})
		w.after("anchoring again", instance)
		claim.Wording, claim.Outdated = "Ferns like deep shade.", true
		w.after("rewording", claim, "ada reworded", "ben reworded", "ada outdated_assessment")
		instance.Standing = graph.Dismissed
		w.after("dismissing", instance, "ada outdated_assessment")
		claim.Outdated = false
		w.after("assessing again", claim)
	})
}

func TestMergesAreFollowed(t *testing.T) {
	eachWorld(t, func(w *world) {
		first, second, third := newClaim(), newClaim(), newClaim()
		first.Steward, first.Outdated = w.ada, true
		instance := newInstance(w.source, first)
		instance.Standing = graph.Accepted
		w.put(first, second, third)
		w.after("an instance", instance, "ada unread_by_steward", "ada outdated_assessment")
		first.MergedInto = second.Key
		w.after("a merge", first, "anyone unread_by_anyone")
		second.MergedInto = third.Key
		w.after("a second merge", second, "anyone unread_by_anyone")
		third.Steward = w.ben
		w.after("taking the claim that stands", third, "ben unread_by_steward")
		first.MergedInto = ""
		w.after("undoing", first, "ada unread_by_steward", "ada outdated_assessment")
	})
}

func TestRequestsAndExaminations(t *testing.T) {
	eachWorld(t, func(w *world) {
		request := &graph.Request{Meta: fresh(graph.LabelRequest), Source: w.source.Key, By: w.ben, State: graph.RequestOpen}
		w.after("a request", request, "anyone open_request")
		request.State = graph.RequestTaken
		w.after("taking it up", request)
		examination := &graph.Examination{Meta: fresh(graph.LabelExamination), Source: w.source.Key, Steward: w.ada, State: graph.ExaminationOpen}
		w.after("an examination", examination, "ada open_examination")
		examination.State = graph.ExaminationClosed
		w.after("closing it", examination)
	})
}
