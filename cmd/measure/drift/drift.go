// Package drift measures suggested fidelities against experts' labels, and the two readings on which most flags rest.
package drift

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"flag"
	"fmt"
	"path/filepath"
	"slices"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/drift"
)

// Command prints a row for each set.
func Command(flags *flag.FlagSet) func(context.Context) error {
	folder := flags.String("labelled", "../shared/labelled", "folder of the labelled sets")
	return func(context.Context) error { return measure(*folder) }
}

func measure(folder string) error {
	fmt.Println("| Set | Items | Macro-F1 | F1 of each class |\n|---|--:|--:|---|")
	for _, set := range []struct {
		name, file string
		measure    func(path string) (outcomes, error)
	}{
		{"Exaggeration in press releases", "exaggeration/insciout_train.jsonl", exaggeration},
		{"Causal language", "causal-language/pubmed_causal_language_use.csv.gz", causalLanguage},
		{"Hedges, test split", "certainty/aspect-level-certainty.jsonl.gz", hedges},
	} {
		got, err := set.measure(filepath.Join(folder, set.file))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %s |\n", set.name, len(got), got)
	}
	return nil
}

// exaggeration counts a fidelity that is neither strengthened nor weakened as "same".
func exaggeration(path string) (got outcomes, _ error) {
	pairs, err := dataset.JSONLines[struct {
		Abstract string `json:"abstract_conclusion"`
		Release  string `json:"press_release_conclusion"`
		Label    string `json:"exaggeration_label"`
	}](path)
	labels := map[string]string{drift.Strengthened: "exaggerates", drift.Weakened: "downplays"}
	for _, pair := range pairs {
		got = append(got, outcome{pair.Label, cmp.Or(labels[drift.Compare(pair.Abstract, pair.Release).Fidelity], "same")})
	}
	return got, err
}

func causalLanguage(path string) (got outcomes, _ error) {
	data, err := dataset.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	links := map[string]drift.Link{"0": drift.NoLink, "1": drift.Causal, "2": drift.HedgedCausal, "3": drift.Correlational}
	names := map[drift.Link]string{drift.NoLink: "none", drift.Causal: "causal", drift.HedgedCausal: "hedged causal", drift.Correlational: "correlational"}
	for _, row := range rows {
		if link, ok := links[row[1]]; ok {
			got = append(got, outcome{names[link], names[drift.FirmnessOf(row[0]).Link]})
		}
	}
	return got, err
}

// hedges takes a finding to be hedged where its probability or its framing was labelled uncertain.
func hedges(path string) (got outcomes, _ error) {
	findings, err := dataset.JSONLines[struct {
		Finding, Split string
		Aspects        struct{ Probability, Framing string } `json:"aspect-level-certainty"`
	}](path)
	names := map[bool]string{true: "hedged", false: "plain"}
	for _, f := range findings {
		if f.Split == "test" {
			hedged := slices.Contains([]string{f.Aspects.Probability, f.Aspects.Framing}, "Uncertain")
			got = append(got, outcome{names[hedged], names[drift.FirmnessOf(f.Finding).Hedged]})
		}
	}
	return got, err
}
