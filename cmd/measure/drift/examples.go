package drift

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/drift"
	"stemma/segment"
	"stemma/segment/english"
)

var (
	//go:embed labels.txt
	labelsFile string
	//go:embed written.txt
	writtenFile string
)

var linkLetters = map[string]drift.Link{"n": drift.NoLink, "r": drift.Correlational, "h": drift.HedgedCausal, "c": drift.Causal}

// example is a sentence to learn from.
type example struct {
	features []string
	link     drift.Link
}

// readExamples finds the labelled sentences in their sets, and adds those that were written for training.
func readExamples(folder string) (examples []example, _ error) {
	sentences, err := openSentences(folder)
	if err != nil {
		return nil, err
	}
	byKey := map[string]string{}
	for _, sentence := range sentences {
		byKey[keyOf(sentence)] = sentence
	}
	for _, fields := range english.Lines(labelsFile) {
		sentence, found := byKey[fields[1]]
		if !found {
			return nil, fmt.Errorf("no sentence in %s has the key %s", folder, fields[1])
		}
		examples = append(examples, example{drift.LinkFeatures(sentence), linkLetters[fields[0]]})
	}
	for _, fields := range english.Lines(writtenFile) {
		examples = append(examples, example{drift.LinkFeatures(strings.Join(fields[1:], " ")), linkLetters[fields[0]]})
	}
	return examples, nil
}

func keyOf(sentence string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(strings.Fields(sentence), " "))))
}

var conclusionHeading = regexp.MustCompile(`^(?:CONCLUSIONS?(?: AND RELEVANCE)?|INTERPRETATION) `)

// openSentences lists the sentences of the sets whose licences allow training.
func openSentences(folder string) (sentences []string, _ error) {
	type finding struct{ Finding string }
	graded, gradedErr := dataset.JSONLines[finding](filepath.Join(folder, "certainty", "sentence-level-certainty.jsonl.gz"))
	described, describedErr := dataset.JSONLines[finding](filepath.Join(folder, "certainty", "aspect-level-certainty.jsonl.gz"))
	for _, f := range slices.Concat(graded, described) {
		sentences = append(sentences, f.Finding)
	}
	abstracts, abstractsErr := dataset.JSONLines[struct{ Text string }](filepath.Join(folder, "pubmedqa", "dev.jsonl.gz"))
	for _, abstract := range abstracts {
		text := []rune(abstract.Text)
		for _, r := range english.Sentences(segment.Passage{Text: abstract.Text}) {
			sentences = append(sentences, string(text[r.Start:r.End]))
		}
	}
	records, recordsErr := dataset.SciFactCorpus(filepath.Join(folder, "scifact", "scifact.zip"))
	for _, record := range records {
		for _, sentence := range dataset.Unprint(record[2]) {
			sentences = append(sentences, conclusionHeading.ReplaceAllString(strings.TrimSpace(sentence), ""))
		}
	}
	return sentences, errors.Join(gradedErr, describedErr, abstractsErr, recordsErr)
}
