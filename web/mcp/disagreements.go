package mcp

import (
	"context"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disagreements"
	"stemma/readings/questions"
)

// disagreementPatience is less than clients commonly wait for a tool.
const disagreementPatience = 25 * time.Second

type whoElseInput struct {
	Claim      graph.Key `json:"claim" jsonschema:"A claim's id, which starts with clm_."`
	Collection string    `json:"collection,omitempty" jsonschema:"Only the sources of the collection with this name or id."`
	Resume
}

type whoElseReply struct {
	Wording string         `json:"wording" jsonschema:"The claim's general wording, which affirms and denies refer to."`
	Answers []sourceAnswer `json:"answers"`
	Caveats []string       `json:"caveats,omitempty"`
	Rest
}

type disagreementsInput struct {
	Collection string `json:"collection,omitempty" jsonschema:"Only the sources of the collection with this name or id."`
	Resume
}

type disagreementsReply struct {
	Disagreements []disagreement `json:"disagreements"`
	Done          bool           `json:"done" jsonschema:"If this is false, the suggestions are still being worked out: call again."`
	More          bool           `json:"more,omitempty" jsonschema:"Only the sources added last were compared. Name a collection."`
	ByWords       bool           `json:"by_words,omitempty" jsonschema:"The local models were not there to check the suggestions."`
	Rest
}

type disagreement struct {
	Wording  string          `json:"wording" jsonschema:"Give it to ask, to see where every source stands."`
	Standing graph.Standing  `json:"standing"`
	Claim    graph.Key       `json:"claim,omitempty"`
	Affirms  disagreeingSide `json:"affirms"`
	Denies   disagreeingSide `json:"denies"`
}

type disagreeingSide struct {
	Source     string               `json:"source"`
	Title      string               `json:"title"`
	Correction graph.CorrectionKind `json:"correction,omitempty"`
	Quote      placedQuote          `json:"quote"`
}

func (m *server) disagreementTools() {
	addTool(m, "who_else", judges, "See which other sources speak to a claim, with their stances and exact sentences. It may take a minute. A stance is a program's suggestion.", m.whoElse)
	addTool(m, "find_disagreements", judges, "List where the sources' own findings point opposite ways, each with both sentences. The list is strict, and misses many.", m.findDisagreements)
}

func (m *server) whoElse(ctx context.Context, caller readings.Caller, in whoElseInput) (reply whoElseReply, _ error) {
	q, err := m.Questions.QuestionOn(ctx, in.Claim)
	if err != nil {
		return reply, err
	}
	answer, err := m.WhoElse(ctx, caller, q, in.Collection, nil)
	if err != nil {
		return reply, err
	}
	reply.Wording, reply.Caveats = answer.Statement, answer.Caveats()
	reply.Answers, reply.Rest, err = part(answer.Rows, in.Resume, func(row questions.Row) sourceAnswer { return sourceAnswerOf(ctx, answer, row) })
	return reply, err
}

func (m *server) findDisagreements(ctx context.Context, _ readings.Caller, in disagreementsInput) (disagreementsReply, error) {
	list, err := m.WhereTheyDisagree(ctx, in.Collection, disagreementPatience)
	if err != nil {
		return disagreementsReply{}, err
	}
	side := func(s disagreements.SourceFinding) disagreeingSide {
		return disagreeingSide{
			Source: s.Source.ID, Title: short(s.Source.Title, maxTitle), Correction: s.Source.Correction,
			Quote: placedQuote{Text: short(s.Quote, maxQuote), Passage: s.Passage},
		}
	}
	reply := disagreementsReply{Done: list.Done, More: list.More, ByWords: list.ByWords}
	reply.Disagreements, reply.Rest, err = part(list.Items, in.Resume, func(d disagreements.Disagreement) disagreement {
		return disagreement{Wording: short(d.Wording, maxQuote), Standing: d.Standing, Claim: d.Claim, Affirms: side(d.Affirms), Denies: side(d.Denies)}
	})
	return reply, err
}
