package questions

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

// spareSources is how many more sources are skimmed than there can be rows, since the ranker knows better than the index.
const spareSources = 5

// Ask answers a question. Unless it is nil, progress gets the table with its rows pending, and again after each is
// judged. It is never called twice at once, and may keep what it gets. Rows keep their places.
// The cost depends on the limit, and not on the size of the library.
func (s Service) Ask(ctx context.Context, caller readings.Caller, asked Question, progress func(Table)) (Table, error) {
	ctx = readings.WithCaller(ctx, caller)
	t, err := Understand(asked)
	if err != nil {
		return Table{}, err
	}
	if progress == nil {
		progress = func(Table) {}
	}
	q, err := s.newQuery(ctx, cmp.Or(t.Statement, t.Question))
	if err != nil {
		return Table{}, err
	}
	var decided decisions
	if !t.Open {
		if decided, err = s.decisionsOn(ctx, t.Statement); err != nil {
			return Table{}, err
		}
	}
	limit := cmp.Or(asked.Limit, DefaultRows)
	skimmed, err := s.skim(ctx, q, asked.Among, limit+spareSources, decided)
	if err != nil {
		return Table{}, err
	}
	papers, err := s.onePerWork(ctx, answering(skimmed, decided), decided)
	if err != nil {
		return Table{}, err
	}
	t.Kept, t.ByWords, t.More, papers = decided.kept, q.reader == nil, len(papers) > limit, papers[:min(len(papers), limit)]
	if t.Open {
		t.Passages = bestPassages(papers, limit)
		progress(t)
		t.Claims, err = s.bestClaims(ctx, q, papers, limit)
	} else {
		err = judgeRows(ctx, &t, papers, progress, func(ctx context.Context, p *paper) (Row, bool, error) {
			return s.judgeRow(ctx, q, p, decided, skimmed)
		})
	}
	if err != nil {
		return Table{}, err
	}
	t.Done = true
	return t, nil
}

// skim ranks a few sentences of each source that the index finds, or that people have decided on.
func (s Service) skim(ctx context.Context, q query, among []graph.Key, most int, decided decisions) ([]*paper, error) {
	sources, err := s.Index.Speaking(ctx, Search{Words: q.words, Among: among, OpenOnly: s.Limited(ctx), Limit: most})
	if err != nil {
		return nil, err
	}
	found := graph.RecordKeys(sources)
	missed := slices.DeleteFunc(slices.Sorted(maps.Keys(decided.bySource)), func(key graph.Key) bool {
		return !decided.has(key) || slices.Contains(found, key) || among != nil && !slices.Contains(among, key)
	})
	missed = missed[:min(len(missed), most)]
	loaded, err := graph.LoadAll[graph.Source](ctx, s.Graph, missed)
	if err != nil {
		return nil, err
	}
	for _, key := range missed {
		if source := loaded[key]; source != nil && source.State == graph.SourceStored {
			sources = append(sources, source)
		}
	}
	papers := make([]*paper, len(sources))
	return papers, onAllCores(ctx, len(sources), func(ctx context.Context, i int) (err error) {
		if papers[i], err = s.open(ctx, q, sources[i], s.Limited(ctx)); err != nil {
			return err
		}
		return papers[i].read(ctx, q, mostSkimmed)
	})
}

// answering gives the papers that have a finding of their own on the query: those that people decided on, and then the most relevant.
func answering(papers []*paper, decided decisions) []*paper {
	papers = slices.DeleteFunc(slices.Clone(papers), func(p *paper) bool {
		return decided.rulesOut(p.source.Key) || len(p.own) == 0 && !decided.has(p.source.Key)
	})
	slices.SortStableFunc(papers, func(a, b *paper) int {
		return cmp.Or(view.TrueFirst(decided.has(a.source.Key), decided.has(b.source.Key)), cmp.Compare(b.relevance(), a.relevance()))
	})
	return papers
}

// relevance is the priority of a paper's best sentence.
func (p *paper) relevance() float64 {
	if len(p.own) == 0 {
		return leastRelevance
	}
	return p.own[0].priority()
}

// judgeRows gives the table a pending row for each paper, and replaces each as it is judged.
func judgeRows(ctx context.Context, t *Table, papers []*paper, progress func(Table), judge func(context.Context, *paper) (Row, bool, error)) error {
	t.Rows = view.Each(papers, (*paper).pendingRow)
	progress(*t)
	var mu sync.Mutex
	return onAllCores(ctx, len(papers), func(ctx context.Context, i int) error {
		row, byWords, err := judge(ctx, papers[i])
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		t.Rows = slices.Clone(t.Rows)
		t.Rows[i] = row
		t.Split, t.ByWords = SplitOf(t.Rows), t.ByWords || byWords
		progress(*t)
		return nil
	})
}

// onAllCores starts the steps in order, a few at a time. The models give each small batch only one core.
func onAllCores(ctx context.Context, steps int, step func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range steps {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return step(ctx, i)
		})
	}
	return group.Wait()
}
