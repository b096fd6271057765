package citations

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"stemma/cmd/measure/dataset"
	"stemma/graph"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/extract"
	"stemma/segment"
)

// printFlags tells how often a claim is flagged, or called faithful, where its abstract supports it and where it contradicts it.
func printFlags(folder string) error {
	abstracts, err := readAbstracts(filepath.Join(folder, "scifact.zip"))
	if err != nil {
		return err
	}
	fmt.Println("\n| SciFact | Label | Claims | With a close match | Flagged | Called faithful |\n|---|---|--:|--:|--:|--:|")
	for _, split := range []dataset.Split{dataset.Train, dataset.Dev} {
		claims, err := dataset.SciFactClaims(folder, split)
		if err != nil {
			return err
		}
		all, matched, flagged, faithful := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
		for _, c := range claims {
			for id, evidence := range c.Evidence {
				label, check := evidence[0].Label, citecheck.Prepare(abstracts[id], extract.Leads(abstracts[id])).CheckWords(citing.Claim{Words: c.Claim, Statement: c.Claim, Asserts: true})
				if all[label]++; check.Close {
					matched[label]++
				}
				if check.Fidelity == graph.Faithful {
					faithful[label]++
				}
				if len(check.Flags) > 0 {
					flagged[label]++
				}
			}
		}
		for _, label := range []string{"SUPPORT", "CONTRADICT"} {
			fmt.Printf("| %s | %s | %d | %.2f | %.2f | %d |\n", split, strings.ToLower(label), all[label], dataset.Share(matched[label], all[label]), dataset.Share(flagged[label], all[label]), faithful[label])
		}
	}
	return nil
}

// listMarks are what is left of a list of sentences that Python printed.
var listMarks = regexp.MustCompile(`^\[['"]|['"]\]$|['"]\s+['"]|\\n`)

func readAbstracts(archive string) (map[string]*segment.Text, error) {
	rows, err := dataset.SciFactCorpus(archive)
	texts := map[string]*segment.Text{}
	for _, row := range rows {
		texts[row[0]] = &segment.Text{
			Facts:    segment.Facts{Title: row[1]},
			Sections: []segment.Section{{ID: "abstract", Role: segment.RoleAbstract}},
			Passages: []segment.Passage{{ID: "p", Section: "abstract", Kind: segment.KindParagraph, Text: listMarks.ReplaceAllString(row[2], " ")}},
		}
	}
	return texts, err
}
