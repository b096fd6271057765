package operations

import (
	"context"
	"sync"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/kept"
	"stemma/readings/questions"
)

// similarToKeep is how many claims are looked through for one that has the statement already.
const similarToKeep = 20

// QuestionToKeep names a question as it was asked. It holds no rows: those are Stemma's own.
type QuestionToKeep struct {
	Question   string `json:"question,omitempty" doc:"A question that yes or no can answer, or a statement."`
	Statement  string `json:"statement,omitempty" doc:"Your own wording of what a yes affirms."`
	Collection string `json:"collection,omitempty" doc:"The name or id of the collection to ask, and to check new sources from."`
	Limit      int    `json:"limit,omitempty" doc:"The most rows, if the question has to be asked first."`
}

// keeper holds what a process needs to keep questions.
type keeper struct {
	recent kept.Recent
	// turn makes two who keep one statement at once meet at one claim.
	turn sync.Mutex
}

// KeepQuestion makes a question a claim that the caller looks after, with its rows as suggested instances.
// It takes the table that was just given, and asks only if there is none.
func (s *Site) KeepQuestion(ctx context.Context, caller readings.Caller, sent QuestionToKeep) (graph.Key, error) {
	return s.KeepQuestionFor(ctx, caller, caller, sent)
}

// KeepQuestionFor is KeepQuestion for an assistant, whose person becomes the steward.
func (s *Site) KeepQuestionFor(ctx context.Context, caller, person readings.Caller, sent QuestionToKeep) (_ graph.Key, err error) {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return "", err
	}
	keeping := kept.Keeping{Steward: person.Account}
	question := questions.Question{Text: sent.Question, Statement: sent.Statement, Limit: sent.Limit}
	understood, err := questions.Understand(question)
	if err != nil {
		return "", err
	} else if err := kept.Keepable(understood); err != nil {
		return "", err
	}
	if sent.Collection != "" {
		collection, err := s.Collections.Find(ctx, sent.Collection)
		if err != nil {
			return "", err
		}
		keeping.Collection = collection.Key
	}
	if question.Among, err = s.Collections.Sources(ctx, string(keeping.Collection)); err != nil {
		return "", err
	}
	var remembered bool
	if keeping.Asked, remembered = s.keeper.recent.Recall(question, understood.Statement, s.Graph.Now()); !remembered {
		keeping.At = graph.TimeOf(s.Graph.Now())
		if keeping.Table, err = s.Questions.Ask(ctx, caller, question, nil); err != nil {
			return "", err
		}
	}
	keeping.Table.Question = understood.Question
	s.keeper.turn.Lock()
	defer s.keeper.turn.Unlock()
	if keeping.Similar, err = s.Index.SimilarClaims(ctx, understood.Statement, similarToKeep); err != nil {
		return "", err
	}
	return s.Kept.Keep(ctx, caller, keeping)
}

// askAndRemember asks, and has the table at hand for whoever keeps it. A visitor's may lack what licences hide.
func (s *Site) askAndRemember(ctx context.Context, caller readings.Caller, question questions.Question, progress func(questions.Table)) (questions.Table, error) {
	began := graph.TimeOf(s.Graph.Now())
	table, err := s.Questions.Ask(ctx, caller, question, progress)
	if err == nil && !s.Questions.Limited(readings.WithCaller(ctx, caller)) {
		s.keeper.recent.Remember(question, kept.Asked{Table: table, At: began})
	}
	return table, err
}
