// Package glossary finds a work's own names for things, which neither the models nor a reader of one sentence can know.
package glossary

import (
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
	g.readProposals(prose, text.Title())
	return g
}

// OfAbbreviations reads only the abbreviations that a piece of prose defines.
func OfAbbreviations(prose string) *Glossary {
	return &Glossary{Abbreviations: english.Abbreviations(prose), Coined: map[string]string{}}
}

var ourMethod = regexp.MustCompile(`\b(?:[Oo]ur (?:proposed |new |novel )?|[Tt]he proposed )(?:method(?:ology)?|approach|framework|system|algorithm|technique|model|architecture)\b`)

// WithOwn puts other words in the place of the first "our method" in a sentence, and of its like.
func WithOwn(sentence, words string) string {
	at := ourMethod.FindStringIndex(sentence)
	if at == nil || words == "" || strings.HasPrefix(sentence[at[1]:], "-") {
		return sentence
	}
	return sentence[:at[0]] + words + sentence[at[1]:]
}
