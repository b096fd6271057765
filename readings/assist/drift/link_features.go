package drift

import (
	"slices"
	"strconv"
	"strings"
)

// LinkFeatures describes a text to a LinkModel. Any change to this file calls for training the model again.
func LinkFeatures(text string) []string { return slices.Concat(sentencesOf(text)...).linkFeatures() }

// cues are the classes that bear on a link. A word in several counts as the first.
var cues = []struct {
	class class
	name  string
}{
	{negation, "NOT"}, {hedge, "HEDGE"}, {ability, "CAN"}, {correlation, "CORRELATION"}, {cause, "CAUSE"}, {effect, "EFFECT"},
	{goal, "GOAL"}, {comparator, "THAN"}, {frame, "FRAME"}, {direction, "DIRECTION"},
}

// shape keeps what a token does in its sentence, and drops what it is about.
func (t token) shape() (shape string, isCue bool) {
	for _, cue := range cues {
		if t.is(cue.class) {
			return cue.name, true
		}
	}
	switch {
	case t.is(numeral):
		return "NUMBER", false
	case t.is(auxiliary | determiner | filler | punctuation | setting | turn):
		return t.text, false
	}
	for _, ending := range []string{"ed", "ing", "ly", "s"} {
		if strings.HasSuffix(t.text, ending) {
			return "-" + ending, false
		}
	}
	return "WORD", false
}

// linkFeatures are the words, their shapes, the order of the cues, and what the word lists alone make of the sentence.
func (w words) linkFeatures() []string {
	var features []string
	lastText, lastShape, lastCue := "^", "^", "^"
	for i, t := range w {
		shape, isCue := t.shape()
		features = append(features, "word:"+t.text, "stem:"+t.stem, "words:"+lastText+"+"+t.text, "shapes:"+lastShape+"+"+shape)
		if isCue {
			features, lastCue = append(features, "cue:"+shape, "cues:"+lastCue+"+"+shape), shape
		}
		if t.is(correlation | cause | effect) {
			features = append(features, "mood:"+w.moodAt(i)+"+"+shape)
		}
		lastText, lastShape = t.text, shape
	}
	slices.Sort(features)
	// The lists' reading counts twice, so that training leans on it before it leans on single words.
	listed := "lists:" + strconv.Itoa(int(w.link()))
	return append(slices.Compact(features), listed, listed)
}

// moodAt tells how the few words before a word of relation put it.
func (w words) moodAt(i int) string {
	const reach = 4
	switch before := w[max(0, i-reach):i]; {
	case before.has(negation):
		return "denied"
	case before.has(hedge | ability):
		return "hedged"
	case w.at(i-1).text == "to":
		return "infinitive"
	}
	return "plain"
}
