package bibliography

import (
	"cmp"
	"strings"

	"stemma/segment"
	"stemma/segment/ident"
)

// identifiers finds the first arXiv id, DOI and address in an entry. An arXiv DOI counts as the id.
func identifiers(text string, links []string) (arxivID, doi, address string) {
	take := func(word string) {
		if segment.IsWebAddress(word) {
			address = cmp.Or(address, word)
		}
		if arxivID == "" && strings.Contains(strings.ToLower(word), "arxiv") {
			paper, _ := ident.ParseArxiv(word)
			arxivID = paper.ID
		}
		if doi == "" {
			doi = doiIn(word)
		}
	}
	for _, link := range links {
		take(link)
	}
	lower := strings.ToLower(text)
	namesArxiv := strings.Contains(lower, "arxiv") || strings.Contains(text, "CoRR")
	for word := range strings.FieldsSeq(text) {
		if !strings.ContainsAny(word, "/:") && (!namesArxiv || !strings.ContainsAny(word, "0123456789")) {
			continue
		}
		word = unwrapped(word)
		take(word)
		if arxivID == "" {
			arxivID = bareArxivID(word, namesArxiv)
		}
	}
	return arxivID, doi, address
}

// unwrapped takes a sentence's punctuation from around an identifier. A DOI may end in a bracket of its own.
func unwrapped(word string) string {
	word = strings.TrimRight(strings.TrimLeft(word, "([<"), ".,;]>")
	if strings.Count(word, ")") > strings.Count(word, "(") {
		word = strings.TrimRight(word, ").,")
	}
	return word
}

// bareArxivID reads "abs/2303.12712" and "hep-th/9711200". A new id could be a page or a
// report's number, so it counts only in an entry that names arXiv.
func bareArxivID(word string, namesArxiv bool) string {
	word, _, _ = strings.Cut(word, "[")
	word = word[strings.LastIndexByte(word, ':')+1:]
	word, isAbs := strings.CutPrefix(word, "abs/")
	const shortest = len("0704.0001")
	if len(word) < shortest || !isDigit(word[len(word)-1]) || strings.HasPrefix(word, "/") {
		return ""
	}
	if !namesArxiv && !isAbs && !strings.Contains(word, "/") {
		return ""
	}
	paper, _ := ident.ParseArxiv(word)
	return paper.ID
}

func doiIn(word string) string {
	at := strings.Index(word, "10.")
	if at < 0 || (at > 0 && !strings.Contains(strings.ToLower(word[:at]), "doi")) {
		return ""
	}
	doi := word[at:]
	if strings.HasPrefix(word, "http") {
		doi = "doi.org/" + doi
	}
	doi, _ = ident.ParseDOI(strings.ReplaceAll(doi, `\_`, "_"))
	if _, isArxiv := ident.ParseArxiv(doi); strings.HasPrefix(doi, "10.48550/") && isArxiv {
		return ""
	}
	return doi
}
