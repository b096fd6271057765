// Package ident reads the identifiers of works, however they are written.
package ident

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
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
	wholeArxiv = regexp.MustCompile(`(?i)^(?:arxiv\s*[:\s]\s*|(?:doi:?\s*|` + doiHost + `)?10\.48550/arxiv\.)?` +
		arxivPattern + `(?:\s*\[[a-z.-]+\])?$`)
	linkedArxiv = regexp.MustCompile(`(?i)^(?:https?://)?` + arxivHost + `/(?:abs|pdf|html|format|src)/` +
		arxivPattern + `(?:\.pdf)?(?:[/?#].*)?$`)
	wholeDOI = regexp.MustCompile(`(?i)^(?:(?:info:|urn:)?doi\s*[:/]?\s*)?(` + doiHost + `)?(10\.\d{4,9}(?:\.\d+)*(?:/|%2f)\S+)$`)
)

// ParseArxiv reads s as a whole: an id, "arXiv:" and an id, an arXiv or ar5iv link, or an arXiv DOI.
func ParseArxiv(s string) (Arxiv, bool) {
	s = strings.TrimSpace(s)
	if unescaped, err := url.PathUnescape(s); err == nil {
		s = unescaped
	}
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
	}
	version, _ := strconv.Atoi(match[4]) // no version reads as zero
	return Arxiv{ID: id, Version: version}, true
}

// ParseDOI reads s as a whole: a DOI, "doi:" and a DOI, or a doi.org link. The result is in lower case.
func ParseDOI(s string) (string, bool) {
	match := wholeDOI.FindStringSubmatch(strings.TrimSpace(s))
	if match == nil {
		return "", false
	}
	doi := match[2]
	if isLink := match[1] != ""; isLink {
		if end := strings.IndexAny(doi, "?#"); end >= 0 {
			doi = doi[:end]
		}
	}
	if unescaped, err := url.PathUnescape(doi); err == nil {
		doi = unescaped
	}
	return strings.ToLower(doi), true
}
