package labelled

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Rationale is a claim, an abstract that bears on it, and the sentences of that abstract that experts gave as evidence.
type Rationale struct {
	Claim     string
	Sentences []string
	Evidence  []int
}

// SciFactRationales reads the claims of SciFact's own train or dev split, once for each abstract that has evidence.
func SciFactRationales(folder string, split Split) (rationales []Rationale, err error) {
	records, err := sciFactCorpus(folder)
	if err != nil {
		return nil, err
	}
	printed := make(map[string]string, len(records))
	for _, record := range records {
		printed[record[0]] = record[2]
	}
	path := filepath.Join(folder, "scifact", "claims_"+string(split)+".jsonl")
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var line struct {
			Claim    string
			Evidence map[string][]struct{ Sentences []int }
		}
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, id := range slices.Sorted(maps.Keys(line.Evidence)) {
			rationale := Rationale{Claim: line.Claim}
			for _, quoted := range pythonString.FindAllString(printed[id], -1) {
				rationale.Sentences = append(rationale.Sentences, strings.ReplaceAll(unescaped(quoted[1:len(quoted)-1]), `\n`, " "))
			}
			for _, set := range line.Evidence[id] {
				rationale.Evidence = append(rationale.Evidence, set.Sentences...)
			}
			rationales = append(rationales, rationale)
		}
	}
	return rationales, nil
}
