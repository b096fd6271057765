package collections

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"stemma/graph"
	"stemma/readings"
)

// MaxName bounds a collection's name, in characters.
const MaxName = 100

var idPattern = regexp.MustCompile(`^col_[a-z2-7]{20}$`)

func isID(key graph.Key) bool { return idPattern.MatchString(string(key)) }

// keyboards undoes what phones and word processors make of quotes and hyphens.
var keyboards = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-", "—", "-")

// fold gives one spelling for the names that differ only in case, spacing or how they were typed.
func fold(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
	return keyboards.Replace(strings.Join(strings.Fields(folded), " "))
}

func nameKey(name string) graph.Key { return graph.KeyOf(graph.LabelCollectionName, fold(name)) }

// cleanName gives a name as it is stored and shown.
func cleanName(field, typed string) (string, error) {
	var in readings.Input
	name := in.Line(field, typed)
	switch length := utf8.RuneCountInString(name); {
	case length > MaxName:
		return "", readings.Invalid(field, "A collection's name may have %d characters, and this has %d.", MaxName, length)
	case fold(name) == "":
		return "", readings.Invalid(field, "Give the collection a name.")
	case isID(graph.Key(name)):
		return "", readings.Invalid(field, "%s is an id, and no collection has it. Give a name in words.", name)
	}
	return name, nil
}
