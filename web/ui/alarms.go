package ui

import (
	"context"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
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

func causePath(cause view.AlarmCause) string {
	if cause.Overstated != nil {
		return SourcePath(cause.Source.ID) + "#" + string(cause.Overstated.Instance)
	}
	return SourcePath(cause.Source.ID) + "#corrections"
}
