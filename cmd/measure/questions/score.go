package questions

import (
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/assist/stance"
	"stemma/readings/questions"
)

// depth is how many rows count.
const depth = 10

// labelled is a question, with the arXiv ids of the papers that answer it.
type labelled struct {
	Question       string
	Yes, No, Mixed []string
}

// label is silent for a paper that is not listed.
func (l labelled) label(row questions.Row) stance.Stance {
	switch id := strings.TrimPrefix(row.Source.ID, graph.SchemeArxiv); {
	case slices.Contains(l.Yes, id):
		return stance.Affirms
	case slices.Contains(l.No, id):
		return stance.Denies
	case slices.Contains(l.Mixed, id):
		return stance.Mixed
	}
	return stance.Silent
}

func (l labelled) print(table questions.Table) {
	fmt.Printf("\n%s\n", table.Statement)
	for _, row := range table.Rows {
		fmt.Printf("  %s %s, labelled %s", row.Source.ID, row.Stance, l.label(row))
		if len(row.Quotes) > 0 {
			fmt.Printf(": %s", row.Quotes[0].Text)
		}
		fmt.Println()
	}
}

type score struct {
	// answering counts the labelled papers, found those with a row, and right those with the labelled stance.
	answering, found, right int
	// sided counts the yeses and noes given to labelled papers, and unlisted those given to others.
	sided, sidedRight, unlisted int
	rows                        int
}

func (s *score) add(item labelled, table questions.Table) {
	s.answering += len(item.Yes) + len(item.No) + len(item.Mixed)
	s.rows += len(table.Rows)
	for _, row := range table.Rows {
		label, sided := item.label(row), row.Stance == stance.Affirms || row.Stance == stance.Denies
		if label == stance.Silent {
			s.unlisted += oneIf(sided)
			continue
		}
		s.found++
		s.right += oneIf(row.Stance == label)
		s.sided += oneIf(sided)
		s.sidedRight += oneIf(sided && row.Stance == label)
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (s score) String() string {
	return fmt.Sprintf("%d of %d answering papers have a row, and %d the right stance; %d of their %d yeses and noes are right; %d of the %d other rows have a yes or no",
		s.found, s.answering, s.right, s.sidedRight, s.sided, s.unlisted, s.rows-s.found)
}
