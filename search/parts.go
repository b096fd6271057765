package search

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/registry"
)

// partsFilter makes one of GPT4 and GPT-4, of max_tokens and "max tokens", and of TNFα, TNF-alpha and TeX's \alpha.
type partsFilter struct{}

const partsFilterName = "stemma_parts"

func init() { //nolint:gochecknoinits // bleve finds filters only in its registry
	for name, filter := range map[string]analysis.TokenFilter{partsFilterName: partsFilter{}, stemFilterName: stemFilter{}} {
		if err := registry.RegisterTokenFilter(name, func(map[string]any, *registry.Cache) (analysis.TokenFilter, error) { return filter, nil }); err != nil {
			panic(err)
		}
	}
}

// Filter takes tokens in lower case.
func (partsFilter) Filter(tokens analysis.TokenStream) analysis.TokenStream {
	out := make(analysis.TokenStream, 0, len(tokens))
	for _, token := range tokens {
		if !bytes.ContainsFunc(token.Term, func(r rune) bool { return r < 'a' || r > 'z' }) {
			out = append(out, token)
			continue
		}
		for _, part := range parts(string(token.Term)) {
			out = append(out, &analysis.Token{Term: []byte(spelledOut(part)), Start: token.Start, End: token.End, Type: token.Type})
		}
	}
	for i, token := range out {
		token.Position = i + 1
	}
	return out
}

type script int

const (
	punctuation script = iota
	digits
	greek
	letters
)

// scriptOf tells what a character is part of, given the one before it.
func scriptOf(r rune, before script) script {
	switch {
	case unicode.IsDigit(r), before == digits && (r == '.' || r == ','):
		return digits
	case unicode.Is(unicode.Greek, r), r == 'µ':
		return greek
	case unicode.IsLetter(r), before == letters && (r == '\'' || unicode.IsMark(r)):
		return letters
	default:
		return punctuation
	}
}

func parts(word string) (found []string) {
	start, current := 0, punctuation
	for i, r := range word + " " {
		if next := scriptOf(r, current); next != current {
			if current != punctuation {
				found = append(found, word[start:i])
			}
			start, current = i, next
		}
	}
	return found
}

// greekNames follows Unicode's order, which has two sigmas.
var greekNames = strings.Fields(`alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
	sigma sigma tau upsilon phi chi psi omega`)

func spelledOut(part string) string {
	switch r, size := utf8.DecodeRuneInString(part); {
	case part == "µ":
		return "mu"
	case size == len(part) && 'α' <= r && r <= 'ω':
		return greekNames[r-'α']
	default:
		return part
	}
}
