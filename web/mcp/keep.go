package mcp

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/web/operations"
)

type keepInput struct {
	Question   string `json:"question" jsonschema:"The yes/no question or the statement, as it was given to ask."`
	Statement  string `json:"statement,omitempty" jsonschema:"As it was given to ask."`
	Collection string `json:"collection,omitempty" jsonschema:"As it was given to ask. Only its new sources will be checked."`
	Limit      int    `json:"limit,omitempty" jsonschema:"As it was given to ask."`
	Shown      string `json:"shown,omitempty" jsonschema:"The stamp of the reply of ask, to keep that very table."`
}

type keepReply struct {
	Claim   graph.Key `json:"claim"`
	Wording string    `json:"wording"`
	Count   string    `json:"count,omitempty" jsonschema:"A count of sources, and no verdict."`
}

func (m *server) keepTools() {
	addTool(m, "keep_question", proposes, "Keep a question as a claim, so that new sources are checked against it. Its rows stay suggestions until a person decides. "+
		"The same statement gives the same claim. Needs a steward's token.", m.keepQuestion)
}

func (m *server) keepQuestion(ctx context.Context, caller readings.Caller, in keepInput) (keepReply, error) {
	key, err := m.ProposeQuestion(ctx, caller, operations.QuestionToKeep(in))
	if err != nil {
		return keepReply{}, err
	}
	table, err := m.Kept.Table(ctx, key)
	return keepReply{Claim: key, Wording: table.Statement, Count: table.Split.InWords()}, err
}
