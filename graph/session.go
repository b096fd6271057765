package graph

import (
	"context"
	"slices"
	"sync"
)

// session serves the reads of one view. It remembers their answers, and gathers those of Together's parts into batches.
type session struct {
	owner *sessionStore

	// mu is held while a batch is under way too.
	mu     sync.Mutex
	memory *memory
	// paused counts the reasons for which reads go straight to the store.
	paused int
	// waiting are the reads of the next batch, and ready the parts that wait only for their turn.
	waiting []*request
	ready   []chan struct{}
}

type sessionKey struct{}

func sessionOf(ctx context.Context) *session {
	s, _ := ctx.Value(sessionKey{}).(*session)
	return s
}

// BeginSession gives a context under which no read is made twice, until end is called. So it may miss what others
// write meanwhile. It forgets what it has read at each Update and Await, and whenever the log itself is read.
// Within a session, it gives that session.
func (g *Graph) BeginSession(ctx context.Context) (_ context.Context, end func()) {
	if s := sessionOf(ctx); s != nil && s.owner == g.sessions && !s.isPaused() {
		return ctx, func() {}
	}
	s := &session{owner: g.sessions, memory: newMemory()}
	return context.WithValue(ctx, sessionKey{}, s), func() { s.pause(1) }
}

// WithoutSession gives a context whose reads all go to the store, for work that polls or runs beside the view.
func WithoutSession(ctx context.Context) context.Context {
	return context.WithValue(ctx, sessionKey{}, (*session)(nil))
}

// Prefetch makes reads for the session to remember, so that later code finds their nodes, edges and counts
// without a round trip. Outside a session it does nothing.
func (g *Graph) Prefetch(ctx context.Context, reads ...Read) error {
	if s := sessionOf(ctx); s == nil || s.isPaused() {
		return nil
	}
	_, err := g.store.Read(ctx, reads...)
	return err
}

// pauseSession sends the context's reads straight to the store until resume is called.
func pauseSession(ctx context.Context) (resume func()) {
	s := sessionOf(ctx)
	if s == nil {
		return func() {}
	}
	s.pause(1)
	return func() { s.pause(-1) }
}

func (s *session) pause(by int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paused += by
	s.memory = newMemory()
}

func (s *session) isPaused() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.paused > 0
}

// sessionStore reads through the context's session, if it has one.
type sessionStore struct{ Store }

func (store *sessionStore) Apply(ctx context.Context, change Change) error {
	defer pauseSession(ctx)()
	return store.Store.Apply(ctx, change)
}

func (store *sessionStore) Read(ctx context.Context, reads ...Read) ([]Result, error) {
	s := sessionOf(ctx)
	if s == nil || s.owner != store || s.isPaused() {
		return store.Store.Read(ctx, reads...)
	}
	// A read that cannot be made must not spoil the batch of the others.
	if err := ValidateReads(reads); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := &request{ctx: ctx, reads: reads, results: make([]Result, len(reads)), turn: make(chan struct{})}
	if s.enqueue(r) {
		<-r.turn
	}
	if r.panicked != nil {
		panic(r.panicked)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.results, nil
}

// request is one caller's reads.
type request struct {
	ctx     context.Context
	reads   []Read
	results []Result
	// missing are the places of the reads that the session could not answer.
	missing []int

	err      error
	panicked *partPanic
	turn     chan struct{}
}

// enqueue answers what it can from memory, and reports whether the caller must wait for the rest.
func (s *session) enqueue(r *request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, read := range r.reads {
		var err error
		if r.results[i], err = ReadInTurn(read, s.memory.recall); err != nil {
			r.missing = append(r.missing, i)
		}
	}
	if len(r.missing) > 0 {
		s.waiting = append(s.waiting, r)
		s.passTurn()
	}
	return len(r.missing) > 0
}

// passTurn lets the next part run. If all are waiting for reads, it sends those first.
func (s *session) passTurn() {
	if len(s.ready) == 0 {
		requests := s.waiting
		s.waiting = nil
		s.send(requests)
		for _, r := range requests {
			s.ready = append(s.ready, r.turn)
		}
	}
	if len(s.ready) > 0 {
		close(s.ready[0])
		s.ready = s.ready[1:]
	}
}

// send answers requests by one batch.
func (s *session) send(requests []*request) {
	var err error
	live := slices.DeleteFunc(slices.Clone(requests), func(r *request) bool { return r.ctx.Err() != nil })
	panicked := catch(func() { err = s.fetch(live) })
	for _, r := range requests {
		if r.err, r.panicked = r.ctx.Err(), panicked; r.err == nil {
			r.err = err
		}
	}
}

func (s *session) fetch(requests []*request) (err error) {
	if len(requests) == 0 {
		return nil
	}
	batch := gather(requests, s.memory)
	ctx, release := whileAnyWaits(requests)
	defer release()
	var results []Result
	if len(batch.reads) > 0 {
		if results, err = s.owner.Store.Read(WithoutSession(ctx), batch.reads...); err != nil {
			return err
		}
	}
	if s.memory.size > maxRemembered {
		s.memory = s.memory.onlyNodes(batch.recalled)
	}
	for i, read := range batch.reads {
		s.memory.learn(read, results[i])
	}
	for _, r := range requests {
		for _, i := range r.missing {
			if read := r.reads[i]; isPlainGet(read) {
				r.results[i].Nodes, _ = s.memory.get(read.Get)
			} else {
				r.results[i] = results[batch.places[identity(read)]].clone()
			}
		}
	}
	// Whoever has seen an event must find what it wrote.
	if slices.ContainsFunc(batch.reads, readsLog) {
		s.memory = newMemory()
	}
	return nil
}

// batch is the reads of several requests, each once, with all their plain Gets as one.
type batch struct {
	reads  []Read
	places map[string]int
	// recalled are the keys that the Gets name and the session knows.
	recalled []Key
}

func gather(requests []*request, memory *memory) batch {
	b := batch{places: map[string]int{}}
	var unknown []Key
	for _, r := range requests {
		for _, i := range r.missing {
			read := r.reads[i]
			if !isPlainGet(read) {
				id := identity(read)
				if _, again := b.places[id]; !again {
					b.places[id], b.reads = len(b.reads), append(b.reads, read)
				}
				continue
			}
			for _, key := range read.Get {
				if memory.knows(key) {
					b.recalled = append(b.recalled, key)
				} else {
					unknown = append(unknown, key)
				}
			}
		}
	}
	if len(unknown) > 0 {
		b.reads = append(b.reads, ReadRecords(Distinct(unknown)...))
	}
	return b
}

func isPlainGet(read Read) bool { return read.IsGet() && len(read.Hops) == 0 }

func readsLog(read Read) bool {
	return read.Events != nil && len(read.Events.About) == 0 && !read.Events.Probe
}

// whileAnyWaits gives a context that ends once those of all the requests have.
func whileAnyWaits(requests []*request) (_ context.Context, release func()) {
	first := requests[0].ctx
	if !slices.ContainsFunc(requests, func(r *request) bool { return r.ctx.Done() != first.Done() }) {
		return first, func() {}
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(first))
	go func() {
		defer cancel()
		for _, r := range requests {
			select {
			case <-r.ctx.Done():
			case <-ctx.Done():
			}
		}
	}()
	return ctx, cancel
}
