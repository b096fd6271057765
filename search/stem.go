package search

import (
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"

	"stemma/segment/english"
)

// stemFilter is bleve's English stemmer, with a memory. It is Snowball's, as english.Stem is, but stored indexes hold the terms of this version.
type stemFilter struct{}

const stemFilterName = "stemma_stem"

var stem = english.Memo(func(word string) []byte {
	return en.NewEnglishStemmerFilter().Filter(analysis.TokenStream{{Term: []byte(word)}})[0].Term
})

// Filter must come last, since its terms are shared.
func (stemFilter) Filter(tokens analysis.TokenStream) analysis.TokenStream {
	for _, token := range tokens {
		token.Term = stem(string(token.Term))
	}
	return tokens
}
