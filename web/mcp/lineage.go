package mcp

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/lineage"
	"stemma/readings/view"
)

// A walk goes this far, and then says that it was cut short.
const (
	walkDepth   = 10
	walkSources = 200
)

type lineageInput struct {
	SourceInput
	Direction string `json:"direction" jsonschema:"upstream, to what the source draws on; or downstream, to what draws on it."`
	Citations bool   `json:"citations,omitempty" jsonschema:"Follow bibliographies, in place of lineage links."`
	Resume
}

type lineageReply struct {
	Ties      []tie `json:"ties" jsonschema:"The nearest first."`
	Truncated bool  `json:"truncated,omitempty" jsonschema:"More lies beyond; follow on from one of the sources."`
	Rest
}

type tie struct {
	Source     string               `json:"source" jsonschema:"The one that draws or cites."`
	On         string               `json:"on"`
	Title      string               `json:"title" jsonschema:"Of the further of the two."`
	Correction graph.CorrectionKind `json:"correction,omitempty" jsonschema:"Of the further of the two."`
	Link       graph.Key            `json:"link,omitempty" jsonschema:"get_link gives the words at both ends."`
	Relation   graph.LinkRelation   `json:"relation,omitempty"`
	Fidelity   graph.Fidelity       `json:"fidelity,omitempty"`
	Standing   graph.Standing       `json:"standing,omitempty"`
}

type linkInput struct {
	Link graph.Key `json:"link" jsonschema:"A link's id, which starts with lnk_."`
}

type linkReply struct {
	Source   string             `json:"source"`
	Quote    string             `json:"quote"`
	On       string             `json:"on"`
	OnQuote  string             `json:"on_quote,omitempty" jsonschema:"What the other source itself says, where that is known."`
	Claim    graph.Key          `json:"claim,omitempty"`
	Relation graph.LinkRelation `json:"relation"`
	Fidelity graph.Fidelity     `json:"fidelity"`
	Reason   string             `json:"reason,omitempty"`
	Standing graph.Standing     `json:"standing"`
	view.Contest
	QuoteChanged bool `json:"quote_changed,omitempty" jsonschema:"Either sentence has changed since the fidelity was judged."`
}

func (m *server) lineageTools() {
	addTool(m, "check_citations", reads, "List the sentences in which a source cites stored works, or in which others cite it, each with a suggested verdict and the cited work's best passages.", m.checkedCitations)
	addTool(m, "follow_lineage", reads, "Follow who draws on whom from a source, and see where a claim was strengthened or distorted on its way.", m.lineage)
	addTool(m, "get_link", reads, "Get a lineage link: what one source says of another, beside what that one says itself.",
		func(ctx context.Context, _ readings.Caller, in linkInput) (linkReply, error) {
			link, err := m.Links.Link(ctx, in.Link)
			reply := linkReply{
				Source: link.Source.ID, Quote: short(link.Quote, maxQuote), On: link.On.ID, OnQuote: short(link.OnQuote, maxQuote),
				Relation: link.Relation, Fidelity: link.Fidelity, Contest: link.Contest, Reason: short(link.Reason, maxNote), Standing: link.Standing,
				QuoteChanged: link.QuoteChanged,
			}
			if link.Claim != nil {
				reply.Claim = link.Claim.ID
			}
			return reply, err
		})
}

func (m *server) lineage(ctx context.Context, _ readings.Caller, in lineageInput) (reply lineageReply, err error) {
	direction, ok := map[string]graph.Direction{"upstream": graph.Out, "downstream": graph.In}[in.Direction]
	if !ok {
		return reply, readings.Invalid("direction", "The direction is upstream or downstream.")
	}
	walk, err := m.Lineage.Walk(ctx, in.Source, direction, lineage.Route{Citations: in.Citations, Suggested: true}, walkDepth, walkSources)
	if err != nil {
		return reply, err
	}
	steps := map[string]lineage.WalkStep{}
	for _, step := range walk.Sources {
		steps[step.ID] = step
	}
	ends := func(t lineage.Tie) (near, far lineage.WalkStep) {
		if direction == graph.Out {
			return steps[t.Source], steps[t.On]
		}
		return steps[t.On], steps[t.Source]
	}
	slices.SortStableFunc(walk.Ties, func(a, b lineage.Tie) int {
		nearA, _ := ends(a)
		nearB, _ := ends(b)
		return nearA.Depth - nearB.Depth
	})
	reply.Truncated = walk.Truncated
	reply.Ties, reply.Rest, err = part(walk.Ties, in.Resume, func(t lineage.Tie) tie {
		_, far := ends(t)
		return tie{
			Source: t.Source, On: t.On, Title: short(far.Title, maxTitle), Correction: far.Correction,
			Link: t.Link, Relation: t.Relation, Fidelity: t.Fidelity, Standing: t.Standing,
		}
	})
	return reply, err
}
