package copies

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/segment/collate"
)

// fingerprint writes the subject's parts, unless those that are stored are for its text and date already.
func (f *finder) fingerprint(ctx context.Context, tx *graph.Tx) (changed bool, err error) {
	source, err := graph.Load[graph.Source](ctx, f.graph, f.subject)
	if err != nil {
		return false, err
	}
	stored, err := f.storedParts(ctx, f.subject)
	if err != nil {
		return false, err
	}
	// A source that was merged, or whose only text was detached, has no parts.
	var wording collate.Wording
	if source.State == graph.SourceStored && source.CurrentText != "" {
		if len(stored) > 0 && stored[0].Text == source.CurrentText && stored[0].Seniority == seniority(source) && stored[0].Rules == version() {
			return false, nil
		}
		if wording, err = f.wording(ctx, source.CurrentText); err != nil {
			return false, err
		}
	}
	for n, value := range wording.Fingerprint() {
		part := &graph.FingerprintPart{
			Meta:   graph.Meta{Key: graph.FingerprintPartKey(f.subject, n)},
			Source: f.subject, Text: source.CurrentText, Value: value, Seniority: seniority(source), Rules: version(),
		}
		if n < len(stored) {
			part.Meta = stored[n].Meta
		}
		f.parts = append(f.parts, part)
		tx.Put(part)
	}
	for _, part := range stored[min(len(f.parts), len(stored)):] {
		tx.Delete(part)
	}
	return !tx.IsEmpty(), nil
}

func (f *finder) storedParts(ctx context.Context, source graph.Key) (parts []*graph.FingerprintPart, err error) {
	keys := make([]graph.Key, collate.FingerprintParts)
	for n := range keys {
		keys[n] = graph.FingerprintPartKey(source, n)
	}
	found, err := graph.LoadAll[graph.FingerprintPart](ctx, f.graph, keys)
	for _, key := range keys {
		if found[key] != nil {
			parts = append(parts, found[key])
		}
	}
	return parts, err
}

// A part that more sources share comes from a site's standing text. Only the earliest of them are looked at.
const mostInBucket = 200

// sharing gives one part of each source that shares any of these, the earliest first.
func (f *finder) sharing(ctx context.Context, parts []*graph.FingerprintPart) ([]*graph.FingerprintPart, error) {
	var found []*graph.FingerprintPart
	for _, part := range parts {
		if _, known := f.buckets[part.Value]; !known {
			page, err := graph.FingerprintPartsByValue.Page(ctx, f.graph, graph.Paging{Limit: mostInBucket}, part.Value)
			if err != nil {
				return nil, err
			}
			bucket := slices.DeleteFunc(page.Items, func(stored *graph.FingerprintPart) bool { return stored.Source == f.subject })
			if at := slices.IndexFunc(f.parts, func(own *graph.FingerprintPart) bool { return own.Value == part.Value }); at >= 0 {
				bucket = append(bucket, f.parts[at])
			}
			f.buckets[part.Value] = bucket
		}
		found = append(found, f.buckets[part.Value]...)
	}
	slices.SortFunc(found, precedes)
	return slices.CompactFunc(found, func(a, b *graph.FingerprintPart) bool { return a.Source == b.Source }), nil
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
