package view

import (
	"strings"
	"time"

	"stemma/graph"
)

// DayLayout is how a day is written for people.
const DayLayout = "2 Jan 2006"

// DateWords show a date of the facts as far as it is known.
func DateWords(date string) string {
	if parsed, err := time.Parse(time.DateOnly, date); err == nil {
		return parsed.Format(DayLayout)
	}
	if parsed, err := time.Parse("2006-01", date); err == nil {
		return parsed.Format("Jan 2006")
	}
	return date
}

var correctionFates = map[graph.CorrectionKind]string{
	graph.Retraction: "was retracted", graph.Withdrawal: "was withdrawn", graph.PartialRetraction: "was retracted in part",
	graph.ExpressionOfConcern: "received an expression of concern", graph.Corrected: "was corrected", graph.Updated: "was updated",
}

// Fate says what happened to the work, and when: "was retracted on 5 Jul 2024".
func (c SourceCorrection) Fate() string {
	fate := correctionFates[c.Kind]
	if len(c.Date) == len(time.DateOnly) {
		fate += " on " + DateWords(c.Date)
	} else if c.Date != "" {
		fate += " in " + DateWords(c.Date)
	}
	return fate
}

// Words go on from "rests on".
func (c AlarmCause) Words() string {
	switch {
	case c.Overstated != nil:
		names := each(c.Overstated.By, func(steward *Person) string { return steward.Name })
		return "a finding that " + strings.Join(names, " and ") + " read as overstated"
	case c.Corrections[0].Of != "":
		return "a preprint whose journal article " + c.Corrections[0].Fate()
	}
	return "a work that " + c.Corrections[0].Fate()
}

// Words say how sure and how close the tie is, and to what. The cause's title goes after them.
func (a Alarm) Words() string {
	verb := "rests on "
	if a.Suggested {
		verb = "may rest on "
	}
	switch {
	case a.Instance == "":
		return "This source " + verb + a.Cause.Words()
	case len(a.Path) == 0:
		return "This claim stands in " + a.Cause.Words()
	case a.Direct:
		return "This claim " + verb + a.Cause.Words()
	}
	return "A source of this claim " + verb + a.Cause.Words()
}
