package archive

import "stemma/graph"

// batcher joins small changes into large ones.
type batcher struct {
	flush  func(graph.Change) error
	change graph.Change
}

func (b *batcher) size() int { return len(b.change.Puts) + len(b.change.Link) + len(b.change.Events) }

func (b *batcher) add(part graph.Change) error {
	b.change.Puts = append(b.change.Puts, part.Puts...)
	b.change.Link = append(b.change.Link, part.Link...)
	b.change.Increments = append(b.change.Increments, part.Increments...)
	b.change.Events = append(b.change.Events, part.Events...)
	if b.size() < batchSize {
		return nil
	}
	return b.end()
}

func (b *batcher) end() error {
	if b.size() == 0 {
		return nil
	}
	change := b.change
	b.change = graph.Change{}
	return b.flush(change)
}
