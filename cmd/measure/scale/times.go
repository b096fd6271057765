package scale

import (
	"fmt"
	"slices"
	"time"
)

// times are the durations of like things.
type times []time.Duration

// take times work, and keeps the time.
func (t *times) take(work func() error) error {
	start := time.Now()
	err := work()
	*t = append(*t, time.Since(start))
	return err
}

func (t times) percentile(p int) time.Duration {
	if len(t) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t))[len(t)*p/100]
}

func (t times) median() time.Duration { return t.percentile(50) }
func (t times) p95() time.Duration    { return t.percentile(95) }

func ms(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

// printPair gives two times, and the second as a multiple of the first.
func (b *bench) printPair(name string, first, second time.Duration) {
	b.printf("  %-44s%12s%12s  x%.2f\n", name, ms(first), ms(second), ratio(second, first))
}

// printRow takes the figures of each kind of store, from the smallest library to the largest. It gives the largest as a
// multiple of the smallest, and at the end the last store's largest as a multiple of the first store's.
func (b *bench) printRow(name string, taken []times, figure func(times) time.Duration) {
	b.printf("  %-44s", name)
	var largest times
	for store := range slices.Chunk(taken, len(b.sizes)) {
		for _, took := range store {
			b.printf("%12s", ms(figure(took)))
		}
		largest = append(largest, figure(store[len(store)-1]))
		b.printf("  x%.2f", ratio(largest[len(largest)-1], figure(store[0])))
	}
	if len(largest) > 1 {
		b.printf("  x%.2f of %s", ratio(largest[len(largest)-1], largest[0]), b.stores[0])
	}
	b.printf("\n")
}
