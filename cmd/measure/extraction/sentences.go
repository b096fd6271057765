package extraction

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"stemma/cmd/measure/dataset"

	"stemma/segment"
	"stemma/segment/english"
)

// sentences counts one as right only if both its ends are the treebank's.
func sentences(_ context.Context, s setting) ([]row, error) {
	files, err := dataset.Untar(filepath.Join(s.labelled, "craft-sentences", "dev.tar.gz"))
	if err != nil {
		return nil, err
	}
	treebanks := map[string]string{}
	for name, content := range files {
		if id, ok := strings.CutSuffix(path.Base(name), ".conllu"); ok {
			treebanks[id] = content
		}
	}
	var t dataset.Tally
	for name, article := range files {
		id, isArticle := strings.CutSuffix(path.Base(name), ".txt")
		if !isArticle {
			continue
		}
		wanted := map[string]int{}
		for line := range strings.Lines(treebanks[id]) {
			if text, ok := strings.CutPrefix(line, "# text = "); ok {
				wanted[unspaced(text)]++
				t.Wanted++
			}
		}
		for paragraph := range strings.Lines(article) {
			runes := []rune(paragraph)
			for _, r := range english.Sentences(segment.Passage{Text: paragraph}) {
				given := unspaced(string(runes[r.Start:r.End]))
				if t.Given++; wanted[given] > 0 {
					wanted[given]--
					t.Right++
				}
			}
		}
	}
	return []row{{fmt.Sprintf("CRAFT dev, %d sentences split exactly, F1", t.Wanted), t.String(), "0.98"}}, nil
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }
