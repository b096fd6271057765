package view

import (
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

// SourceCorrection is a notice that a work was corrected, questioned or taken back.
type SourceCorrection struct {
	Kind   graph.CorrectionKind `json:"kind" enum:"retraction,withdrawal,partial_retraction,expression_of_concern,correction,update"`
	Date   string               `json:"date,omitempty"`
	Notice string               `json:"notice,omitempty" doc:"The id of the notice."`
	Note   string               `json:"note,omitempty"`
	Of     string               `json:"of,omitempty" doc:"The id of the source's journal article, if the notice is about that and not the source itself."`
	Origin graph.FactOrigin     `json:"origin"`
}

// CorrectionOf shows a correction.
func CorrectionOf(c graph.Correction) SourceCorrection {
	return SourceCorrection{Kind: c.Kind, Date: c.Date, Notice: c.Notice, Note: c.Note, Of: c.Of, Origin: c.Origin}
}
