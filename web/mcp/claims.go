package mcp

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/view"
)

const readingsShown = 4

const alarmsShown = 3

type instance struct {
	ID           graph.Key            `json:"instance"`
	Source       string               `json:"source"`
	Correction   graph.CorrectionKind `json:"correction,omitempty"`
	Claim        graph.Key            `json:"claim"`
	Wording      string               `json:"wording"`
	Stance       graph.Stance         `json:"stance"`
	Voice        graph.Voice          `json:"voice" jsonschema:"own, which takes readings, or reported from another source."`
	Conditions   string               `json:"conditions,omitempty"`
	Quote        string               `json:"quote"`
	Passage      string               `json:"passage,omitempty" jsonschema:"Absent if the current text does not hold the quote."`
	Standing     graph.Standing       `json:"standing"`
	QuoteChanged bool                 `json:"quote_changed,omitempty" jsonschema:"Its sentence has changed since it was marked, so the stance may be wrong."`
	Readings     []reading            `json:"readings,omitempty"`
	MoreReadings int                  `json:"more_readings,omitempty"`
}

type reading struct {
	ID           graph.Key      `json:"reading"`
	By           string         `json:"by"`
	Verdict      graph.Verdict  `json:"verdict"`
	InWords      string         `json:"in_words" jsonschema:"The source's stance and this verdict, in one sentence. Pass it on rather than the bare verdict."`
	Note         string         `json:"note,omitempty"`
	Standing     graph.Standing `json:"standing"`
	Withdrawn    bool           `json:"withdrawn,omitempty" jsonschema:"It is listed because the ruling on it still counts."`
	QuoteChanged bool           `json:"quote_changed,omitempty" jsonschema:"The source has changed what was read, so the verdict may not hold. Say so when you pass it on."`
	view.Contest
}

type instancesReply struct {
	Instances []instance `json:"instances"`
	Rest
}

type claimInput struct {
	Claim graph.Key `json:"claim" jsonschema:"A claim's id, which starts with clm_."`
	Resume
}

type claimReply struct {
	Claim     graph.Key    `json:"claim"`
	Wording   string       `json:"wording"`
	Status    graph.Status `json:"status" jsonschema:"Its steward's answer to whether it is true."`
	Outdated  bool         `json:"outdated,omitempty" jsonschema:"The readings have changed since that answer."`
	Reasoning string       `json:"reasoning,omitempty"`
	view.Contest
	Alarms    []string         `json:"alarms,omitempty" jsonschema:"The gravest of the corrections and overstated findings that it rests on."`
	Totals    instances.Totals `json:"totals"`
	Instances []instance       `json:"instances"`
	Rest
}

func (m *server) claimTools() {
	m.claimListTool()
	addTool(m, "list_claims", reads, "List the claims that a source makes or reports, each with its quote and its readings.",
		func(ctx context.Context, _ readings.Caller, in listInput) (reply instancesReply, err error) {
			all, err := m.Sources.SourceInstances(ctx, in.Source)
			if err == nil {
				all = slices.DeleteFunc(all, func(i instances.Instance) bool { return i.Standing == graph.Dismissed })
				reply.Instances, reply.Rest, err = part(all, in.Resume, instanceOf)
			}
			return reply, err
		})
	addTool(m, "get_claim", reads, "Get a claim with its assessment, and every source's instance of it.",
		func(ctx context.Context, _ readings.Caller, in claimInput) (reply claimReply, err error) {
			claim, err := m.Claims.Claim(ctx, in.Claim)
			if err != nil {
				return reply, err
			}
			reply = claimReply{Claim: claim.ID, Wording: short(claim.Wording, maxQuote), Status: claim.Status, Outdated: claim.Outdated, Totals: claim.Totals}
			for _, alarm := range first(claim.Alarms.Items, alarmsShown) {
				reply.Alarms = append(reply.Alarms, short(alarm.Words()+": "+alarm.Cause.Source.ID, maxTitle))
			}
			for _, assessment := range claim.Assessments {
				if assessment.Current {
					reply.Reasoning, reply.Contest = short(assessment.Reasoning, maxNote), assessment.Contest
				}
			}
			reply.Instances, reply.Rest, err = part(claim.Instances, in.Resume, instanceOf)
			return reply, err
		})
}

func instanceOf(i instances.Instance) instance {
	shown := instance{
		ID: i.ID, Source: i.Source.ID, Correction: i.Source.Correction, Claim: i.Claim.ID, Wording: short(i.Claim.Wording, maxQuote),
		Stance: i.Stance, Voice: i.Voice, Conditions: short(i.Conditions, maxTitle), Quote: short(i.Quote, maxQuote), Standing: i.Standing,
		MoreReadings: max(0, len(i.Listed())-readingsShown), QuoteChanged: i.QuoteChanged,
	}
	if i.Anchor != nil {
		shown.Passage = i.Anchor.Passage
	}
	for _, r := range first(i.Listed(), readingsShown) {
		shown.Readings = append(shown.Readings, readingOf(r))
	}
	return shown
}

func readingOf(r instances.Reading) reading {
	shown := reading{
		ID: r.ID, Verdict: r.Verdict, InWords: r.InWords, Note: short(r.Note, maxNote), Standing: r.Standing,
		Withdrawn: r.State != graph.ReadingCurrent, QuoteChanged: r.QuoteChanged, Contest: r.Contest,
	}
	if r.Steward != nil {
		shown.By = r.Steward.Name
	}
	return shown
}
