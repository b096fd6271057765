package citations

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/cmd/measure/dataset"
	"stemma/graph"
	"stemma/graph/vectors"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/extract"
	"stemma/readings/assist/model"
	"stemma/segment"
	"stemma/segment/english"
)

// pair is an invented sentence that cites a paper of the corpus. Backing holds the paper's words that decide it.
type pair struct {
	Cited, Sentence, Verdict string
	Backing                  []string
}

// furtherPairs are model-written and model-labelled. Their Backing is a few words of each sentence.
const furtherPairs = "cmd/measure/citations/pairs.jsonl"

type pairSet struct {
	name  string
	pairs []pair
}

// pairSets parts the shared pairs by paper, so that no paper is on both sides.
func pairSets(shared string) ([]pairSet, error) {
	all, err := dataset.JSONLines[pair](filepath.Join(shared, "labelled", "citing-sentences", "dev.jsonl"))
	if err != nil {
		return nil, err
	}
	sets := []pairSet{{name: "tuned"}, {name: "held-out"}, {name: "further"}}
	papers := byPaper(all)
	for i, paper := range slices.Sorted(maps.Keys(papers)) {
		sets[i%2].pairs = append(sets[i%2].pairs, papers[paper]...)
	}
	sets[2].pairs, err = dataset.JSONLines[pair](furtherPairs)
	return sets, err
}

func byPaper(pairs []pair) map[string][]pair {
	papers := map[string][]pair{}
	for _, p := range pairs {
		papers[p.Cited] = append(papers[p.Cited], p)
	}
	return papers
}

// verdictTally counts the faithful sentences at index 1, and the wrong ones at 0.
type verdictTally struct {
	all, backed, flagged          [2]int
	withBacking, found, unchecked int
}

func (t *verdictTally) add(p pair, result citecheck.Result) (isRight bool) {
	side := 0
	if p.Verdict == "faithful" {
		side = 1
	}
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	found := slices.ContainsFunc(result.Passages, func(place segment.Anchor) bool {
		return slices.ContainsFunc(p.Backing, func(words string) bool {
			shown, wanted := english.Letters(place.Exact), english.Letters(words)
			return strings.Contains(shown, wanted) || 2*len(shown) > len(wanted) && strings.Contains(wanted, shown)
		})
	})
	t.all[side]++
	count(&t.backed[side], result.Verdict == graph.CitationBacked)
	count(&t.flagged[side], result.Verdict.IsFlag())
	count(&t.withBacking, len(p.Backing) > 0)
	count(&t.found, found)
	count(&t.unchecked, result.Verdict == graph.CitationUnchecked)
	return (found || len(p.Backing) == 0) && (side == 1 && result.Verdict == graph.CitationBacked || side == 0 && result.Verdict.IsFlag())
}

func (t *verdictTally) String() string {
	of := func(part, whole int) string { return fmt.Sprintf("%d of %d", part, whole) }
	return strings.Join([]string{
		of(t.backed[1], t.all[1]), of(t.backed[0], t.all[0]), of(t.flagged[0], t.all[0]), of(t.flagged[1], t.all[1]),
		of(t.found, t.withBacking), of(t.unchecked, t.all[0]+t.all[1]),
	}, " | ")
}

// printVerdicts checks the sets that are named, by words and with the models.
func printVerdicts(ctx context.Context, shared string, names []string, models model.Reader, misses bool) error {
	sets, err := pairSets(shared)
	if err != nil {
		return err
	}
	fmt.Println("\n| Citing sentences | By | Faithful backed | Wrong backed | Wrong flagged | Faithful flagged | Backing among three | Unchecked |\n|---|---|--:|--:|--:|--:|--:|--:|")
	for _, set := range slices.DeleteFunc(sets, func(set pairSet) bool { return !slices.Contains(names, set.name) }) {
		var byWords, byModels verdictTally
		papers := byPaper(set.pairs)
		for _, paper := range slices.Sorted(maps.Keys(papers)) {
			work, meaning, err := readPaper(ctx, shared, paper, models)
			if err != nil {
				return err
			}
			for _, p := range papers[paper] {
				claim := claimOf(p.Sentence)
				byWords.add(p, citecheck.Result{Backing: work.CheckWords(claim)})
				result, err := work.Check(ctx, claim, meaning)
				if err != nil {
					return err
				}
				if !byModels.add(p, result) && misses {
					fmt.Fprintf(os.Stderr, "%s, called %s: %s\n  %s\n", p.Verdict, result.Verdict, claim.Statement, result.Reason)
				}
			}
		}
		fmt.Printf("| %s | words | %s |\n| %[1]s | models | %[3]s |\n", set.name, &byWords, &byModels)
	}
	return nil
}

func readPaper(ctx context.Context, shared, id string, models model.Reader) (*citecheck.Work, citecheck.Meaning, error) {
	for _, folder := range []string{"arxiv-html", "jats"} {
		if files, _ := filepath.Glob(filepath.Join(shared, "corpus", folder, id+"*")); len(files) > 0 {
			text, err := dataset.Document(ctx, files[0])
			if err != nil {
				return nil, citecheck.Meaning{}, err
			}
			return prepare(ctx, text, models)
		}
	}
	return nil, citecheck.Meaning{}, fmt.Errorf("the corpus has no paper %s", id)
}

func prepare(ctx context.Context, text *segment.Text, models model.Reader) (*citecheck.Work, citecheck.Meaning, error) {
	set, err := vectors.Make(ctx, text, models)
	return citecheck.Prepare(text, extract.Leads(text)), citecheck.Meaning{Models: models, Vectors: set}, err
}

// placeholder matches what the labelled sets write for a citation mark, with any brackets and other numbers around it.
var placeholder = regexp.MustCompile(`@CITE|[\[(][\d,–\- ]*<\|\w*cit\|>[\d,–\- ]*[\])]|<\|\w*cit\|>`)

// claimOf puts a numbered mark in each placeholder's stead, and reads the sentence for the one that is asked about.
func claimOf(sentence string) citing.Claim {
	p, at, from := segment.Passage{Kind: segment.KindParagraph}, english.Range{}, 0
	for _, found := range placeholder.FindAllStringIndex(sentence, -1) {
		p.Text += sentence[from:found[0]]
		start, written := utf8.RuneCountInString(p.Text), sentence[found[0]:found[1]]
		mark := segment.Span{Kind: segment.SpanCitation, Start: start, End: start + len("[1]")}
		p.Text, p.Spans, from = p.Text+"[1]", append(p.Spans, mark), found[1]
		if !strings.Contains(written, "other_cit") {
			at = english.Range{Start: mark.Start, End: mark.End}
		}
		if mark.Kind = segment.SpanReference; strings.Contains(written, "multi_cit") {
			p.Spans = append(p.Spans, mark, mark)
		}
	}
	p.Text += sentence[from:]
	return citing.ClaimOf(p, english.Range{End: utf8.RuneCountInString(p.Text)}, at)
}
