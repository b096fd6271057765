package search

import (
	"regexp"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxQueryBytes holds any title or claim, and with maxTerms bounds the work of one search.
	maxQueryBytes = 2000
	// maxTerms is how many of a query's terms count towards a score.
	maxTerms = 48
)

// A phrase is terms that must stand together. A single word is a phrase of one, or of its parts.
type phrase []string

// request is what someone typed, as terms.
type request struct {
	// A partial match may lack some of the words, but none of what was quoted.
	words, quoted, excluded []phrase
	// runs are the stretches of wanted terms between stop words.
	runs []phrase
	// typed is every term that was not excluded, stop words too.
	typed phrase
	// meant is the query as the models read it: as it was typed, without the exclusions and the quote marks.
	meant string
	// spelled are the words that were neither quoted nor excluded, and are no stop words, as they were typed.
	spelled []string
}

var (
	// queryPart matches a quoted phrase or a word, with its minus sign. A quote mark without a partner matches nothing.
	queryPart = regexp.MustCompile(`(-?)("[^"]*"|[^\s"]+)`)
	operators = regexp.MustCompile(`(^|["\s])["-]+|"`)
	asTyped   = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "\u00a0", " ", ":", " ", ";", " ", "—", " ", "−", "-")
)

// parse never fails: whatever is not a phrase or an exclusion is a word.
func (l *language) parse(words string) request {
	r := request{runs: []phrase{nil}}
	var stopWords []phrase
	for _, part := range queryPart.FindAllStringSubmatch(asTyped.Replace(clip(words)), -1) {
		terms := l.terms(part[2])
		if part[1] != "-" {
			r.meant = strings.TrimSpace(r.meant + " " + strings.Trim(part[2], `"`))
		}
		switch {
		case len(terms) == 0:
			continue
		case part[1] == "-":
			r.excluded = append(r.excluded, terms)
			continue
		case l.isStopWord(part[2]):
			stopWords, r.runs, r.typed = append(stopWords, terms), append(r.runs, nil), append(r.typed, terms...)
			continue
		case strings.HasPrefix(part[2], `"`):
			r.quoted = append(r.quoted, terms)
		default:
			r.words, r.spelled = append(r.words, terms), append(r.spelled, typedWord.FindAllString(part[2], -1)...)
		}
		last := len(r.runs) - 1
		r.runs[last], r.typed = append(r.runs[last], terms...), append(r.typed, terms...)
	}
	if len(r.wanted()) == 0 {
		r.words, r.runs = stopWords, []phrase{r.typed}
	}
	return r
}

// parseProse takes a quote mark or a minus sign for punctuation.
func (l *language) parseProse(prose string) request {
	r := l.parse(operators.ReplaceAllString(asTyped.Replace(clip(prose)), " "))
	r.meant = clip(prose)
	return r
}

func clip(words string) string {
	return norm.NFC.String(strings.ToValidUTF8(words[:min(len(words), maxQueryBytes)], " "))
}

func (r request) wanted() []phrase { return slices.Concat(r.quoted, r.words) }

// isSentence tells words that describe what is sought from a few keywords, each of which is meant.
func (r request) isSentence() bool {
	hasStopWords := len(r.runs) > 1
	return len(r.words) > 3 || len(r.words) == 3 && hasStopWords
}

// termsOf lists the first maxTerms distinct terms.
func termsOf(phrases []phrase) (terms []string) {
	for _, term := range slices.Concat(phrases...) {
		if len(terms) < maxTerms && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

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

// atLeast matches what holds so many of the terms.
func atLeast(count int, field string, terms []string) query.Query {
	some := bleve.NewDisjunctionQuery()
	some.SetMin(float64(count))
	for _, term := range terms {
		some.AddQuery(is(field, term))
	}
	return some
}
