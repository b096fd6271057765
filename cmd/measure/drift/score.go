package drift

import (
	"fmt"
	"slices"
	"strings"

	"stemma/cmd/measure/dataset"
)

type outcome struct{ wanted, got string }

type outcomes []outcome

func (all outcomes) f1(class string) float64 {
	var t dataset.Tally
	for _, o := range all {
		t.Add(o.got == class, o.wanted == class)
	}
	return t.F1()
}

// String gives two cells of a table: the mean of the classes' F1, and each of them.
func (all outcomes) String() string {
	var classes, each []string
	for _, o := range all {
		classes = append(classes, o.wanted)
	}
	slices.Sort(classes)
	sum := 0.0
	for _, class := range slices.Compact(classes) {
		sum, each = sum+all.f1(class), append(each, fmt.Sprintf("%s %.2f", class, all.f1(class)))
	}
	return fmt.Sprintf("%.2f | %s", sum/float64(len(each)), strings.Join(each, ", "))
}
