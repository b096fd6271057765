package ui

import (
	"context"
	"strings"

	"stemma/graph"
	"stemma/readings"
)

func (p pages) instanceRoutes(r routes) {
	r.page("/instances/:id/evidence", p.showEvidence)
	r.form("/sources/:id/instances", p.addInstance)
	editForm(r, "/instances/:id/accept", p.Desk.AcceptInstance, request.decision)
	editForm(r, "/instances/:id/dismiss", p.Desk.DismissInstance, request.decision)
	editForm(r, "/instances/:id/edit", p.Desk.EditInstance, func(r request) readings.InstanceEdit {
		return readings.InstanceEdit{
			Stance: graph.Stance(r.FormValue("stance")), Conditions: new(r.FormValue("conditions")), Voice: r.voice(),
			Claim: r.claim(), Revision: r.FormValue("revision"),
		}
	})
	editForm(r, "/instances/:id/place", p.Desk.EditInstance, func(r request) readings.InstanceEdit {
		return readings.InstanceEdit{Place: new(r.place())}
	})
}

func (p pages) addInstance(ctx context.Context, r request) (string, error) {
	sent := readings.NewInstance{
		Place: r.place(), Claim: r.claim(), Wording: r.FormValue("wording"),
		Stance: graph.Stance(r.FormValue("stance")), Conditions: r.FormValue("conditions"), Voice: r.voice(),
	}
	// A note without a verdict is refused rather than dropped.
	if reading := r.reading(); reading.Verdict != "" || strings.TrimSpace(reading.Note) != "" {
		sent.Reading = &reading
	}
	key, err := p.Desk.AddInstance(ctx, r.caller, r.id(), sent)
	page, _, _ := strings.Cut(localPath(r.FormValue("back")), "#")
	return page + "#" + string(key), err
}

func (r request) decision() readings.Decision {
	return readings.Decision{Reason: r.FormValue("reason"), Revision: r.FormValue("revision")}
}

func (r request) voice() graph.Voice {
	if r.FormValue("reported") != "" {
		return graph.Reported
	}
	return graph.Own
}

// claim reads a claimPicker: the claim that was chosen, or else a link that was pasted into its search field.
func (r request) claim() string {
	if chosen := r.FormValue("claim"); chosen != "" || !strings.Contains(r.FormValue("find"), "clm_") {
		return chosen
	}
	return r.FormValue("find")
}
