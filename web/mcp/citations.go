package mcp

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
)

// citationsAtOnce is how many works or citing sources one call goes through.
const citationsAtOnce = 500

type citationsInput struct {
	SourceInput
	Direction graph.Direction `json:"direction" jsonschema:"out, for what the source says of the works that it cites; or in, for what others say of it."`
	Resume
}

type citationsReply struct {
	Sentences []checkedSentence `json:"sentences"`
	Truncated bool              `json:"truncated,omitempty" jsonschema:"It has more than 500 citations; the HTTP API pages through them all."`
	Rest
}

type checkedSentence struct {
	Source   string                `json:"source" jsonschema:"The one that cites."`
	Work     string                `json:"work"`
	Sentence placedQuote           `json:"sentence"`
	Verdict  graph.CitationVerdict `json:"verdict" jsonschema:"A program's suggestion: backed, differs, unsure, not_found, or unchecked where no finding is attributed."`
	Reason   string                `json:"reason"`
	By       string                `json:"by" jsonschema:"models; or words, which misses what is said in other words."`
	Passages []placedQuote         `json:"passages" jsonschema:"The cited work's, the best first."`
	Withheld int                   `json:"withheld,omitempty" jsonschema:"How many more its licence keeps from visitors."`
}

type placedQuote struct {
	Passage string `json:"passage"`
	Text    string `json:"text"`
}

func placedQuoteOf(at segment.Anchor) placedQuote {
	return placedQuote{Passage: at.Passage, Text: short(at.Exact, maxQuote)}
}

func (m *server) checkedCitations(ctx context.Context, _ readings.Caller, in citationsInput) (reply citationsReply, err error) {
	if in.Direction != graph.In && in.Direction != graph.Out {
		return reply, readings.Invalid("direction", "The direction is out or in.")
	}
	citations, err := m.Sources.Citations(ctx, in.Source, in.Direction, "", citationsAtOnce)
	if err != nil {
		return reply, err
	}
	var all []checkedSentence
	for _, citation := range citations.Items {
		source, work := citations.Of.ID, citation.ID
		if in.Direction == graph.In {
			source, work = work, source
		}
		for _, s := range citation.Sentences {
			if s.Check != nil {
				all = append(all, checkedSentence{
					Source: source, Work: work, Sentence: placedQuoteOf(*s.Anchor), Verdict: s.Check.Verdict, Reason: short(s.Check.Reason, maxNote),
					By: s.Check.By, Passages: view.Each(s.Check.Passages, placedQuoteOf), Withheld: s.Check.Withheld,
				})
			}
		}
	}
	reply.Truncated = citations.Next != ""
	reply.Sentences, reply.Rest, err = part(all, in.Resume, func(s checkedSentence) checkedSentence { return s })
	return reply, err
}
