package dataset

import (
	"maps"
	"path/filepath"
	"slices"
)

// Rationale is a claim, an abstract that bears on it, and the sentences of that abstract that experts gave as evidence.
type Rationale struct {
	Claim     string
	Sentences []string
	Evidence  []int
}

// SciFactRationales reads the claims of SciFact's own train or dev split, once for each abstract that has evidence.
func SciFactRationales(folder string, split Split) (rationales []Rationale, err error) {
	records, err := SciFactCorpus(filepath.Join(folder, "scifact", "scifact.zip"))
	if err != nil {
		return nil, err
	}
	printed := make(map[string]string, len(records))
	for _, record := range records {
		printed[record[0]] = record[2]
	}
	lines, err := SciFactClaims(filepath.Join(folder, "scifact"), split)
	for _, line := range lines {
		for _, id := range slices.Sorted(maps.Keys(line.Evidence)) {
			rationale := Rationale{Claim: line.Claim, Sentences: Unprint(printed[id])}
			for _, set := range line.Evidence[id] {
				rationale.Evidence = append(rationale.Evidence, set.Sentences...)
			}
			rationales = append(rationales, rationale)
		}
	}
	return rationales, err
}

// Claim is a line of SciFact's claims: a citing sentence that experts rewrote, and judged against the abstracts that it cites.
type Claim struct {
	Claim string
	Cited []int `json:"cited_doc_ids"`
	// Evidence is by the abstract's id.
	Evidence map[string][]struct {
		Label     string
		Sentences []int
	}
}

// SciFactClaims reads a split from SciFact's own folder.
func SciFactClaims(scifact string, split Split) ([]Claim, error) {
	return JSONLines[Claim](filepath.Join(scifact, "claims_"+string(split)+".jsonl"))
}
