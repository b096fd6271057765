package citations

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"stemma/graph"
)

// lookups are those that one change has read, as they were and as it leaves them.
type lookups struct {
	graph         *graph.Graph
	read, changed map[graph.Key]*graph.Lookup
	missed        map[graph.Key]bool
}

func newLookups(g *graph.Graph) *lookups {
	return &lookups{graph: g, read: map[graph.Key]*graph.Lookup{}, changed: map[graph.Key]*graph.Lookup{}, missed: map[graph.Key]bool{}}
}

func (ls *lookups) load(ctx context.Context, keys []graph.Key) error {
	found, err := graph.LoadAll[graph.Lookup](ctx, ls.graph, keys)
	for _, key := range keys {
		ls.read[key] = cmp.Or(found[key], &graph.Lookup{Meta: graph.Meta{Key: key}})
	}
	return err
}

// settle runs work until it asks for no lookup that was not read. Each round reads all that the last one missed,
// so the number of calls is the length of the longest chain, from a title to an id, and not that of a bibliography.
func (ls *lookups) settle(ctx context.Context, work func()) error {
	for work(); len(ls.missed) > 0; work() {
		if err := ls.load(ctx, slices.Collect(maps.Keys(ls.missed))); err != nil {
			return err
		}
		clear(ls.missed)
	}
	return nil
}

func (ls *lookups) before(name string) *graph.Lookup {
	key := lookupKey(name)
	if ls.read[key] == nil {
		ls.missed[key] = true
		return &graph.Lookup{}
	}
	return ls.read[key]
}

func (ls *lookups) after(name string) *graph.Lookup {
	if changed := ls.changed[lookupKey(name)]; changed != nil {
		return changed
	}
	return ls.before(name)
}

// file replaces what a source has put into lookups with what its survey found, and notes that in its ledger.
func (ls *lookups) file(ctx context.Context, tx *graph.Tx, s *survey, ledger *graph.Ledger) error {
	added, fingerprints := s.entries()
	keys := slices.Sorted(maps.Keys(added))
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(keys, ledger.Lookups))))
	if err := ls.load(ctx, all); err != nil {
		return err
	}
	withdrawn := map[string]bool{}
	for _, old := range ledger.Fingerprints {
		withdrawn[old] = true
	}
	for _, key := range all {
		old := ls.read[key]
		lookup := merged(without(old, s.source.Key, withdrawn), added[key])
		switch {
		case reflect.DeepEqual(lookup, old):
			continue
		case len(lookup.Sources)+len(lookup.Uses)+len(lookup.Waiting) == 0:
			tx.Delete(lookup)
		default:
			tx.Put(lookup)
		}
		ls.changed[key] = lookup
	}
	if basis := basisOf(s.source); ledger.Basis != basis {
		ledger.Basis, ledger.Lookups, ledger.Fingerprints = basis, keys, fingerprints
		tx.Put(ledger)
	}
	return nil
}

// without copies a lookup, less what one source put into it.
func without(old *graph.Lookup, source graph.Key, withdrawn map[string]bool) *graph.Lookup {
	lookup := &graph.Lookup{Meta: old.Meta}
	for _, named := range old.Sources {
		if named.Source != source {
			lookup.Sources = append(lookup.Sources, named)
		}
	}
	for _, use := range old.Uses {
		if withdrawn[use.Fingerprint] {
			use.Count--
		}
		if use.Count > 0 {
			lookup.Uses = append(lookup.Uses, use)
		}
	}
	for _, waiting := range old.Waiting {
		if waiting != source {
			lookup.Waiting = append(lookup.Waiting, waiting)
		}
	}
	return lookup
}

// merged adds to a lookup, and sorts it so that it does not show what came first.
func merged(lookup *graph.Lookup, added graph.Lookup) *graph.Lookup {
	lookup.Sources, lookup.Waiting = append(lookup.Sources, added.Sources...), append(lookup.Waiting, added.Waiting...)
	for _, use := range added.Uses {
		if at := slices.IndexFunc(lookup.Uses, func(held graph.Use) bool { return held.Fingerprint == use.Fingerprint }); at >= 0 {
			lookup.Uses[at].Count++
		} else {
			lookup.Uses = append(lookup.Uses, use)
		}
	}
	slices.SortFunc(lookup.Sources, func(a, b graph.NamedSource) int { return cmp.Compare(a.Source, b.Source) })
	slices.SortFunc(lookup.Uses, func(a, b graph.Use) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Fingerprint, b.Fingerprint)) })
	slices.Sort(lookup.Waiting)
	return lookup
}
