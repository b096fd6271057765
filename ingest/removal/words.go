package removal

import (
	"context"
	"errors"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/segment"
	"stemma/segment/english"
)

const (
	// quotedRun is how many words in a row make a quotation. Fewer meet by chance.
	quotedRun = 8
	// echoedRun is the run by which a claim's wording is traced to a quote that it shortens or rearranges.
	echoedRun = 3
)

// run is some words in a row, folded, and the bytes that they take in their text.
type run struct {
	words      string
	start, end int
}

func runsOf(text string, length int) (runs []run) {
	words := slices.Collect(english.RunsInAnyScript(text))
	folded := make([]string, len(words))
	for i, word := range words {
		folded[i] = graph.Letters(word.Text)
		if first := i + 1 - length; first >= 0 {
			runs = append(runs, run{strings.Join(folded[first:i+1], " "), words[first].Offset, word.Offset + len(word.Text)})
		}
	}
	return runs
}

// words recognises what some sources say, where it turns up in other records.
type words struct {
	// quoted holds the runs of their texts, and echoed the shorter runs of their instances' quotes.
	quoted, echoed map[string]bool
	// whole holds the letters of what is theirs only as a whole field: an id, a title, a claim's wording.
	whole map[string]bool
	// passages are the hashes of their passages.
	passages []string
}

func wordsOf(ctx context.Context, blobs *blob.Store, sources []*graph.Source) (*words, error) {
	w := &words{quoted: map[string]bool{}, echoed: map[string]bool{}, whole: map[string]bool{}}
	for _, source := range sources {
		if source.OnlyCited() {
			continue
		}
		for _, name := range append([]string{source.Title}, source.Aliases...) {
			w.addWhole(name)
		}
		w.add(source.Facts().Abstract)
		if err := eachPassage(ctx, blobs, source, func(passage segment.Passage) {
			w.add(passage.Text)
			w.passages = append(w.passages, hashOf(passage))
		}); err != nil {
			return nil, err
		}
	}
	w.passages = graph.Distinct(w.passages)
	return w, nil
}

// eachPassage reads a source's texts. One that is lost or damaged is passed over, and does not stop a removal.
func eachPassage(ctx context.Context, blobs *blob.Store, source *graph.Source, visit func(segment.Passage)) error {
	for _, info := range source.Texts {
		text, err := blobs.Text(ctx, info.Hash)
		if errors.Is(err, blob.ErrMissing) || errors.Is(err, blob.ErrDamaged) {
			continue
		} else if err != nil {
			return err
		}
		for _, passage := range text.Passages {
			visit(passage)
		}
	}
	return nil
}

func (w *words) add(text string) {
	for _, run := range runsOf(text, quotedRun) {
		w.quoted[run.words] = true
	}
}

// addWhole passes over what is as short as a verdict or a name, which other records hold in their own right.
func (w *words) addWhole(field string) {
	if len(runsOf(field, echoedRun)) > 0 {
		w.whole[graph.Letters(field)] = true
	}
}

func (w *words) addQuote(quote string) {
	w.add(quote)
	for _, run := range runsOf(quote, echoedRun) {
		w.echoed[run.words] = true
	}
}

// share gives up the words that a source which stays has too.
func (w *words) share(quote string) {
	for _, run := range runsOf(quote, quotedRun) {
		delete(w.quoted, run.words)
	}
}

// quotedIn reports whether a text holds a quotation of the sources.
func (w *words) quotedIn(text string) bool {
	return slices.ContainsFunc(runsOf(text, quotedRun), func(r run) bool { return w.quoted[r.words] })
}

// echoedIn reports whether at least half of a wording comes from the sources' quotes.
func (w *words) echoedIn(wording string) bool {
	runs := runsOf(wording, echoedRun)
	all := len(runs)
	return all > 0 && 2*len(slices.DeleteFunc(runs, func(r run) bool { return !w.echoed[r.words] })) >= all
}

// strike replaces the sources' words in some fields, and reports whether there were any.
func (w *words) strike(fields ...*string) (struck bool) {
	for _, field := range fields {
		if without := w.without(*field); without != *field {
			*field, struck = without, true
		}
	}
	return struck
}

func (w *words) without(text string) string {
	if w.whole[graph.Letters(text)] {
		return graph.RemovedWords
	}
	var kept strings.Builder
	from := 0
	for _, run := range runsOf(text, quotedRun) {
		if !w.quoted[run.words] {
			continue
		}
		if run.start >= from {
			kept.WriteString(text[from:run.start] + graph.RemovedWords)
		}
		from = run.end
	}
	return kept.String() + text[from:]
}

func hashOf(passage segment.Passage) string {
	const length = 12
	return blob.Hash([]byte(graph.Letters(passage.Text)))[:length]
}

// isMostlyOf reports whether most of a text stands in the passages with these sorted hashes.
func isMostlyOf(text *segment.Text, hashes []string) bool {
	balance := 0
	for _, passage := range text.Passages {
		if _, found := slices.BinarySearch(hashes, hashOf(passage)); found {
			balance += len(passage.Text)
		} else {
			balance -= len(passage.Text)
		}
	}
	return balance > 0
}
