package demo

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/kept"
	"stemma/readings/questions"
)

// Question is kept in the demo. Its statement is the wording of a sample claim, on which the papers disagree.
const Question = "Does a change of typeface help writers catch their own errors?"

// keep judges no source. The rows are the sample steward's own instances, so they are the same with and without the local models.
func (d loader) keep(ctx context.Context, question string) error {
	account, err := d.Accounts.Sample(ctx, odile)
	if err != nil {
		return err
	}
	table, err := questions.Understand(questions.Question{Text: question})
	if err != nil {
		return err
	}
	_, err = d.Kept.Keep(ctx, readings.Caller{Account: account}, kept.Keeping{
		Table: table, At: graph.TimeOf(d.Graph.Now()), Steward: account, Similar: []graph.Key{d.claims[table.Statement]},
	})
	return err
}
