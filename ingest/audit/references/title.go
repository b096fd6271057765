package references

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stemma/segment"
	"stemma/segment/english"
	"stemma/segment/tex"
)

// titleFit says how a reference's title stands to a work's. A better fit is greater.
type titleFit int

const (
	titleOther titleFit = iota
	// titleRelated shares many words, as a misquoted title does, or the next paper of the same people.
	titleRelated
	// titleUnknown is for a reference or a work that has none.
	titleUnknown
	// titleClose has one word more or less.
	titleClose
	// titlePart lacks or adds a subtitle, or stands in the entry where no title was read.
	titlePart
	titleSame
)

const (
	relatedShare = 0.5
	// distinctiveWords is the length from which two works seldom share a title.
	distinctiveWords = 5
)

var (
	stamp       = regexp.MustCompile(`(?i)^[\[(]?(?:retracted|withdrawn)(?: article)?\s*[:\])]\s*|\s*[\[(](?:retracted|withdrawn)[\])]\.?$`)
	clauseBreak = regexp.MustCompile(`[:.,;?!()\[\]"“”—]| [-–]+ |--`)
)

func clausesOf(s string) []string { return clauseBreak.Split(tex.Readable(s), -1) }

// keywords are the words that tell one title from another.
func keywords(title string) []string {
	return slices.DeleteFunc(wordsOf(title), func(word string) bool {
		return slightWords[word] || len([]rune(word)) == 1 && !hasDigit(word)
	})
}

// searchWords are the first few keywords that any search engine spells as they are spelt here.
func searchWords(title string) []string {
	const most = 8
	words := slices.DeleteFunc(keywords(title), func(word string) bool {
		return len(word) < 4 || hasDigit(word) || !strings.Contains(strings.ToLower(title), word)
	})
	return words[:min(len(words), most)]
}

// compareTitle also gives the share of their keywords that the titles have in common.
func compareTitle(e entry, work segment.Facts) (titleFit, float64) {
	own, title := stamp.ReplaceAllString(e.Title, ""), stamp.ReplaceAllString(work.Title, "")
	ownLetters, letters := lettersOf(own), lettersOf(title)
	switch {
	case letters == "":
		return titleUnknown, 0
	case ownLetters == letters:
		return titleSame, 1
	case hasClauses(own, letters), hasClauses(e.plain, letters) && !e.namesOwnTitleApart(letters), hasClauses(title, ownLetters) && !isNotice(title, e):
		return titlePart, 1
	case own == "" && len(wordsOf(title)) >= distinctiveWords && strings.Contains(strings.Join(e.words, ""), letters):
		return titlePart, 1
	case own == "":
		// The words that read most like a title count only if they are plainly this one, reworded.
		own = e.searchTitle()
		added, dropped := len(lacking(own, title)), len(lacking(title, e.plain))
		if kept := len(keywords(own)) - added; added >= 2 && dropped >= 2 && kept >= 3 && len(lacking(own, title+" "+work.Venue)) >= 2 {
			return titleRelated, relatedShare
		}
		return titleUnknown, 0
	}
	added, dropped := lacking(own, title), lacking(title, own)
	differing := slices.Concat(added, dropped)
	share := 1 - float64(len(differing))/float64(max(len(keywords(own))+len(keywords(title)), 1))
	switch {
	case len(differing) == 0:
		return titleSame, 1
	case isNotice(title, e) && share >= relatedShare:
		return titleRelated, share
	case len(differing) == 1 && len(keywords(title)) > 3 && !decisiveWords[differing[0]] && !hasDigit(differing[0]):
		return titleClose, share
	case share >= relatedShare:
		return titleRelated, share
	case !e.hasTrueTitle(work):
		return titleUnknown, 0
	}
	return titleOther, share
}

// namesOwnTitleApart reports whether another title stands before these letters, which are then those of a book that holds the work.
func (e entry) namesOwnTitleApart(letters string) bool {
	before, _, _ := strings.Cut(strings.Join(e.words, ""), letters)
	return len(keywords(e.Title)) >= 3 && strings.Contains(before, lettersOf(e.Title)) && strings.HasSuffix(before, "in")
}

// hasTrueTitle is false where a journal's name or a link's words were read as the title, and for a translated title.
func (e entry) hasTrueTitle(work segment.Facts) bool {
	fewest := 2
	if len(e.Authors) == 0 {
		fewest = 4
	}
	asVenue := entry{plain: e.Title}
	isVenue := asVenue.namesVenue(work.Venue) && len(keywords(e.Title)) <= len(keywords(work.Venue))+1 ||
		strings.Contains(lettersOf(work.Venue), lettersOf(e.Title))
	translated := strings.HasPrefix(e.Title, "[") || strings.Contains(e.plain, "["+e.Title) || isLatin(e.Title) != isLatin(work.Title)
	return len(keywords(e.Title)) >= fewest && !isVenue && !translated
}

func isLatin(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
}

// isNotice reports whether a title opens as that of a notice about a work does, in a word that the reference lacks.
func isNotice(title string, e entry) bool {
	words := wordsOf(title)
	return slices.ContainsFunc(words[:min(len(words), 3)], func(word string) bool { return noticeWords[word] && !slices.Contains(e.words, word) })
}

// hasClauses reports whether some whole clauses of a text, one after the other, spell these letters.
func hasClauses(text, letters string) bool {
	if letters == "" || !strings.Contains(lettersOf(text), letters) {
		return false
	}
	clauses := clausesOf(text)
	for i := range clauses {
		clauses[i] = lettersOf(clauses[i])
	}
	for start := range clauses {
		rest, fits := letters, true
		for i := start; fits && i < len(clauses); i++ {
			if rest, fits = strings.CutPrefix(rest, clauses[i]); rest == "" {
				return true
			}
		}
	}
	return false
}

// lacking lists the keywords of a title that another has in no form. Words may be joined or parted, as in "pre-training".
func lacking(title, other string) []string {
	own, forms, joined := wordsOf(title), wordsOf(other), map[string]bool{}
	for i := 1; i < len(own); i++ {
		if slices.Contains(forms, own[i-1]+own[i]) {
			joined[own[i-1]], joined[own[i]] = true, true
		}
	}
	for i := 1; i < len(forms); i++ {
		joined[forms[i-1]+forms[i]] = true
	}
	return slices.DeleteFunc(keywords(title), func(word string) bool {
		return joined[word] || slices.ContainsFunc(forms, func(form string) bool {
			return speltAlike(word, form) || speltAlike(english.Stem(word), english.Stem(form))
		})
	})
}
