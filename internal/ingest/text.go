package ingest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

// wordingOf hashes what a reader reads. It leaves out markup, which holds addresses that depend on where a page was saved from.
func wordingOf(text *segment.Text) string {
	sum := sha256.New()
	add := func(part, words string) { _, _ = fmt.Fprintf(sum, "%s %d %s", part, len(words), words) }
	for _, section := range text.Sections {
		add("section", section.Title)
	}
	for _, passage := range text.Passages {
		add("passage", passage.Text)
	}
	for _, reference := range text.References {
		add("reference", reference.Text)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// hasText reports whether a division would add nothing to the source.
func (p *Pipeline) hasText(ctx context.Context, source *graph.Source, divided *division) (bool, error) {
	added := divided.info
	for _, held := range source.Texts {
		if held.Hash == added.Hash {
			return true, nil
		}
		// The same words are news under another version, in a better format, from a newer segmenter, or rid of a warning.
		if held.Characters != added.Characters || added.Version != 0 && added.Version != held.Version ||
			added.Format.Rank() < held.Format.Rank() || added.Format == held.Format && added.Segmenter > held.Segmenter || len(added.Warnings) < len(held.Warnings) {
			continue
		}
		text, err := p.blobs.Text(ctx, held.Hash)
		if err != nil {
			return false, err
		}
		if wordingOf(text) == divided.wording {
			return true, nil
		}
	}
	return false, nil
}

// addText adds a text to a source. Only the current text speaks for the source's facts.
func addText(tx *graph.Tx, source *graph.Source, divided *division) {
	current, hasCurrent := source.Text(source.CurrentText)
	source.Texts = append(source.Texts, divided.info)
	tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}, Value: divided.info.Hash})
	if hasCurrent && !displaces(divided.info, current) {
		return
	}
	source.CurrentText = divided.info.Hash
	if version := divided.info.Version; version != current.Version && version != source.Said(graph.FromArxiv).Facts.Version {
		forgetVersion(source)
	}
	source.Say(graph.Statement{Origin: graph.FromDocument, At: tx.Now, Facts: divided.facts})
}

// displaces reports whether a text that has just arrived should be current in place of another.
func displaces(added, current graph.TextInfo) bool {
	// A landing page names the latest version, and holds only its abstract.
	isStub := func(text graph.TextInfo) bool { return text.Partial && text.Format == segment.FormatWeb }
	const muchLonger = 3
	switch {
	case isStub(added) != isStub(current):
		return isStub(current)
	case added.Version != current.Version:
		return added.Version > current.Version
	case added.Copy == current.Copy:
		return true
	case added.Partial != current.Partial:
		return current.Partial
	case added.Format != current.Format && max(added.Characters, current.Characters) > muchLonger*min(added.Characters, current.Characters):
		return added.Characters > current.Characters
	case added.Format != current.Format:
		return added.Format.Rank() < current.Format.Rank()
	case added.Retrieved < current.Retrieved && len(current.Warnings) == 0:
		return false // an older copy that was divided again
	case len(added.Warnings) == 0:
		return true
	}
	// A copy with warnings may be cut off, so it must hold as much as the current one.
	return cmp.Or(added.Characters-current.Characters, len(current.Warnings)-len(added.Warnings)) >= 0
}

// forgetVersion drops what arXiv said of the version that was current, which would outrank the new text's own facts.
func forgetVersion(source *graph.Source) {
	said := source.Said(graph.FromArxiv)
	if said.At == "" {
		return
	}
	facts := &said.Facts
	facts.Version, facts.VersionDate, facts.Title, facts.Abstract, facts.Authors = 0, "", "", "", nil
	source.Say(said)
}
