package neo4j

import (
	"context"
	"errors"
	"fmt"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/graph"
)

const (
	// patience is how long the server may take to accept a connection.
	patience = 5 * time.Second
	// slowCall is how long a call runs before the server is asked whether it is still there.
	slowCall = 3 * time.Second
)

// watch runs a call, and ends it if the server falls silent. A fixed deadline
// could not tell that from a large change or a long walk.
func (s *Store) watch(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(slowCall, func() {
		for s.answers(ctx) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(slowCall):
			}
		}
		cancel(fmt.Errorf("%w: Neo4j does not answer", graph.ErrUnavailable))
	})
	defer timer.Stop()
	err := call(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return explain(err)
}

func (s *Store) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return s.driver.VerifyConnectivity(ctx) == nil
}

// driverError is an error that the driver gave within a transaction, and ownError any other that ended one.
type (
	driverError struct{ error }
	ownError    struct{ error }
)

// explain marks the driver's errors as graph.ErrUnavailable, unless they are known to be a statement's fault.
// The list runs that way round because the driver gives many a lost connection no type: one that
// ends within the handshake or a message comes as a plain error, or even as a UsageError.
func explain(err error) error {
	if own, ok := errors.AsType[ownError](err); ok {
		return own.error
	}
	fault, fromServer := errors.AsType[*bolt.Neo4jError](err)
	switch {
	case err == nil, fromServer && faultsStatement(fault):
		return err
	case fromServer && fault.HasSecurityCode():
		return fmt.Errorf("%w: Neo4j refused the user or the password in its address: %w", graph.ErrUnavailable, err)
	}
	return fmt.Errorf("%w: %w", graph.ErrUnavailable, err)
}

// faultsStatement leaves out the other errors that Neo4j lays on its client, such as a database that
// is not up yet, an index that is not online, a transaction that was ended, or a leader that has changed.
func faultsStatement(fault *bolt.Neo4jError) bool {
	return fault.Classification() == "ClientError" && (fault.Category() == "Statement" || fault.Title() == "ConstraintValidationFailed")
}
