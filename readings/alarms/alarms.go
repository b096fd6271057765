// Package alarms shows the corrections and overstated findings that sources and claims rest on.
package alarms

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/alarms/trace"
	"stemma/readings/links"
	"stemma/readings/view"
)

// Service shows alarms, and records that a steward has weighed one.
type Service struct{ readings.Library }

// Alarms are the corrections and overstated findings that a source or a claim rests on.
type Alarms struct {
	Items     []Alarm `json:"items" nullable:"false" doc:"The gravest first."`
	Truncated bool    `json:"truncated,omitempty" doc:"There are more alarms, or more sources upstream than were looked at."`
}

// AlarmCause is what an alarm is about.
type AlarmCause struct {
	Source      view.SourceName         `json:"source"`
	Corrections []view.SourceCorrection `json:"corrections" nullable:"false" doc:"The gravest first; none if the cause is an overstated finding."`
	Overstated  *OverstatedFinding      `json:"overstated,omitempty"`
}

// OverstatedFinding is an instance that people read as going further than its evidence.
type OverstatedFinding struct {
	Instance graph.Key      `json:"instance"`
	Quote    string         `json:"quote"`
	By       []*view.Person `json:"by" nullable:"false"`
}

// Alarm is a cause, with the way by which it arrives.
type Alarm struct {
	ID        string       `json:"id" doc:"It changes when there is further news of the cause."`
	Cause     AlarmCause   `json:"cause"`
	Path      []links.Link `json:"path" nullable:"false" doc:"The links from here up to the cause; none if the claim stands in that very source."`
	Suggested bool         `json:"suggested" doc:"It arrives only along a link that no person has accepted."`
	Instance  graph.Key    `json:"instance,omitempty" doc:"On a claim, the instance by which it arrives."`
	Stance    graph.Stance `json:"stance,omitempty" doc:"That instance's. Under denies, the alarm is about the claim's denial."`
	Direct    bool         `json:"direct,omitempty" doc:"That instance itself rests on the cause, and not just its source."`
	Weighed   bool         `json:"weighed,omitempty" doc:"The claim's steward has looked into it."`
}

// A page looks at so many sources beyond its own, and shows so many alarms.
const (
	alarmRoom  = 2000
	mostAlarms = 50
)

// OnSource reads what a source rests on.
func OnSource(ctx context.Context, lib readings.Library, source *graph.Source) (Alarms, error) {
	found, truncated, err := trace.Quickly.OnSource(ctx, lib.Graph, source.Key, alarmRoom)
	if err != nil {
		return Alarms{}, err
	}
	items, err := Show(ctx, lib, found[:min(len(found), mostAlarms)])
	return Alarms{Items: items, Truncated: truncated || len(found) > mostAlarms}, err
}

// OnClaim reads what a claim rests on.
func OnClaim(ctx context.Context, lib readings.Library, claim *graph.Claim) (Alarms, error) {
	all, truncated, err := trace.Quickly.OnClaims(ctx, lib.Graph, []graph.Key{claim.Key}, alarmRoom)
	if err != nil {
		return Alarms{}, err
	}
	return showOnClaim(ctx, lib, claim, all[claim.Key], truncated)
}

func showOnClaim(ctx context.Context, lib readings.Library, claim *graph.Claim, found []trace.Alarm, truncated bool) (Alarms, error) {
	items, err := Show(ctx, lib, found[:min(len(found), mostAlarms)])
	for i := range items {
		items[i].Weighed = found[i].WeighedFor(claim)
	}
	return Alarms{Items: items, Truncated: truncated || len(found) > mostAlarms}, err
}

// Show makes views of alarms, in the same order.
func Show(ctx context.Context, lib readings.Library, found []trace.Alarm) ([]Alarm, error) {
	var records []*graph.Link
	for _, a := range found {
		records = append(records, a.Path()...)
	}
	links, lookup, err := alarmParts(ctx, lib, found, records)
	if err != nil {
		return nil, err
	}
	return view.Each(found, func(a trace.Alarm) Alarm {
		_, depth := a.Link()
		shown := Alarm{ID: AlarmID(a.Cause), Cause: showCause(lookup, a.Cause), Path: links[:depth:depth], Suggested: a.Suggested(), Direct: a.Direct}
		if links = links[depth:]; a.Instance != nil {
			shown.Instance, shown.Stance = a.Instance.Key, lookup.Stance(a.Instance)
		}
		return shown
	}), nil
}

// alarmParts makes views of some links, and loads the people and claims behind some alarms.
func alarmParts(ctx context.Context, lib readings.Library, found []trace.Alarm, records []*graph.Link) (shown []links.Link, lookup view.Lookup, err error) {
	var keys []graph.Key
	for _, a := range found {
		if keys = append(keys, a.By...); a.Instance != nil {
			keys = append(keys, a.Instance.Claim)
		}
	}
	err = graph.Together(ctx,
		func() (err error) { lookup, err = view.LoadLookup(ctx, lib, keys); return err },
		func() (err error) { shown, err = links.Show(ctx, lib, records); return err },
	)
	return shown, lookup, err
}

