package view

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/alarm"
)

// Alarms are the corrections and overstated findings that a source or a claim rests on.
type Alarms struct {
	Items     []Alarm `json:"items" nullable:"false" doc:"The gravest first."`
	Truncated bool    `json:"truncated,omitempty" doc:"There are more alarms, or more sources upstream than were looked at."`
}

// AlarmCause is what an alarm is about.
type AlarmCause struct {
	Source      SourceName         `json:"source"`
	Corrections []SourceCorrection `json:"corrections" nullable:"false" doc:"The gravest first; none if the cause is an overstated finding."`
	Overstated  *OverstatedFinding `json:"overstated,omitempty"`
}

// OverstatedFinding is an instance that people read as going further than its evidence.
type OverstatedFinding struct {
	Instance graph.Key `json:"instance"`
	Quote    string    `json:"quote"`
	By       []*Person `json:"by" nullable:"false"`
}

// Alarm is a cause, with the way by which it arrives.
type Alarm struct {
	ID        string     `json:"id" doc:"It changes when there is further news of the cause."`
	Cause     AlarmCause `json:"cause"`
	Path      []Link     `json:"path" nullable:"false" doc:"The links from here up to the cause; none if the claim stands in that very source."`
	Suggested bool       `json:"suggested" doc:"It arrives only along a link that no person has accepted."`
	Instance  graph.Key  `json:"instance,omitempty" doc:"On a claim, the instance by which it arrives."`
	Direct    bool       `json:"direct,omitempty" doc:"That instance itself rests on the cause, and not just its source."`
	Weighed   bool       `json:"weighed,omitempty" doc:"The claim's steward has looked into it."`
}

// A page looks at so many sources beyond its own, and shows so many alarms.
const (
	alarmRoom  = 2000
	mostAlarms = 50
)

func (r *Reader) sourceAlarms(ctx context.Context, source *graph.Source) (Alarms, error) {
	found, truncated, err := alarm.OnSource(ctx, r.graph, source.Key, alarmRoom)
	if err != nil {
		return Alarms{}, err
	}
	items, err := r.alarms(ctx, found[:min(len(found), mostAlarms)])
	return Alarms{Items: items, Truncated: truncated || len(found) > mostAlarms}, err
}

func (r *Reader) claimAlarms(ctx context.Context, claim *graph.Claim) (Alarms, error) {
	all, truncated, err := alarm.OnClaims(ctx, r.graph, []graph.Key{claim.Key}, alarmRoom)
	if err != nil {
		return Alarms{}, err
	}
	found := all[claim.Key]
	items, err := r.alarms(ctx, found[:min(len(found), mostAlarms)])
	for i := range items {
		items[i].Weighed = found[i].WeighedFor(claim)
	}
	return Alarms{Items: items, Truncated: truncated || len(found) > mostAlarms}, err
}

// addAlarms gives each task that an alarm raised that alarm.
func (r *Reader) addAlarms(ctx context.Context, tasks []Task) error {
	var claims []graph.Key
	for _, task := range tasks {
		if task.Reason.IsAlarm() {
			claims = append(claims, task.Subject)
		}
	}
	byClaim, _, err := alarm.OnClaims(ctx, r.graph, claims, alarm.Everywhere)
	if err != nil {
		return err
	}
	var found []alarm.Alarm
	var raised []*Task
	for i, task := range tasks {
		for _, a := range byClaim[task.Subject] {
			if a.Key() == task.Cause {
				found, raised = append(found, a), append(raised, &tasks[i])
			}
		}
	}
	shown, err := r.alarms(ctx, found)
	for i := range shown {
		raised[i].Alarm = &shown[i]
	}
	return err
}

func (r *Reader) alarms(ctx context.Context, found []alarm.Alarm) ([]Alarm, error) {
	var records []*graph.Link
	for _, a := range found {
		records = append(records, a.Path()...)
	}
	links, rel, err := r.alarmParts(ctx, found, records)
	if err != nil {
		return nil, err
	}
	return each(found, func(a alarm.Alarm) Alarm {
		_, depth := a.Link()
		shown := Alarm{ID: readings.AlarmID(a.Cause), Cause: rel.alarmCause(a.Cause), Path: links[:depth:depth], Suggested: a.Suggested(), Direct: a.Direct}
		if links = links[depth:]; a.Instance != nil {
			shown.Instance = a.Instance.Key
		}
		return shown
	}), nil
}

// alarmParts makes views of some links, and loads the people behind some alarms.
func (r *Reader) alarmParts(ctx context.Context, found []alarm.Alarm, records []*graph.Link) ([]Link, related, error) {
	var stewards []graph.Key
	for _, a := range found {
		stewards = append(stewards, graph.Keys(a.Readings, overstatedBy)...)
	}
	rel, err := r.relate(ctx, stewards)
	if err != nil {
		return nil, rel, err
	}
	links, err := r.links(ctx, records)
	return links, rel, err
}

// overstatedBy names whoever stands for a reading's verdict, which after a ruling may not be its steward.
func overstatedBy(reading *graph.Reading) graph.Key {
	if reading.Verdict == graph.Overstates {
		return reading.Steward
	}
	return reading.Holder
}

func (rel related) alarmCause(cause *alarm.Cause) AlarmCause {
	shown := AlarmCause{Source: sourceName(cause.Source), Corrections: each(cause.Corrections, sourceCorrection)}
	if cause.Finding != nil {
		shown.Overstated = &OverstatedFinding{
			Instance: cause.Finding.Key, Quote: rel.shownQuote(cause.Source, cause.Finding.Quote, cause.Finding.Anchors),
			By: []*Person{},
		}
		for _, reading := range cause.Readings {
			if by := rel.person(overstatedBy(reading)); !slices.ContainsFunc(shown.Overstated.By, func(named *Person) bool { return named.Handle == by.Handle }) {
				shown.Overstated.By = append(shown.Overstated.By, by)
			}
		}
	}
	return shown
}

// Affected is what a source's corrections and overstated findings reach.
type Affected struct {
	Source    SourceName       `json:"source"`
	Items     []AffectedSource `json:"items" nullable:"false" doc:"The nearest first. A source stands once for each cause."`
	Truncated bool             `json:"truncated,omitempty" doc:"More sources lie downstream than the limit allows."`
}

// AffectedSource is a source that an alarm reaches. Its own alarms give the whole path.
type AffectedSource struct {
	Cause     AlarmCause `json:"cause"`
	Link      Link       `json:"link" doc:"The last link on the way, whose source is the one that is reached."`
	Depth     int        `json:"depth" doc:"How many links lie between."`
	Suggested bool       `json:"suggested"`
}

// Affected follows a source's own alarms through up to limit sources downstream.
func (r *Reader) Affected(ctx context.Context, id string, limit int) (Affected, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return Affected{}, err
	}
	found, truncated, err := alarm.RaisedBy(ctx, r.graph, source.Key, limit)
	if err != nil {
		return Affected{}, err
	}
	links, rel, err := r.alarmParts(ctx, found, each(found, func(a alarm.Alarm) *graph.Link { link, _ := a.Link(); return link }))
	affected := Affected{Source: sourceName(source), Items: make([]AffectedSource, len(links)), Truncated: truncated}
	for i, link := range links {
		_, depth := found[i].Link()
		affected.Items[i] = AffectedSource{Cause: rel.alarmCause(found[i].Cause), Link: link, Depth: depth, Suggested: found[i].Suggested()}
	}
	return affected, err
}
