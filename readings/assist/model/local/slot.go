package local

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local/download"
	"stemma/readings/assist/model/local/encoder"
	"stemma/readings/assist/model/local/tokenizer"
)

// restAfterFailure keeps files that cannot be loaded, nor removed, from being read again for every request.
const restAfterFailure = time.Minute

var errClosed = errors.New("the local models are closed")

// loaded is a model in memory.
type loaded struct {
	tokenizer *tokenizer.Tokenizer
	encoder   *encoder.Encoder
}

// slot holds one model, from its first use until it is closed.
type slot struct {
	config Config
	files  download.Model

	loading singleflight.Group
	loaded  atomic.Pointer[loaded]
	failed  atomic.Pointer[loadFailure]
	// inUse is held for reading while the model is loaded or run, and guards closed.
	inUse  sync.RWMutex
	closed bool
}

type loadFailure struct {
	err error
	at  time.Time
}

func (s *slot) ready() bool {
	return s.loaded.Load() != nil || s.config.Cache.Has(s.files) && s.recentFailure() == nil
}

func (s *slot) recentFailure() error {
	if failure := s.failed.Load(); failure != nil && time.Since(failure.at) < restAfterFailure {
		return failure.err
	}
	return nil
}

// acquire gives the model, which stays open until release is called. A caller that gives up leaves the loading to go on for the next.
func (s *slot) acquire(ctx context.Context) (_ *loaded, release func(), err error) {
	if s.loaded.Load() == nil {
		select {
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		case result := <-s.loading.DoChan("", func() (any, error) { return nil, s.loadOnce() }):
			if result.Err != nil {
				return nil, nil, result.Err
			}
		}
	}
	if s.inUse.RLock(); s.closed {
		s.inUse.RUnlock()
		return nil, nil, errClosed
	}
	return s.loaded.Load(), s.inUse.RUnlock, nil
}

func (s *slot) loadOnce() error {
	s.inUse.RLock()
	defer s.inUse.RUnlock()
	switch {
	case s.closed || s.loaded.Load() != nil:
		return nil
	case !s.ready():
		return model.ErrUnavailable
	}
	fresh, err := s.load()
	if err != nil {
		s.config.Log.Warn("a local model cannot be loaded, so Stemma goes by words", "model", s.files.Name(), "error", err)
		s.failed.Store(&loadFailure{err, time.Now()})
		return fmt.Errorf("%w: %w", model.ErrUnavailable, err)
	}
	s.loaded.Store(fresh)
	return nil
}

func (s *slot) load() (_ *loaded, err error) {
	if err := s.config.Cache.Verify(s.files); err != nil {
		return nil, err
	}
	folder, precision, fresh := s.config.Cache.Folder(s.files), encoder.Int8, &loaded{}
	if s.config.Float32 {
		precision = encoder.Float32
	}
	if fresh.tokenizer, err = tokenizer.Load(filepath.Join(folder, "tokenizer.json")); err != nil {
		return nil, err
	}
	fresh.encoder, err = encoder.Load(folder, precision)
	return fresh, err
}

func (s *slot) close() error {
	s.inUse.Lock()
	defer s.inUse.Unlock()
	s.closed = true
	if was := s.loaded.Swap(nil); was != nil {
		return was.encoder.Close()
	}
	return nil
}
