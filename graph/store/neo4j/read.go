package neo4j

import (
	"context"
	"errors"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/graph"
)

// Read implements graph.Store with one statement, or with one for each step if Neo4j has no room for them all.
func (s *Store) Read(ctx context.Context, reads ...graph.Read) ([]graph.Result, error) {
	if err := graph.ValidateReads(reads); err != nil || len(reads) == 0 {
		return nil, err
	}
	results, err := s.readAtOnce(ctx, reads)
	if fault, ok := errors.AsType[*bolt.Neo4jError](lastAttempt(err)); !ok || fault.Title() != "MemoryPoolOutOfMemoryError" {
		return results, err
	}
	results = make([]graph.Result, len(reads))
	for i, read := range reads {
		if results[i], err = graph.ReadInTurn(read, func(step graph.Read) (graph.Result, error) {
			step.Hops = nil
			one, err := s.readAtOnce(ctx, []graph.Read{step})
			if err != nil {
				return graph.Result{}, err
			}
			return one[0], nil
		}); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// lastAttempt gives the error with which the driver gave up trying again, which it does not wrap.
func lastAttempt(err error) error {
	if limit, ok := errors.AsType[*bolt.TransactionExecutionLimit](err); ok && len(limit.Errors) > 0 {
		return limit.Errors[len(limit.Errors)-1]
	}
	return err
}

// readAtOnce reads again under the log's lock if it may have met a commit under way.
func (s *Store) readAtOnce(ctx context.Context, reads []graph.Read) ([]graph.Result, error) {
	query, settled := statementOf(reads), s.settled.Load()
	graph.NoteTrip(ctx, reads)
	rows, err := s.query(ctx, query)
	if err == nil {
		r := s.replyOf(rows[0])
		if results, err := r.results(reads); !r.torn && r.lastEvent <= settled {
			return results, err
		}
	} else if !deletedMidway(err) {
		return nil, err
	}
	graph.NoteTrip(ctx, reads)
	if rows, err = s.queryLocked(ctx, query); err != nil {
		return nil, err
	}
	return s.replyOf(rows[0]).results(reads)
}

// reply turns the row of a batch into results.
type reply struct {
	log string
	// answers has one for each step that is not yet taken.
	answers []any
	// records are those that the Gets asked for, each once.
	records map[graph.Key]graph.Node
	err     error

	// torn says that a commit under way has left its mark. A node with a new revision and old fields would let an update be lost.
	torn bool
	// lastEvent may belong to a commit under way. Whoever follows the log must miss no event, and must find what an event wrote.
	lastEvent int64
}

func (s *Store) replyOf(row *bolt.Record) *reply {
	r := &reply{log: s.log, answers: column[[]any](row, 0), records: map[graph.Key]graph.Node{}}
	for _, node := range mapped(column[[]any](row, 1), r.node) {
		r.records[node.Key] = node
	}
	return r
}

func (r *reply) results(reads []graph.Read) ([]graph.Result, error) {
	results := make([]graph.Result, len(reads))
	for i, read := range reads {
		results[i], _ = graph.ReadInTurn(read, r.take) // take keeps its errors in r.
	}
	if r.err != nil {
		return nil, r.err
	}
	return results, nil
}

// take gives the next step's result. Steps are in the order in which ReadInTurn asks.
func (r *reply) take(read graph.Read) (result graph.Result, _ error) {
	answer := as[[]any](r.answers[0])
	r.answers = r.answers[1:]
	switch {
	case read.List != nil:
		result.Nodes = mapped(answer, r.node)
	case read.Count != nil:
		result.Count = int(as[int64](answer[0]))
	case read.Events != nil:
		result.Events = graph.EventPage{Log: r.log, Events: mapped(answer, r.event)}
		for _, event := range result.Events.Events {
			if !read.Events.Probe {
				r.lastEvent = max(r.lastEvent, event.Seq)
			}
		}
	case read.Edges != nil:
		result.Edges = edgesOf(answer, read.Edges.Direction)
	case read.CountEdges != nil:
		result.Counts = countsOf(answer, read.CountEdges.Nodes)
	case read.Walk != nil:
		result.Walk = r.walk(answer, read.Walk.Direction)
	default:
		for _, key := range distinct(read.Get) {
			if node, found := r.records[key]; found {
				result.Nodes = append(result.Nodes, node)
			}
		}
	}
	return result, nil
}

func (r *reply) fail(err error) { r.err = errors.Join(r.err, err) }
