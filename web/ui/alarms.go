package ui

import (
	"context"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings/alarms"
	"stemma/readings/sources"
)

const affectedOnPage = 300

func (p pages) alarmRoutes(r routes) {
	r.page("/sources/:id/affected", func(ctx context.Context, r request) (templ.Component, error) {
		affected, err := p.Alarms.Affected(ctx, r.id(), affectedOnPage)
		return affectedPage(affected), err
	})
	r.form("/sources/:id/corrections", func(ctx context.Context, r request) (string, error) {
		return "", p.Sources.RecordCorrection(ctx, r.caller, r.id(), sources.NewCorrection{CorrectionName: r.correction(), Date: r.FormValue("date"), Note: r.FormValue("note")})
	})
	r.form("/sources/:id/corrections/lift", func(ctx context.Context, r request) (string, error) {
		return "", p.Sources.LiftCorrection(ctx, r.caller, r.id(), sources.Lifting{CorrectionName: r.correction(), Reason: r.FormValue("reason")})
	})
	editForm(r, "/claims/:id/alarms/weigh", p.Alarms.WeighAlarm, func(r request) alarms.Weighing {
		return alarms.Weighing{Alarm: r.FormValue("alarm"), Reason: r.FormValue("reason")}
	})
}

func (r request) correction() sources.CorrectionName {
	return sources.CorrectionName{Kind: graph.CorrectionKind(r.FormValue("kind")), Notice: r.FormValue("notice")}
}

func causeTone(cause alarms.AlarmCause) string {
	if cause.Overstated != nil {
		return toneWary
	}
	return correctionWords[cause.Corrections[0].Kind].tone
}

func causePath(cause alarms.AlarmCause) string {
	if cause.Overstated != nil {
		return SourcePath(cause.Source.ID) + "#" + string(cause.Overstated.Instance)
	}
	return SourcePath(cause.Source.ID) + "#corrections"
}
