package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"stemma/graph"
)

// withdrawable are the public kinds of record that Stemma itself may delete.
var withdrawable = []graph.Label{graph.LabelCitation, graph.LabelLink, graph.LabelMatch}

// mayDelete reports whether a change that ends in such an event deletes such records.
func mayDelete(event graph.EventKind, label graph.Label) bool {
	switch event {
	case graph.EventSourceRemoved, graph.EventCollectionDeleted, graph.EventSourceUncollected:
		return true
	case graph.EventAddressConcealed, graph.EventLicencesRead:
		// Concealing an address deletes its alias. The same change may end in reading the source's licences.
		return label == graph.LabelAlias
	case graph.EventCollectionRenamed:
		return label == graph.LabelCollectionName
	default:
		return false
	}
}

// checkLog looks for gaps, and for records that were written and are gone, though no removal took them.
func (a *verifier) checkLog(ctx context.Context) error {
	gone, removed := map[graph.Key]bool{}, map[graph.Key]bool{}
	for last := int64(0); ; {
		page, err := a.graph.Store().Events(ctx, graph.EventQuery{After: last, Limit: pageSize})
		if isOutage(ctx, err) {
			return err
		} else if err != nil {
			a.report.Add(Fault{Part: PartGraph, Problem: fmt.Sprintf("an event after number %d cannot be read", last)})
			return nil //nolint:nilerr // it has been reported
		}
		if len(page.Events) == 0 {
			break
		}
		var wrote []graph.Key
		for _, event := range page.Events {
			if event.Seq != last+1 {
				a.report.Add(Fault{Part: PartGraph, Problem: fmt.Sprintf("the events between %d and %d are missing", last, event.Seq)})
			}
			a.report.Events++
			last, wrote = event.Seq, append(wrote, event.Wrote...)
			for _, key := range event.Wrote {
				if mayDelete(event.Kind, key.Label()) {
					removed[key] = true
				} else {
					delete(removed, key) // it has been made again
				}
			}
		}
		wrote = slices.DeleteFunc(wrote, func(key graph.Key) bool { return slices.Contains(withdrawable, key.Label()) })
		for keys := range slices.Chunk(wrote, pageSize) {
			nodes, err := a.graph.Store().Get(ctx, keys)
			if err != nil {
				return err
			}
			held := slices.Sorted(slices.Values(keysOf(nodes)))
			for _, key := range keys {
				if _, found := slices.BinarySearch(held, key); !found {
					gone[key] = true
				}
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(gone)) {
		if !removed[key] {
			a.report.Add(Fault{PartGraph, key, "the record was written, and is gone"})
		}
	}
	return nil
}
