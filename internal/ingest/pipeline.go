// Package ingest turns what people add into sources. River jobs fetch a copy,
// divide it, write the graph and look up facts; a Submission records how far each got.
package ingest

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"stemma/internal/graph"
	"stemma/internal/graph/blob"
)

// Config says where a pipeline keeps its work, and how it reaches arXiv.
type Config struct {
	Graph                 *graph.Graph
	Blobs                 *blob.Store
	JobsFile, PostgresURL string
	Offline               bool
	ArxivURL              string
	ArxivInterval         time.Duration
	Contact               string
	HTTP                  *http.Client
	Log                   *slog.Logger
}

// Pipeline takes submissions and works on them.
type Pipeline struct{}

// Upload is a file that someone handed over.
type Upload struct {
	Name   string
	Data   []byte
	Sample bool
}

// ErrBadRef is given for a reference that Stemma cannot fetch.
var ErrBadRef = errors.New("cannot add this")

// Open opens the job database.
func Open(context.Context, Config) (*Pipeline, error) { return nil, errors.ErrUnsupported }

// Start starts the workers.
func (p *Pipeline) Start(context.Context) error { return errors.ErrUnsupported }

// Close stops the workers.
func (p *Pipeline) Close(context.Context) error { return errors.ErrUnsupported }

// AddRef asks for a paper.
func (p *Pipeline) AddRef(context.Context, graph.Key, string) (*graph.Submission, error) {
	return nil, errors.ErrUnsupported
}

// AddFile hands over a file.
func (p *Pipeline) AddFile(context.Context, graph.Key, Upload) (*graph.Submission, error) {
	return nil, errors.ErrUnsupported
}
