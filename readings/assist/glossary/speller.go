package glossary

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/segment/english"
)

var name = regexp.MustCompile(`\(?[\pL\pN]+(?:[-/][\pL\pN]+)*\)?`)

// Speller gives a function that words a work's sentence to be read beside a statement.
// It spells out those of the work's names which the statement has in other words.
func (g *Glossary) Speller(statement string) func(sentence string) string {
	if g == nil {
		g = &Glossary{}
	}
	topics, used := drift.Topics(statement), english.Words(statement)
	bears := func(words string) bool {
		return words != "" && slices.ContainsFunc(drift.Topics(words), func(topic string) bool { return slices.Contains(topics, topic) })
	}
	meaning := func(short string) string {
		long := cmp.Or(g.Abbreviations[short], withInitials(short, used))
		switch {
		case slices.Contains(used, strings.ToLower(short)):
			return ""
		case bears(long):
			return long
		case bears(g.Coined[short]):
			return short + " (" + g.Coined[short] + ")"
		}
		return ""
	}
	own := ""
	if g.Own.Name != "" && (strings.Contains(statement, g.Own.Name) || meaning(g.Own.Name) != "") {
		own = g.Own.Name
	} else if bears(g.Own.Description) {
		_, kind, _ := strings.Cut(g.Own.Description, " ")
		own = "our " + kind
	}
	return func(sentence string) string {
		if g.Own.Name == "" || !strings.Contains(sentence, g.Own.Name) {
			sentence = WithOwn(sentence, own)
		}
		return name.ReplaceAllStringFunc(sentence, func(found string) string {
			// In brackets it is being defined, and its meaning is already there.
			if strings.HasPrefix(found, "(") {
				return found
			}
			short := strings.TrimSuffix(found, ")")
			head, _, _ := strings.Cut(short, "-")
			for _, form := range []string{short, head, strings.TrimSuffix(head, "s")} {
				if long := meaning(form); long != "" {
					return long + found[len(form):]
				}
			}
			return found
		})
	}
}

// withInitials finds the words for which an undefined abbreviation stands. Two letters would match by chance.
func withInitials(short string, words []string) string {
	if len(short) < 3 || !english.IsShortForm(short) {
		return ""
	}
	for i := 0; i+len(short) <= len(words); i++ {
		if run := strings.Join(words[i:i+len(short)], " "); english.Initials(run) == strings.ToLower(short) {
			return run
		}
	}
	return ""
}
