package citations

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"stemma/cmd/measure/dataset"

	"stemma/readings/assist/citecheck"
	"stemma/segment"
)

const top = 5

func printRecall(archive string) error {
	topics, err := readTopics(archive)
	if err != nil {
		return err
	}
	fmt.Println("\n| CL-SciSumm | Citing sentences | Recall@5, BM25 | Recall@5 | Any in 5, BM25 | Any in 5 |\n|---|--:|--:|--:|--:|--:|")
	for half, name := range []string{"Topics that the weights were fitted on", "Held-out topics"} {
		var n, plain, ours, plainAny, oursAny float64
		for i := half; i < len(topics); i += 2 {
			work := citecheck.Prepare(&topics[i].text, nil)
			for _, c := range topics[i].citances {
				var ranked []string
				for _, place := range work.Rank(c.words) {
					ranked = append(ranked, place.Passage)
				}
				base, found := recall(bm25(topics[i].text.Passages, c.words), c.cited), recall(ranked, c.cited)
				n, plain, ours = n+1, plain+base, ours+found
				plainAny, oursAny = plainAny+math.Ceil(base), oursAny+math.Ceil(found)
			}
		}
		fmt.Printf("| %s | %.0f | %.3f | %.3f | %.3f | %.3f |\n", name, n, plain/n, ours/n, plainAny/n, oursAny/n)
	}
	return nil
}

// recall is the share of the cited passages that are among the first that were ranked.
func recall(ranked, cited []string) float64 {
	var first []string
	found := 0
	for _, id := range ranked {
		if len(first) < top && !slices.Contains(first, id) {
			if first = append(first, id); slices.Contains(cited, id) {
				found++
			}
		}
	}
	return dataset.Share(found, len(cited))
}

var word = regexp.MustCompile(`[a-z0-9]+`)

// bm25 is the baseline: every sentence, every word as written, and the usual constants.
func bm25(passages []segment.Passage, query string) []string {
	const k1, b = 1.2, 0.75
	ids, words, holding, mean := make([]string, len(passages)), map[string][]string{}, map[string]float64{}, 0.0
	for i, p := range passages {
		ids[i], words[p.ID] = p.ID, word.FindAllString(strings.ToLower(p.Text), -1)
		mean += dataset.Share(len(words[p.ID]), len(passages))
		for _, w := range slices.Compact(slices.Sorted(slices.Values(words[p.ID]))) {
			holding[w]++
		}
	}
	asked, scores := word.FindAllString(strings.ToLower(query), -1), map[string]float64{}
	for id, own := range words {
		counts := map[string]float64{}
		for _, w := range own {
			counts[w]++
		}
		for _, w := range slices.Compact(slices.Sorted(slices.Values(asked))) {
			rarity := math.Log(1 + (float64(len(ids))-holding[w]+0.5)/(holding[w]+0.5))
			scores[id] += rarity * counts[w] * (k1 + 1) / (counts[w] + k1*(1-b+b*float64(len(own))/mean))
		}
	}
	slices.SortStableFunc(ids, func(x, y string) int { return cmp.Compare(scores[y], scores[x]) })
	return ids
}
