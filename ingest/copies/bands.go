package copies

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/segment/collate"
)

// fingerprint writes the subject's bands, unless those that are stored are for its text and date already.
func (f *finder) fingerprint(ctx context.Context, tx *graph.Tx) (changed bool, err error) {
	source, err := graph.Load[graph.Source](ctx, f.graph, f.subject)
	if err != nil {
		return false, err
	}
	stored, err := f.storedBands(ctx, f.subject)
	if err != nil {
		return false, err
	}
	// A source that was merged, or whose only text was detached, has no bands.
	var wording collate.Wording
	if source.State == graph.SourceStored && source.CurrentText != "" {
		if len(stored) > 0 && stored[0].Text == source.CurrentText && stored[0].Seniority == seniority(source) {
			return false, nil
		}
		if wording, err = f.wording(ctx, source.CurrentText); err != nil {
			return false, err
		}
	}
	for n, value := range wording.Fingerprint() {
		band := &graph.Band{Meta: graph.Meta{Key: graph.BandKey(f.subject, n)}, Source: f.subject, Text: source.CurrentText, Value: value, Seniority: seniority(source)}
		if n < len(stored) {
			band.Meta = stored[n].Meta
		}
		f.bands = append(f.bands, band)
		tx.Put(band)
	}
	for _, band := range stored[min(len(f.bands), len(stored)):] {
		tx.Delete(band)
	}
	return !tx.IsEmpty(), nil
}

func (f *finder) storedBands(ctx context.Context, source graph.Key) (bands []*graph.Band, err error) {
	keys := make([]graph.Key, collate.Bands)
	for n := range keys {
		keys[n] = graph.BandKey(source, n)
	}
	found, err := graph.LoadAll[graph.Band](ctx, f.graph, keys)
	for _, key := range keys {
		if found[key] != nil {
			bands = append(bands, found[key])
		}
	}
	return bands, err
}

// A band that more sources share comes from a site's standing text. Only the earliest of them are looked at.
const mostInBucket = 200

// sharing gives one band of each source that shares any of these, the earliest first.
func (f *finder) sharing(ctx context.Context, bands []*graph.Band) ([]*graph.Band, error) {
	var found []*graph.Band
	for _, band := range bands {
		if _, known := f.buckets[band.Value]; !known {
			page, err := graph.BandsByValue.Page(ctx, f.graph, graph.Paging{Limit: mostInBucket}, band.Value)
			if err != nil {
				return nil, err
			}
			bucket := slices.DeleteFunc(page.Items, func(stored *graph.Band) bool { return stored.Source == f.subject })
			if at := slices.IndexFunc(f.bands, func(own *graph.Band) bool { return own.Value == band.Value }); at >= 0 {
				bucket = append(bucket, f.bands[at])
			}
			f.buckets[band.Value] = bucket
		}
		found = append(found, f.buckets[band.Value]...)
	}
	slices.SortFunc(found, precedes)
	return slices.CompactFunc(found, func(a, b *graph.Band) bool { return a.Source == b.Source }), nil
}

func (f *finder) overlap(ctx context.Context, text, other string) (collate.Overlap, error) {
	own, err := f.wording(ctx, text)
	if err != nil {
		return collate.Overlap{}, err
	}
	theirs, err := f.wording(ctx, other)
	return own.Overlap(theirs), err
}

func (f *finder) wording(ctx context.Context, hash string) (collate.Wording, error) {
	if wording, known := f.wordings[hash]; known {
		return wording, nil
	}
	text, err := f.blobs.Text(ctx, hash)
	if err != nil {
		return collate.Wording{}, err
	}
	f.wordings[hash] = collate.WordingOf(text)
	return f.wordings[hash], nil
}
