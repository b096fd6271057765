package reflist

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/ident"
)

// ref is an arXiv id, a DOI or a link: one of its fields is set.
type ref struct {
	paper     ident.Arxiv
	doi, link string
}

func (r ref) String() string { return r.paper.String() + r.doi + r.link }

// longestRef is what servers commonly allow a link.
const longestRef = 4000

func parseRef(word string) (ref, bool) {
	if len(word) > longestRef || !strings.ContainsAny(word, "./%") || strings.ContainsRune(word, utf8.RuneError) {
		return ref{}, false
	}
	if paper, ok := ident.ParseArxiv(word); ok {
		return ref{paper: paper}, true
	}
	// With a damaged id in it, an arXiv link or DOI would fetch another paper or none.
	if arxivAddress.MatchString(word) {
		return ref{}, false
	}
	if doi, ok := ident.ParseDOI(word); ok {
		return ref{doi: doi}, true
	}
	scheme, rest, _ := strings.Cut(strings.TrimPrefix(ident.Unwrap(word), "url:"), "://")
	if link := strings.ToLower(scheme) + "://" + rest; segment.IsWebAddress(link) {
		return ref{link: link}, true
	}
	return ref{}, false
}

const spreadsheetAdvice = "a spreadsheet does this to numbers, so format the column as text and enter the id again"

var (
	arxivAddress = regexp.MustCompile(`(?i)^\W*(?:(?:https?://)?[a-z0-9.]*ar[x5]iv\.org/(?:abs|pdf|html)/|(?:doi:|\S*doi\.org/)?10\.48550/arxiv\.)`)
	decimal      = regexp.MustCompile(`^(\d?\d(?:0[1-9]|1[0-2]))([.,])(\d{1,16})$`)
	// regrouped is a number with its thousands set apart, or with an exponent.
	regrouped = regexp.MustCompile(`^\d[.,'’]\d{3}[.,]\d{3,5}$|^\d[.,]\d+[eE]\+?\d+$`)
	idLike    = regexp.MustCompile(`(?i)^(?:arxiv:|doi:|file:|www\.|10\.\d{4}|[a-z.-]+/\d{5}|\w{3,5}\.\w*\d{3}|\d{4}\.\w)|://`)
)

// isNearRef reports a word that was surely meant as an id or a link.
func isNearRef(word string) bool {
	word = ident.Unwrap(word)
	return strings.ContainsAny(word, ".,:/") &&
		(decimal.MatchString(word) || regrouped.MatchString(word) || idLike.MatchString(word) || arxivAddress.MatchString(word))
}

// whyNoRef says what is wrong with something that parseRef refused.
func whyNoRef(word string) string {
	word = ident.Unwrap(word)
	lower := strings.ToLower(word)
	switch number := decimal.FindStringSubmatch(strings.TrimPrefix(lower, "arxiv:")); {
	case strings.ContainsRune(word, utf8.RuneError):
		return "it holds " + notUTF8
	case number != nil:
		return whyMangled(number[1], number[2], number[3]) + "; " + spreadsheetAdvice
	case regrouped.MatchString(word):
		return "it is written as a number, not as an arXiv id; " + spreadsheetAdvice
	case arxivAddress.MatchString(word):
		return "the arXiv id in it is damaged; one looks like 2407.04622 or hep-th/9711200"
	case strings.HasPrefix(lower, "file:") || strings.HasPrefix(word, "/") || strings.HasPrefix(word, "~/") || strings.Contains(word, `:\`):
		return "it names a file, and a list cannot; add the file itself"
	case strings.HasPrefix(lower, "www."):
		return "a link has to start with https:// or http://"
	default:
		return "it is not an arXiv id, a DOI or an http(s) link"
	}
}

const notUTF8 = "letters that are not UTF-8; save the file as UTF-8"

// whyMangled offers the likely id but never takes it: 2407.0462 may be 2407.04620, or 2407.04622 rounded.
func whyMangled(month, mark, serial string) string {
	month = strings.Repeat("0", 4-len(month)) + month
	fault := "it has the wrong number of digits for an arXiv id"
	if mark == "," {
		fault = "it has a comma where an arXiv id has a dot"
	}
	digits := ident.SerialDigits(month)
	if digits == 0 || len(strings.TrimRight(serial, "0")) > digits {
		return fault
	}
	return fmt.Sprintf("%s, and may have been %s.%s", fault, month, (serial + "0000")[:digits])
}
