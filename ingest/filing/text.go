package filing

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/segment"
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

// hasText reports whether a document would add nothing to the source.
func (f *Filer) hasText(ctx context.Context, source *graph.Source, divided *Document) (bool, error) {
	added := divided.Info
	for _, held := range source.Texts {
		if held.Hash == added.Hash {
			return true, nil
		}
		if added.Licence.Declared != "" && added.Licence.Declared != held.Licence.Declared {
			continue
		}
		// The same words are news under other terms, another version, in a better format, from a newer segmenter, or rid of a warning.
		if held.Characters != added.Characters || added.Version != 0 && added.Version != held.Version ||
			added.Format.Rank() < held.Format.Rank() || added.Format == held.Format && added.Segmenter > held.Segmenter || len(added.Warnings) < len(held.Warnings) {
			continue
		}
		text, err := f.Blobs.Text(ctx, held.Hash)
		if err != nil {
			return false, err
		}
		if wordingOf(text) == divided.wording {
			return true, nil
		}
	}
	return false, nil
}

// notCurrent opens the warning that a document was stored, and that another text stands in its place.
const notCurrent = "This is not the current text."

// WhyNotCurrent tells whoever added a document which text is current, unless that reads as the document does.
func (f *Filer) WhyNotCurrent(ctx context.Context, source *graph.Source, divided *Document) []string {
	current := source.Current()
	if current.Copy == divided.Info.Copy {
		return nil
	}
	if text, err := f.Blobs.Text(ctx, current.Hash); err == nil && wordingOf(text) == divided.wording {
		return nil
	}
	name := "the one stored on " + current.Retrieved.Std().Format("2 January 2006")
	if current.Version > 0 {
		name = fmt.Sprintf("v%d, stored on %s,", current.Version, current.Retrieved.Std().Format("2 January 2006"))
	}
	return []string{fmt.Sprintf("%s Stemma keeps %s as current because %s. A steward can choose another in the source's Record.",
		notCurrent, name, source.WhyCurrent(divided.under(source).Info))}
}

// MayNotBeCurrent reports whether what a file was told of the current text has to be worked out again.
func MayNotBeCurrent(earlier *graph.Submission, source *graph.Source) bool {
	if source == nil || earlier.Ref != "" {
		return false
	}
	current := source.Current()
	return slices.ContainsFunc(earlier.Warnings, func(warning string) bool { return strings.HasPrefix(warning, notCurrent) }) ||
		slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return text.Copy == earlier.Copy && text.Copy != current.Copy })
}

// addText adds a text to a source. Only the current text speaks for the source's facts.
func addText(tx *graph.Tx, source *graph.Source, divided *Document) {
	takesOver := source.Takes(divided.Info)
	source.Texts = append(source.Texts, divided.Info)
	tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}, Value: divided.Info.Hash})
	if takesOver {
		source.MakeCurrent(divided.Info, divided.Facts, tx.Now)
	}
}
