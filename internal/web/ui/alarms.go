package ui

import (
	"context"
	"strings"

	"github.com/a-h/templ"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
)

const affectedOnPage = 300

func (p pages) alarmRoutes(r routes) {
	r.page("/sources/:id/affected", func(ctx context.Context, r request) (templ.Component, error) {
		affected, err := p.Views.Affected(ctx, r.id(), affectedOnPage)
		return affectedPage(affected), err
	})
	r.form("/sources/:id/corrections", func(ctx context.Context, r request) (string, error) {
		return "", p.Desk.RecordCorrection(ctx, r.caller, r.id(), readings.NewCorrection{CorrectionName: r.correction(), Date: r.FormValue("date"), Note: r.FormValue("note")})
	})
	r.form("/sources/:id/corrections/lift", func(ctx context.Context, r request) (string, error) {
		return "", p.Desk.LiftCorrection(ctx, r.caller, r.id(), readings.Lifting{CorrectionName: r.correction(), Reason: r.FormValue("reason")})
	})
	editForm(r, "/claims/:id/alarms/weigh", p.Desk.WeighAlarm, func(r request) readings.Weighing {
		return readings.Weighing{Alarm: r.FormValue("alarm"), Reason: r.FormValue("reason")}
	})
}

func (r request) correction() readings.CorrectionName {
	return readings.CorrectionName{Kind: graph.CorrectionKind(r.FormValue("kind")), Notice: r.FormValue("notice")}
}

func causeTone(cause view.AlarmCause) string {
	if cause.Overstated != nil {
		return toneWary
	}
	return correctionWords[cause.Corrections[0].Kind].tone
}

// causeWords go on from "rests on".
func causeWords(cause view.AlarmCause) string {
	switch {
	case cause.Overstated != nil:
		var names []string
		for _, steward := range cause.Overstated.By {
			names = append(names, steward.Name)
		}
		return "a finding that " + strings.Join(names, " and ") + " read as overstated"
	case cause.Corrections[0].Of != "":
		return "a preprint whose journal article " + correctionFate(cause.Corrections[0])
	}
	return "a work that " + correctionFate(cause.Corrections[0])
}

// alarmLead says how sure and how close the tie is.
func alarmLead(a view.Alarm) string {
	verb := "rests on "
	if a.Suggested {
		verb = "may rest on "
	}
	switch {
	case a.Instance == "":
		return "This source " + verb
	case len(a.Path) == 0:
		return "This claim stands in "
	case a.Direct:
		return "This claim " + verb
	}
	return "A source of this claim " + verb
}

func causePath(cause view.AlarmCause) string {
	if cause.Overstated != nil {
		return SourcePath(cause.Source.ID) + "#" + string(cause.Overstated.Instance)
	}
	return SourcePath(cause.Source.ID) + "#corrections"
}
