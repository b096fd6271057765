package references

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stemma/graph"
	"stemma/segment"
	"stemma/segment/ident"
	"stemma/segment/tex"
)

// maxQuery is the most characters of a reference that go into a search.
const maxQuery = 400

// entry is a reference, ready to be compared.
type entry struct {
	segment.Reference
	// plain is the text without ids and links, whose digits could pass for a year or a page. A link may hold a secret, too.
	plain string
	words []string
}

func newEntry(reference segment.Reference) entry {
	e := entry{Reference: reference}
	if paper, ok := ident.ParseArxiv(cmp.Or(e.ArxivID, e.DOI)); ok && e.ArxivID == "" {
		e.ArxivID, e.DOI = paper.ID, ""
	}
	e.plain = strings.Join(slices.DeleteFunc(strings.Fields(e.Text), func(word string) bool {
		word = strings.ToLower(word)
		return strings.Contains(word, "://") || strings.HasPrefix(word, "www.") ||
			e.DOI != "" && strings.Contains(word, e.DOI) || e.ArxivID != "" && strings.Contains(word, strings.ToLower(e.ArxivID))
	}), " ")
	if lettersOf(e.Title) == "" {
		e.Title = ""
	}
	// An odd name in the byline keeps even a quoted title from being read.
	_, rest, _ := strings.Cut(e.plain, "“")
	if quoted, _, closed := strings.Cut(rest, "”"); closed && e.Title == "" && len(e.ids()) > 0 {
		e.Title = strings.TrimRight(quoted, ",.")
	}
	e.words = wordsOf(e.plain)
	return e
}

// ids gives the reference's ids as aliases. An article comes before its preprint.
func (e entry) ids() (ids []string) {
	if e.DOI != "" {
		ids = append(ids, graph.SchemeDOI+e.DOI)
	}
	if e.ArxivID != "" {
		ids = append(ids, graph.SchemeArxiv+e.ArxivID)
	}
	return ids
}

// names are what another entry for the same work would share with this one, even if the work is not found.
func (e entry) names() []string {
	names := e.ids()
	if e.Title != "" && len(e.Authors) > 0 {
		first := nameOf(e.Authors[0])
		names = append(names, fmt.Sprint(lettersOf(e.Title), first[max(len(first)-1, 0):], e.Year))
	} else if e.describesWork() {
		names = append(names, strings.Join(e.words, "")+e.URL)
	}
	return names
}

// describesWork tells a reference from a remark that stands among the references, which is the author's own prose and is not sent out.
func (e entry) describesWork() bool {
	const fewestWords, mostLowerCase = 4, 20
	if e.Title != "" {
		return len(e.Authors) > 0 || e.Year != 0 || e.URL != "" || len(e.ids()) > 0 || lettersOf(e.Title) != lettersOf(e.plain)
	}
	lower := 0
	for word := range strings.FieldsSeq(e.plain) {
		if word == strings.ToLower(word) && !hasDigit(word) {
			lower++
		}
	}
	return e.Year != 0 && len(e.words) >= fewestWords && lower <= mostLowerCase && !e.hasRemark()
}

// hasRemark reports whether the entry has words of running prose outside its title.
func (e entry) hasRemark() bool {
	return hasAny(wordsOf(strings.Replace(e.plain, e.Title, " ", 1)), remarkWords)
}

// query is the bibliographic string. Of an entry that is long or has a remark, only the fields go.
func (e entry) query() string {
	if e.Title == "" || len(e.plain) <= maxQuery && !e.hasRemark() && strings.Contains(lettersOf(e.plain), lettersOf(e.Title)) {
		return segment.Shorten(e.plain, maxQuery)
	}
	parts := append(slices.Clone(e.Authors[:min(len(e.Authors), leadingAuthors)]), tex.Readable(e.Title))
	if e.Year != 0 {
		parts = append(parts, strconv.Itoa(e.Year))
	}
	return segment.Shorten(strings.Join(parts, ", "), maxQuery)
}

// titles lists what may be the title: the one that was read, and the clauses of the text, in case that was misread.
func (e entry) titles() []string {
	const most = 40
	titles := slices.DeleteFunc(clausesOf(e.plain), func(clause string) bool { return len(wordsOf(clause)) < 3 })
	if titles = titles[max(0, len(titles)-most):]; e.Title != "" {
		titles = append(titles, tex.Readable(e.Title))
	}
	return titles
}

// searchTitle is the title, or else the first sentence that reads like one. It is mostly empty in a style that prints none.
func (e entry) searchTitle() string {
	const fewest = 4
	if e.Title != "" {
		return tex.Readable(e.Title)
	}
	for sentence := range strings.SplitSeq(tex.Readable(e.plain), ". ") {
		words := keywords(sentence)
		isByline := strings.Count(sentence, ",") > 1 || len(e.Authors) > 0 && strings.Contains(sentence, e.Authors[0])
		if len(slices.DeleteFunc(words, hasDigit)) >= fewest && !isByline {
			return strings.TrimSuffix(sentence, ".")
		}
	}
	return ""
}

// venueWords are those that are left for the journal, meeting or publisher.
func (e entry) venueWords(work segment.Facts) []string {
	taken := wordsOf(strings.Join(slices.Concat(e.Authors, work.Authors, []string{cmp.Or(e.Title, work.Title)}), " "))
	return slices.DeleteFunc(slices.Clone(e.words), func(word string) bool {
		return len(word) < 3 || hasDigit(word) || fillerWords[word] || slices.Contains(taken, word)
	})
}

// namesVenue reports whether the text has a journal's name, whole or with its words cut short.
func (e entry) namesVenue(venue string) bool {
	wanted := slices.DeleteFunc(wordsOf(venue), func(word string) bool { return slightWords[word] || hasDigit(word) })
	own := wordsOf(strings.Replace(e.plain, e.Title, " ", 1))
	own = slices.DeleteFunc(own, func(word string) bool { return slightWords[word] || hasDigit(word) })
	for at := 0; len(wanted) > 0 && at+len(wanted) <= len(own); at++ {
		run := own[at : at+len(wanted)]
		if len(strings.Join(run, "")) >= 3 && slices.EqualFunc(wanted, run, strings.HasPrefix) {
			return true
		}
	}
	return false
}

// hasNumber finds a volume or a page, which may carry a series' letter, as in "B716" or "e96".
func (e entry) hasNumber(number string) bool {
	bare := func(word string) string { return strings.TrimLeft(word, "abcdel0") }
	wanted := bare(lettersOf(number))
	return wanted != "" && slices.ContainsFunc(e.words, func(word string) bool { return bare(word) == wanted })
}
