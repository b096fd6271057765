package ui

import (
	"context"
	"strings"

	"stemma/graph"
	"stemma/readings/instances"
)

func (p pages) instanceRoutes(r routes) {
	r.page("/instances/:id/evidence", p.showEvidence)
	r.form("/sources/:id/instances", p.addInstance)
	editForm(r, "/instances/:id/accept", p.Instances.AcceptInstance, request.decision)
	editForm(r, "/instances/:id/dismiss", p.Instances.DismissInstance, request.decision)
	editForm(r, "/instances/:id/edit", p.Instances.EditInstance, func(r request) instances.InstanceEdit {
		return instances.InstanceEdit{
			Stance: graph.Stance(r.FormValue("stance")), Conditions: new(r.FormValue("conditions")), Voice: r.voice(),
			Claim: r.claim(), Revision: r.FormValue("revision"),
		}
	})
	editForm(r, "/instances/:id/place", p.Instances.EditInstance, func(r request) instances.InstanceEdit {
		return instances.InstanceEdit{Place: new(r.place())}
	})
}

func (p pages) addInstance(ctx context.Context, r request) (string, error) {
	sent := instances.NewInstance{
		Place: r.place(), Claim: r.claim(), Wording: r.FormValue("wording"),
		Stance: graph.Stance(r.FormValue("stance")), Conditions: r.FormValue("conditions"), Voice: r.voice(),
	}
	// A note without a verdict is refused rather than dropped.
	if reading := r.reading(); reading.Verdict != "" || strings.TrimSpace(reading.Note) != "" {
		sent.Reading = &reading
	}
	key, err := p.Instances.AddInstance(ctx, r.caller, r.id(), sent)
	page, _, _ := strings.Cut(localPath(r.FormValue("back")), "#")
	return page + "#" + string(key), err
}

func (r request) decision() instances.Decision {
	return instances.Decision{Reason: r.FormValue("reason"), Revision: r.FormValue("revision")}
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
