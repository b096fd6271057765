package stance

import (
	"context"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
)

// item is a line for the stance command, with the label that experts gave. Unsure stands for neither side.
type item struct {
	claim, text string
	want        stance.Stance
}

// sciFact gives each claim once for each abstract that it cites.
func sciFact(folder string, split dataset.Split) (items []item, _ error) {
	records, err := dataset.SciFactCorpus(filepath.Join(folder, "scifact", "scifact.zip"))
	if err != nil {
		return nil, err
	}
	printed := make(map[string]string, len(records))
	for _, record := range records {
		printed[record[0]] = record[2]
	}
	claims, err := dataset.SciFactClaims(filepath.Join(folder, "scifact"), split)
	for _, claim := range claims {
		for _, cited := range claim.Cited {
			id, want := strconv.Itoa(cited), stance.Unsure
			if evidence := claim.Evidence[id]; len(evidence) > 0 {
				want = map[string]stance.Stance{"SUPPORT": stance.Affirms, "CONTRADICT": stance.Denies}[evidence[0].Label]
			}
			text := strings.Join(strings.Fields(strings.Join(dataset.Unprint(printed[id]), " ")), " ")
			items = append(items, item{claim.Claim, text, want})
		}
	}
	return items, err
}

// pubMedQA has no training split with experts' labels, so every other line of dev serves as one.
func pubMedQA(folder string, split dataset.Split) (items []item, _ error) {
	lines, err := dataset.JSONLines[struct{ Question, Text, Answer string }](filepath.Join(folder, "pubmedqa", "dev.jsonl.gz"))
	labels := map[string]stance.Stance{"yes": stance.Affirms, "no": stance.Denies, "maybe": stance.Unsure}
	for i, line := range lines {
		if (i%2 == 0) == (split == dataset.Train) {
			items = append(items, item{line.Question, line.Text, labels[line.Answer]})
		}
	}
	return items, err
}

// result is an item with the answer that the stance command gives.
type result struct {
	item
	got stance.Answer
}

func judge(ctx context.Context, reader model.Reader, items []item) ([]result, error) {
	results := make([]result, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, it := range items {
		group.Go(func() error {
			got, err := stance.OfText(ctx, reader, it.claim, it.text)
			results[i] = result{it, got}
			return err
		})
	}
	return results, group.Wait()
}
