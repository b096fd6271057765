package scale

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stemma/cmd/measure/library"
	"stemma/search"
	"stemma/web/client"
	"stemma/web/operations"
)

// backlogPapers give the model more to read than the pages take to time.
const backlogPapers, pagesWhileReading = 60, 400

// whileReading times source pages on a server that is making vectors, and before and after on one that is not.
func (b *bench) whileReading(ctx context.Context) error {
	return b.withSite(ctx, b.stores[0], func(s *site) error {
		if err := s.add(ctx, b.pages(0, backlogPapers, library.Usual)); err != nil {
			return err
		}
		var idle, busy times
		for _, reading := range []bool{false, true, false} {
			env := slices.Clone(s.env)
			s.env = append(s.env, fmt.Sprintf("STEMMA_NO_MODELS=%t", !reading))
			err := errors.Join(s.stop(), s.serve(ctx))
			if s.env = env; err == nil && reading {
				err = s.timeWhileReading(ctx, &busy)
			} else if err == nil {
				err = s.timeSourcePages(ctx, &idle)
			}
			if err != nil {
				return err
			}
		}
		fmt.Printf("  source page, idle and while vectors are made: p95 %s and %s, x%.2f; median %s and %s\n",
			ms(idle.p95()), ms(busy.p95()), ratio(busy.p95(), idle.p95()), ms(idle.median()), ms(busy.median()))
		return nil
	})
}

// timeWhileReading fails unless the model was at work from the first page to the last.
func (s *site) timeWhileReading(ctx context.Context, took *times) error {
	coverage := func() (operations.Meaning, error) {
		found, err := client.Get[operations.Results](ctx, s.api, "/search?q=anything")
		if err == nil && found.Meaning.Use != search.MeaningUsed {
			err = errors.New("the local models are missing; run `stemma models pull`")
		}
		return found.Meaning, err
	}
	before, err := coverage()
	for ; err == nil && before.WithVectors == 0; before, err = coverage() {
		time.Sleep(time.Second)
	}
	if err == nil {
		err = s.timeSourcePages(ctx, took)
	}
	if err != nil {
		return err
	}
	after, err := coverage()
	if fmt.Printf("  the model read %d papers meanwhile\n", after.WithVectors-before.WithVectors); err == nil && after.WithVectors == after.Texts {
		err = errors.New("the model ran out of papers before the pages were timed")
	}
	return err
}

// timeSourcePages opens each page once beforehand, so that all runs find the same caches.
func (s *site) timeSourcePages(ctx context.Context, took *times) error {
	for i := range backlogPapers + pagesWhileReading {
		into := took
		if i < backlogPapers {
			into = new(times)
		}
		if err := into.take(func() error { return s.open(ctx, sourcePath(i%backlogPapers)) }); err != nil {
			return err
		}
	}
	return nil
}