func showCause(lookup view.Lookup, cause *trace.Cause) AlarmCause {
	shown := AlarmCause{Source: view.SourceNameOf(cause.Source), Corrections: view.Each(cause.Corrections, view.CorrectionOf)}
	if cause.Finding != nil {
		shown.Overstated = &OverstatedFinding{
			Instance: cause.Finding.Key, Quote: lookup.ShownQuote(cause.Source, cause.Finding.Quote, cause.Finding.Anchors),
			By: []*view.Person{},
		}
		for _, account := range cause.By {
			if by := lookup.Person(account); !slices.ContainsFunc(shown.Overstated.By, func(named *view.Person) bool { return named.Handle == by.Handle }) {
				shown.Overstated.By = append(shown.Overstated.By, by)
			}
		}
	}
	return shown
}

// Affected is what a source's corrections and overstated findings reach.
type Affected struct {
	Source    view.SourceName  `json:"source"`
	Items     []AffectedSource `json:"items" nullable:"false" doc:"The nearest first. A source stands once for each cause."`
	Truncated bool             `json:"truncated,omitempty" doc:"More sources lie downstream than the limit allows."`
}

// AffectedSource is a source that an alarm reaches. Its own alarms give the whole path.
type AffectedSource struct {
	Cause     AlarmCause `json:"cause"`
	Link      links.Link `json:"link" doc:"The last link on the way, whose source is the one that is reached."`
	Depth     int        `json:"depth" doc:"How many links lie between."`
	Suggested bool       `json:"suggested"`
}

// Affected follows a source's own alarms through up to limit sources downstream.
func (s Service) Affected(ctx context.Context, id string, limit int) (Affected, error) {
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return Affected{}, err
	}
	found, truncated, err := trace.RaisedBy(ctx, s.Graph, source.Key, limit)
	if err != nil {
		return Affected{}, err
	}
	links, lookup, err := alarmParts(ctx, s.Library, found, view.Each(found, func(a trace.Alarm) *graph.Link { link, _ := a.Link(); return link }))
	affected := Affected{Source: view.SourceNameOf(source), Items: make([]AffectedSource, len(links)), Truncated: truncated}
	for i, link := range links {
		_, depth := found[i].Link()
		affected.Items[i] = AffectedSource{Cause: showCause(lookup, found[i].Cause), Link: link, Depth: depth, Suggested: found[i].Suggested()}
	}
	return affected, err
}

// Words go on from "rests on".
func (c AlarmCause) Words() string {
	switch {
	case c.Overstated != nil:
		names := view.Each(c.Overstated.By, func(steward *view.Person) string { return steward.Name })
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
	claim, source := "This claim ", "A source of this claim "
	if a.Stance == graph.Denies {
		claim, source = "This claim’s denial ", "A source that denies this claim "
	}
	switch {
	case a.Instance == "":
		return "This source " + verb + a.Cause.Words()
	case len(a.Path) == 0:
		return claim + "stands in " + a.Cause.Words()
	case a.Direct:
		return claim + verb + a.Cause.Words()
	}
	return source + verb + a.Cause.Words()
}

// Weighing says that a claim's steward has looked into an alarm.
type Weighing struct {
	Alarm  string `json:"alarm" doc:"The alarm's id."`
	Reason string `json:"reason,omitempty" doc:"What you concluded."`
}

// AlarmID names a cause with all that is known against it, so that further news makes another alarm.
func AlarmID(cause *trace.Cause) string { return readings.Revision(cause.Marks()...) }

// WeighAlarm takes an alarm on a claim out of the queue for good. It still shows on the claim, and no verdict changes.
func (s Service) WeighAlarm(ctx context.Context, caller readings.Caller, key graph.Key, sent Weighing) error {
	return s.OnClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := readings.MayEdit(ctx, s.Graph, caller, claim); err != nil {
			return err
		}
		found, _, err := trace.Afresh.OnClaims(ctx, s.Graph, []graph.Key{claim.Key}, trace.Everywhere)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(found[claim.Key], func(a trace.Alarm) bool { return AlarmID(a.Cause) == strings.TrimSpace(sent.Alarm) })
		if at < 0 {
			return readings.Refuse(readings.ErrStale, "This claim has no such alarm now. It has ended, or there is further news; open the claim again.")
		}
		weighed := found[claim.Key][at]
		if weighed.WeighedFor(claim) {
			return nil
		}
		var in readings.Input
		claim.Weighed = graph.Distinct(append(claim.Weighed, weighed.Marks()...))
		tx.Put(claim)
		tx.Log(graph.Event{Kind: graph.EventAlarmWeighed, Value: weighed.Source.ID, Reason: in.Line("reason", sent.Reason), About: []graph.Key{claim.Key}})
		return in.Err()
	})
}
