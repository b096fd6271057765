package scale

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"stemma/cmd/measure/library"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/web/client"
)

// visits are the paths of one kind of page.
type visits struct {
	name  string
	paths []string
}

const sample = 200

// visits draws papers from the whole library, half of them among those with readings. The most cited are a kind apart, since they grow with it.
func (s *site) visits(ctx context.Context) ([]visits, error) {
	papers := s.papers
	random := rand.New(rand.NewPCG(1, uint64(papers))) //nolint:gosec // seeded on purpose
	kinds := []visits{{name: "source page"}, {name: "claim page"}, {name: "lineage page"}, {name: "source page, most cited"}, {name: "claim page, most cited"}, {name: "lineage page, most cited"}}
	for i := range sample + 3*library.Classics {
		n, into := random.IntN(papers), kinds[:3]
		if i >= sample {
			n, into = i%library.Classics, kinds[3:]
		} else if i%2 == 0 {
			n -= n % stewarded
		}
		listed, err := client.Get[view.List[instances.Instance]](ctx, s.api, sourcePath(n)+"/instances?limit=1")
		if err != nil || len(listed.Items) == 0 {
			return nil, fmt.Errorf("paper %d shows no claim: %w", n, err)
		}
		for k, path := range []string{sourcePath(n), "/claims/" + string(listed.Items[0].Claim.ID), sourcePath(n) + "/links"} {
			into[k].paths = append(into[k].paths, path)
		}
	}
	return kinds, nil
}

func timePages(ctx context.Context, sites []*site) (err error) {
	kinds := make([][]visits, len(sites))
	for at, s := range sites {
		if kinds[at], err = s.visits(ctx); err != nil {
			return err
		}
	}
	for k, kind := range kinds[0] {
		taken, err := inTurns(sites, len(kind.paths), func(at, i int) error { return sites[at].open(ctx, kinds[at][k].paths[i]) })
		if err != nil {
			return err
		}
		printRow(kind.name+", p95", taken, times.p95)
		printRow("  median", taken, times.median)
	}
	return nil
}

const (
	readers = 32
	// crowdPapers are added while the readers read.
	crowdPapers = 20
)

// timeCrowd sets the readers on the largest library, without a pause: first while papers are added, and then for as many requests without.
func timeCrowd(ctx context.Context, sites []*site) error {
	s := sites[len(sites)-1]
	papers := s.papers
	kinds, err := s.visits(ctx)
	if err != nil {
		return err
	}
	paths := slices.Concat(kinds[0].paths, kinds[1].paths, kinds[2].paths)
	for _, words := range s.queries(queryKinds[1], sample) {
		paths = append(paths, "/search?q="+url.QueryEscape(words))
	}
	ingesting, done := context.WithCancelCause(ctx)
	go func() { done(s.add(ctx, s.pages(papers, papers+crowdPapers, library.Usual))) }()
	busy, err := s.crowd(ctx, paths, func(int) bool { return ingesting.Err() == nil })
	if failure := context.Cause(ingesting); err != nil || failure != ingesting.Err() { //nolint:errorlint // the two are one if nothing failed
		return fmt.Errorf("readers: %w; ingest: %w", err, failure)
	}
	quiet, err := s.crowd(ctx, paths, func(requests int) bool { return requests < len(busy) })
	if err == nil {
		fmt.Printf("  %d readers, %d requests each way, no errors: p95 %s, and %s with an ingest: x%.2f\n",
			readers, len(busy), ms(quiet.p95()), ms(busy.p95()), ratio(busy.p95(), quiet.p95()))
	}
	return err
}

func (s *site) crowd(ctx context.Context, paths []string, goOn func(requests int) bool) (all times, err error) {
	var mutex sync.Mutex
	crowd, ctx := errgroup.WithContext(ctx)
	for reader := range readers {
		crowd.Go(func() error {
			random := rand.New(rand.NewPCG(2, uint64(reader))) //nolint:gosec // seeded on purpose
			for requests := 0; goOn(requests); {
				var took times
				if err := took.take(func() error { return s.open(ctx, paths[random.IntN(len(paths))]) }); err != nil {
					return err
				}
				mutex.Lock()
				all = append(all, took...)
				requests = len(all)
				mutex.Unlock()
			}
			return nil
		})
	}
	err = crowd.Wait()
	return all, err
}
