// Package glossary finds a work's own names for things, which neither the models nor a reader of one sentence can know.
package glossary

import (
	"cmp"
	"regexp"
	"strings"

	"stemma/segment"
	"stemma/segment/english"
)

// Glossary is what a work calls things. A nil one knows no names.
type Glossary struct {
	// Abbreviations has the long form of each short form that the work defines, in the singular.
	Abbreviations map[string]string
	// Coined says what each name stands for that the work gives to a thing of its own,
	// as "a multi-agent debate framework" does for "ReConcile".
	Coined map[string]string
	// Own is the method that "our method", "our approach" and "the proposed model" stand for.
	Own Method
}

// Method is something that a work proposes. Either part may be empty.
type Method struct {
	Name string
	// Description is a noun phrase that starts with "a" or "an".
	Description string
}

// Of reads a work's names from its text.
func Of(text *segment.Text) *Glossary {
	prose := text.RunningText(segment.Passage.IsContent)
	g := OfAbbreviations(prose)
	for short, long := range g.Abbreviations {
		g.Abbreviations[short] = asInRunningText(long, prose)
	}
	summary := summaryOf(text, prose)
	g.readProposals(prose, text.Title(), summary)
	g.readDefinitions(prose, summary)
	return g
}

// asInRunningText drops the capitals that a long form has only where it is defined, and mends a singular that is none.
func asInRunningText(long, prose string) string {
	if stem, cut := strings.CutSuffix(long, "ie"); cut && !strings.Contains(prose, long+" ") {
		long = stem + "y"
	} else if strings.Contains(strings.ReplaceAll(long, "-", " "), " of ") && !strings.Contains(prose, long+" ") {
		long += "s" // A mixture of experts has many.
	}
	lower := strings.ToLower(long)
	if long == lower {
		return long
	}
	first, _, _ := strings.Cut(lower, " ")
	if strings.Contains(prose, lower) || strings.HasSuffix(lower, long[1:]) && strings.Contains(prose, " "+first+" ") {
		return lower
	}
	return long
}

// summaryOf gives a work's abstract, or as much of its start as would hold one.
func summaryOf(text *segment.Text, prose string) string {
	const start = 3000
	abstracts := map[string]bool{}
	for _, section := range text.Sections {
		abstracts[section.ID] = section.Role == segment.RoleAbstract
	}
	return cmp.Or(text.RunningText(func(p segment.Passage) bool { return abstracts[p.Section] }), prose[:min(start, len(prose))])
}

// OfAbbreviations reads only the abbreviations that a piece of prose defines.
func OfAbbreviations(prose string) *Glossary {
	return &Glossary{Abbreviations: english.Abbreviations(prose), Coined: map[string]string{}}
}

var ourMethod = regexp.MustCompile(`\b(?:[Oo]ur (?:proposed |new |novel )?|[Tt]he proposed )(?:method(?:ology)?|approach|framework|system|algorithm|technique|model|architecture)\b`)

// goesOn matches what makes another thing of it, as in "our model size" and "our approach to scoring".
var goesOn = regexp.MustCompile(`^(?:-| (?:of|size|design|choice|selection|family|parameters|weights|predictions|prompt|variants?)\b| to \w+ing\b)`)

// WithOwn puts other words in the place of the first "our method" in a sentence, and of its like.
func WithOwn(sentence, words string) string {
	at := ourMethod.FindStringIndex(sentence)
	if at == nil || words == "" || goesOn.MatchString(sentence[at[1]:]) {
		return sentence
	}
	return sentence[:at[0]] + words + sentence[at[1]:]
}
