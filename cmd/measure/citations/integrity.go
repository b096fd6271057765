package citations

import (
	"context"
	"fmt"
	"path/filepath"

	"stemma/cmd/measure/dataset"
	"stemma/graph"
	"stemma/readings/assist/model"
	"stemma/segment"
)

// labelledCitation is a line of Citation-Integrity: a real citing sentence, and five sentences that were retrieved from the cited paper.
type labelledCitation struct {
	Sentence, Label string
	Evidence        []string
}

// trainStep picks a sample of the training split, which serves only to compare designs. The set's licence allows no fitting.
const trainStep = 9

// printIntegrity tells how well the score parts the accurate citations from the rest, and how the verdicts fall.
func printIntegrity(ctx context.Context, shared string, split dataset.Split, models model.Reader) error {
	all, err := dataset.JSONLines[labelledCitation](filepath.Join(shared, "labelled", "citation-integrity", fmt.Sprint(split, ".jsonl.gz")))
	if err != nil {
		return err
	}
	var byWords, byModels [2][]float64
	var backed, flagged [2]int
	for i, c := range all {
		if split == dataset.Train && i%trainStep != 0 {
			continue
		}
		text := &segment.Text{}
		for j, sentence := range c.Evidence {
			text.Passages = append(text.Passages, segment.Passage{ID: fmt.Sprint("p", j), Kind: segment.KindParagraph, Text: sentence})
		}
		work, meaning, err := prepare(ctx, text, models)
		if err != nil {
			return err
		}
		claim, side := claimOf(c.Sentence), 0
		result, err := work.Check(ctx, claim, meaning)
		if err != nil {
			return err
		}
		if c.Label == "accurate" {
			side = 1
		}
		byWords[side], byModels[side] = append(byWords[side], work.CheckWords(claim).Score), append(byModels[side], result.Score)
		if result.Verdict == graph.CitationBacked {
			backed[side]++
		} else if result.Verdict.IsFlag() {
			flagged[side]++
		}
	}
	fmt.Println("\n| Citation-Integrity | Accurate, others | Area under the ROC curve, words | With the models | Backed | Flagged |\n|---|--:|--:|--:|--:|--:|")
	fmt.Printf("| %s | %d, %d | %.3f | %.3f | %d, %d | %d, %d |\n", split, len(byModels[1]), len(byModels[0]),
		areaUnderROC(byWords[1], byWords[0]), areaUnderROC(byModels[1], byModels[0]), backed[1], backed[0], flagged[1], flagged[0])
	return nil
}

// areaUnderROC is the chance that a wanted item scores above an unwanted one.
func areaUnderROC(wanted, unwanted []float64) (area float64) {
	for _, high := range wanted {
		for _, low := range unwanted {
			if high > low {
				area++
			} else if high == low {
				area += 0.5
			}
		}
	}
	return area / float64(max(len(wanted)*len(unwanted), 1))
}
