package search

import (
	"regexp"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
	"golang.org/x/text/unicode/norm"
)

// maxQueryBytes holds any title or claim, and bounds the work of one search.
const maxQueryBytes = 2000

// A phrase is terms that must stand together. A single word is a phrase of one.
type phrase []string

// request is what someone typed, as terms.
type request struct {
	wanted, excluded []phrase
}

var (
	// queryPart matches a quoted phrase or a word, with its minus sign. A quote mark without a partner matches nothing.
	queryPart = regexp.MustCompile(`(-?)("[^"]*"|[^\s"]+)`)
	asTyped   = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "\u00a0", " ", ":", " ")
)

// parse never fails: whatever is not a phrase or an exclusion is a word.
func (l *language) parse(words string) request {
	var r request
	var stopWords []phrase
	for _, part := range queryPart.FindAllStringSubmatch(asTyped.Replace(clip(words)), -1) {
		switch terms := l.terms(part[2]); {
		case len(terms) == 0:
		case part[1] == "-":
			r.excluded = append(r.excluded, terms)
		case l.isStopWord(part[2]):
			stopWords = append(stopWords, terms)
		default:
			r.wanted = append(r.wanted, terms)
		}
	}
	if len(r.wanted) == 0 {
		r.wanted = stopWords
	}
	return r
}

func clip(words string) string {
	return norm.NFC.String(strings.ToValidUTF8(words[:min(len(words), maxQueryBytes)], " "))
}

func (r request) terms() []string { return slices.Concat(r.wanted...) }

func (p phrase) in(field string) query.Query {
	if len(p) == 1 {
		return is(field, p[0])
	}
	return bleve.NewPhraseQuery(p, field)
}

func eachIn(field string, phrases []phrase) []query.Query {
	queries := make([]query.Query, len(phrases))
	for i, p := range phrases {
		queries[i] = p.in(field)
	}
	return queries
}

func anyOf(field string, terms []string) query.Query {
	either := bleve.NewDisjunctionQuery()
	for _, term := range terms {
		either.AddQuery(is(field, term))
	}
	return either
}
