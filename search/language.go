package search

import (
	"slices"
	"strings"
	chars "unicode"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/token/lowercase"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/whitespace"
	"github.com/blevesearch/bleve/v2/mapping"

	"stemma/segment/english"
)

// proseAnalyzer keeps stop words, because phrases and titles need them. It divides with bleve's tokeniser, and not with
// english.Tokens: search serves every script, and Unicode's rules for word breaks cover them all.
const proseAnalyzer = "prose"

// listAnalyzer takes words that are ready to be indexed.
const listAnalyzer = "list"

func addAnalyzers(layout *mapping.IndexMappingImpl) error {
	if err := layout.AddCustomAnalyzer(listAnalyzer, map[string]any{"type": custom.Name, "tokenizer": whitespace.Name}); err != nil {
		return err
	}
	return layout.AddCustomAnalyzer(proseAnalyzer, map[string]any{
		"type":          custom.Name,
		"char_filters":  []string{asciifolding.Name},
		"tokenizer":     unicode.Name,
		"token_filters": []string{en.PossessiveName, lowercase.Name, partsFilterName, stemFilterName},
	})
}

func fold(text string) string {
	return strings.ToLower(string(asciifolding.New().Filter([]byte(text))))
}

// spellings lists a text's words as they are spelled, but for case and accents, for corrections to be drawn from.
func spellings(text string, listed map[string]bool) string {
	const shortest, longest = 3, 30
	if listed == nil {
		listed = map[string]bool{}
	}
	var list strings.Builder
	for word := range strings.FieldsFuncSeq(fold(text), func(r rune) bool { return !chars.IsLetter(r) }) {
		if len(word) >= shortest && len(word) <= longest && !listed[word] {
			listed[word] = true
			list.WriteString(word + " ")
		}
	}
	return list.String()
}

// language turns words into the terms that the index holds.
type language struct {
	analyzer analysis.Analyzer
	stop     analysis.TokenMap
	// termsOfWord gives lists that are shared.
	termsOfWord func(string) []string
}

func newLanguage() (*language, error) {
	layout, err := newMapping()
	if err != nil {
		return nil, err
	}
	l := &language{analyzer: layout.AnalyzerNamed(proseAnalyzer), stop: analysis.NewTokenMap()}
	l.termsOfWord = english.Memo(l.terms)
	return l, l.stop.LoadBytes(en.EnglishStopWords)
}

func (l *language) terms(text string) []string {
	var terms []string
	for _, token := range l.analyzer.Analyze([]byte(text)) {
		terms = append(terms, string(token.Term))
	}
	return terms
}

func (l *language) isStopWord(word string) bool {
	return l.stop[strings.ToLower(strings.Trim(word, `,.;?!()[]`))]
}

// contentWords gives the terms of text without those of its stop words.
func (l *language) contentWords(text string) []string {
	return l.terms(strings.Join(slices.DeleteFunc(strings.Fields(text), l.isStopWord), " "))
}
