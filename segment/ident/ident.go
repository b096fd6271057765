// Package ident reads the identifiers of works, however they are written.
package ident

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Arxiv is an arXiv identifier. Version is zero where none was named.
type Arxiv struct {
	ID      string
	Version int
}

// String gives the id with its version, if it has one.
func (a Arxiv) String() string {
	if a.Version == 0 {
		return a.ID
	}
	return a.ID + "v" + strconv.Itoa(a.Version)
}

// DOI gives the DOI that stands for all versions of the paper.
func (a Arxiv) DOI() string { return arxivDOIPrefix + a.ID }

// URL gives the paper's abstract page.
func (a Arxiv) URL() string { return "https://arxiv.org/abs/" + a.String() }

// Month gives the month in which the paper was first announced, which its id spells, as 2006-01.
func (a Arxiv) Month() string {
	digits := a.ID[strings.Index(a.ID, "/")+1:]
	if isOld := digits != a.ID; isOld && digits[0] == '9' {
		return "19" + digits[:2] + "-" + digits[2:4]
	}
	return "20" + digits[:2] + "-" + digits[2:4]
}

const (
	arxivDOIPrefix = "10.48550/arxiv."
	month          = `\d\d(?:0[1-9]|1[0-2])`
	// The subject class of an old id, as in math.GT/0309136, is no part of its identity.
	arxivPattern = `(?:(` + month + `\.\d{4,5})|([a-z]+(?:-[a-z]+)?)(?:\.[a-z-]{2,})?/(` + month + `\d{3}))(?:v([1-9]\d{0,2}))?`
	arxivHost    = `(?:(?:www\.|export\.|browse\.|ar5iv\.labs\.)?arxiv|(?:www\.)?ar5iv)\.org`
	doiHost      = `(?:https?://)?(?:dx\.|www\.)?doi\.org/`
)

var (
	wholeArxiv  = regexp.MustCompile(`(?i)^(?:(?:oai:)?arxiv(?:\.org)?\s*[:.]?\s*|10\.48550/arxiv\.)?` + arxivPattern + `(?:\s*\[[a-z.-]+\])?$`)
	linkedArxiv = regexp.MustCompile(`(?i)^(?:https?://)?` + arxivHost + `/(?:abs|pdf|html|format|src|e-print|ftp/arxiv/papers/\d{4})/(?:arxiv:)?` +
		arxivPattern + `(?:\.pdf)?(?:[/?#].*)?$`)
	wholeDOI = regexp.MustCompile(`(?i)^(?:(?:info:|urn:)?doi\s*[:/]?\s*)?(` + doiHost + `)?(10\.\d{4,9}(?:\.\d+)*(?:/|%2f)\S+)$`)
)

// ParseArxiv reads s as a whole, punctuation around it aside: an id, "arXiv:" and an id, an arXiv or ar5iv link, or an arXiv DOI.
func ParseArxiv(s string) (Arxiv, bool) {
	if doi, ok := ParseDOI(s); ok {
		s = doi
	}
	s = unescaped(plain(s))
	match := wholeArxiv.FindStringSubmatch(s)
	if match == nil {
		match = linkedArxiv.FindStringSubmatch(s)
	}
	if match == nil {
		return Arxiv{}, false
	}
	id := match[1]
	if id == "" {
		id = strings.ToLower(match[2]) + "/" + match[3]
	} else if digits := SerialDigits(id[:4]); digits != 0 && digits != len(id)-len("2407.") {
		return Arxiv{}, false
	}
	version, _ := strconv.Atoi(match[4]) // no version reads as zero
	return Arxiv{ID: id, Version: version}, true
}

// SerialDigits says how many digits follow the dot in the ids of a month, such as "2407".
// It is zero before such ids began, where only invented papers have one.
func SerialDigits(month string) int {
	switch {
	case month >= "1501":
		return 5
	case month >= "0704":
		return 4
	default:
		return 0
	}
}

// ParseDOI reads s as a whole, punctuation around it aside: a DOI, "doi:" and a DOI, or a doi.org link.
// The result is in lower case.
func ParseDOI(s string) (string, bool) {
	if s = plain(s); !strings.Contains(s, "/") {
		s = unescaped(s)
	}
	match := wholeDOI.FindStringSubmatch(s)
	if match == nil {
		return "", false
	}
	doi := match[2]
	if isLink := match[1] != ""; isLink {
		// A SICI's check character may be a number sign.
		if end := strings.IndexAny(doi, "?#"); end >= 0 && !strings.HasSuffix(doi[:end+1], ";2-#") {
			doi = doi[:end]
		}
		doi = strings.TrimRight(doi, "/")
	}
	doi = plain(unescaped(doi))
	if _, suffix, _ := strings.Cut(doi, "/"); suffix == "" || strings.ContainsFunc(doi, foreignToDOIs) {
		return "", false
	}
	return strings.ToLower(doi), true
}

// DOIURL gives the address that leads to a DOI's work.
func DOIURL(doi string) string {
	return (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + doi}).String()
}

func foreignToDOIs(r rune) bool {
	return r == ' ' || r == unicode.ReplacementChar || !unicode.IsPrint(r)
}

func unescaped(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}
