package stance

import (
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/segment/english"
)

// Glossary gives the meaning of a text's own one-word names for things, which the models cannot know.
// [english.Abbreviations] makes one.
type Glossary map[string]string

var name = regexp.MustCompile(`\(?[\pL\pN]+(?:[-/][\pL\pN]+)*\)?`)

// Speller gives a function that spells out those names in a sentence which the statement has in other words.
func (g Glossary) Speller(statement string) func(sentence string) string {
	topics, used := drift.Topics(statement), english.Words(statement)
	meaning := func(short string) string {
		long := g[short]
		if long == "" {
			long = withInitials(short, used)
		}
		if long == "" || slices.Contains(used, strings.ToLower(short)) || coverage(topics, long) == 0 {
			return ""
		}
		return long
	}
	return func(sentence string) string {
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
