package ui

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings/assist/stance"
	"stemma/readings/questions"
)

// quotesInSight is how many of a row's sentences show before the others are folded away.
const quotesInSight = 2

// tableSlots are what a page adds to an evidence table. Any may be left out.
type tableSlots struct {
	// Authors gives a few words for each source's authors.
	Authors map[graph.Key]string
	// RowActions stands under a row's sentences.
	RowActions func(questions.Row) templ.Component
}

// answerLook is how a stance is drawn. Neither yes nor no gets the colour of right or wrong.
type answerLook struct {
	Stance     stance.Stance
	Tone, Sign string
}

var answerLooks = []answerLook{{stance.Affirms, toneMild, "✓"}, {stance.Mixed, toneNeutral, "±"}, {stance.Denies, toneWary, "✕"}, {stance.Unsure, "untold", "?"}}

func lookOf(s stance.Stance) answerLook {
	if at := slices.IndexFunc(answerLooks, func(one answerLook) bool { return one.Stance == s }); at >= 0 {
		return answerLooks[at]
	}
	return answerLooks[len(answerLooks)-1]
}

func rowID(row questions.Row) string { return "row-" + string(row.Key) }

// rowsOn gives the judged rows that take one side.
func rowsOn(rows []questions.Row, s answerLook) []questions.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row questions.Row) bool { return row.Pending || lookOf(row.Stance) != s })
}

func rowsOfYear(rows []questions.Row, year string) []questions.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row questions.Row) bool { return row.Year != year })
}

func pendingRows(rows []questions.Row) int {
	return countIf(rows, func(row questions.Row) bool { return row.Pending })
}

// gravelyCorrected counts the judged rows that a reader should not count at face value.
func gravelyCorrected(rows []questions.Row) int {
	return countIf(rows, func(row questions.Row) bool {
		return !row.Pending && len(row.Corrections) > 0 && row.Corrections[0].Kind.Grave()
	})
}

func rowCorrection(row questions.Row) (tone, words string) {
	gravest := row.Corrections[0]
	known := correctionWords[gravest.Kind]
	if gravest.Of != "" {
		return known.tone, "Journal article: " + strings.ToLower(known.mark)
	}
	return known.tone, known.mark
}
