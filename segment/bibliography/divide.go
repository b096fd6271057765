package bibliography

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment/names"
)

const (
	// quotationMarks may open a title. TeX turns a typed " into a closing mark.
	quotationMarks = `“”"`
	// A phrase with this many words in lower case, or this many in all, is a title and not a journal's name.
	minLowerCaseWords = 2
	minTitleCaseWords = 5
)

// divide finds the byline and the title in an entry that is one string.
func divide(text string) (byline, title string) {
	if title, at, ok := quoted(text); ok && onlyNames(text[:at]) {
		return text[:at], title
	}
	if found := years(text); len(found) > 0 {
		byline = text[:found[0].at]
		if (onlyNames(byline) || isClosedList(byline)) && endOfByline(text) >= len(strings.TrimRight(byline, "(")) {
			year, rest, _ := strings.Cut(text[len(byline):], " ")
			if day, after, closed := strings.Cut(rest, "). "); closed && strings.HasSuffix(year, ",") && strings.HasSuffix(byline, "(") && len(day) <= len("September 28–30") {
				return byline, sentenceTitle(after)
			} else if strings.HasSuffix(year, ",") {
				return byline, commaTitle(rest)
			}
			return byline, sentenceTitle(rest)
		}
	}
	end := endOfByline(text)
	if onlyNames(text[:end]) || isClosedList(text[:end]) {
		if isAllCommas(text[:end], text[end:]) {
			return text[:end], commaTitle(text[end:])
		}
		return text[:end], sentenceTitle(text[end:])
	}
	if end = endOfPeople(text); end == 0 {
		return text, ""
	}
	return text[:end], commaTitle(text[end:])
}

// isAllCommas spots "Chen, L.: Title, J. Geophys. Res., 12, 345, 2020.", where the first full stop is the journal's.
func isAllCommas(byline, rest string) bool {
	first, _, _ := strings.Cut(rest, ", ")
	last := strings.TrimSuffix(rest[strings.LastIndex(rest, ",")+1:], ".")
	return strings.HasSuffix(byline, ": ") && !strings.Contains(first, ". ") && len(last) <= len(" 2020a") && len(years(last)) == 1
}

// quoted finds a title in quotation marks, and where it starts.
func quoted(text string) (title string, at int, ok bool) {
	at = strings.IndexAny(text, quotationMarks)
	if at < 0 {
		return "", 0, false
	}
	inside := strings.TrimLeft(text[at:], quotationMarks)
	end := strings.IndexAny(inside, `”"`)
	if end < 0 {
		return "", 0, false
	}
	return strings.Trim(inside[:end], " .,"), at, true
}

// endOfByline finds the first full stop or colon that can end a list of names.
func endOfByline(text string) int {
	initialsLast := putsInitialsLast(text)
	at := 0
	for word := range strings.SplitSeq(text, " ") {
		at = min(at+len(word)+1, len(text))
		next, _, _ := strings.Cut(text[at:], " ")
		switch {
		case strings.HasSuffix(word, ":"):
			return at
		case !strings.HasSuffix(word, "."), continuesByline(next):
		case initialsLast || !names.IsInitials(word):
			return at
		}
	}
	return len(text)
}

// putsInitialsLast spots "Chen, L. Title" and "Chen LM. Title", where the last initial's full stop also ends the byline.
func putsInitialsLast(text string) bool {
	first, rest, _ := strings.Cut(text, ", ")
	if family, initials, ok := strings.Cut(first, " "); ok && !names.IsInitials(family) {
		if initials, _, _ = strings.Cut(initials, ". "); initials == strings.ToUpper(initials) && strings.Count(first, ". ") == 0 {
			return true
		}
	}
	second, _, _ := strings.Cut(rest, ",")
	word, _, _ := strings.Cut(second, " ")
	oneName := !strings.Contains(first, " ") || unicode.IsLower(rune(first[0]))
	return !strings.Contains(first, ".") && (names.IsInitials(second) || (oneName && names.IsInitials(word)))
}

func continuesByline(word string) bool {
	return word == "and" || word == "&" || word == "et" || len(years(word)) > 0 ||
		(strings.Contains(word, ".") && names.IsInitials(strings.TrimRight(word, ",;:")))
}

// endOfPeople finds the comma after the last name in "A. One and B. Two, Title" or "One, A., Two, B., Title".
func endOfPeople(text string) int {
	pieces := strings.SplitAfter(text, ",")
	end := 0
	for i, piece := range pieces {
		beforeInitials := i+1 < len(pieces) && startsWithInitials(pieces[i+1])
		for _, name := range bylinePieces(piece) {
			if !names.IsCapitalised(name) || (!startsWithInitials(name) && !beforeInitials) {
				return end
			}
		}
		end += len(piece)
	}
	return end
}

func startsWithInitials(name string) bool {
	initial, _, dotted := strings.Cut(name, ".")
	return dotted && names.IsInitials(initial+".")
}

// sentenceTitle takes the first sentence, unless it is the start of a journal's short name, such as "Phys. Rev.".
func sentenceTitle(rest string) string {
	end := len(rest)
	for at := 1; at+1 < len(rest); at++ {
		if strings.ContainsRune(".?!", rune(rest[at])) && rest[at+1] == ' ' && endsTitle(rest[:at+1], rest[at+2:]) {
			end = at + 1
			break
		}
	}
	title := tidyTitle(rest[:end])
	if lowerCaseWords(title) == 0 && (strings.Count(title, " ") < 2 || strings.ContainsAny(title, "(;")) {
		return ""
	}
	return title
}

// endsTitle reports whether a title ends between before and after. Many go on after a question mark.
func endsTitle(before, after string) bool {
	if strings.HasSuffix(before, ".") {
		return !strings.HasSuffix(before, " vs.") && !strings.HasSuffix(before, "e.g.") && !strings.HasSuffix(before, "U.S.")
	}
	sentence, _, more := strings.Cut(after, ". ")
	return !more || !strings.Contains(sentence, " ") || strings.HasPrefix(after, "In ") || strings.ContainsFunc(sentence, unicode.IsDigit)
}

// commaTitle takes a title that only commas set apart. It must read as a phrase, or it could be a journal's name.
func commaTitle(rest string) string {
	pieces := strings.Split(strings.TrimSpace(rest), ", ")
	end := 1
	for end < len(pieces)-1 && continuesTitle(pieces[end]) {
		end++
	}
	title := strings.Join(pieces[:end], ", ")
	if end == len(pieces) || strings.Contains(title, ". ") || strings.ContainsAny(title, quotationMarks) {
		return ""
	}
	beforeVolume := pieces[end] == "" || isDigit(pieces[end][0])
	words, lower := strings.Count(title, " ")+1, lowerCaseWords(title)
	likely := (words >= minTitleCaseWords || (words > 2 && lower > 0)) && !beforeVolume && !strings.ContainsFunc(title, unicode.IsDigit)
	if (lower < minLowerCaseWords && !likely) || unicode.IsLower(rune(title[0])) {
		return ""
	}
	return tidyTitle(title)
}

func lowerCaseWords(s string) int {
	count := 0
	for word := range strings.FieldsSeq(s) {
		if len(word) > len("and") && word == strings.ToLower(word) && !strings.ContainsFunc(word, unicode.IsDigit) {
			count++
		}
	}
	return count
}

func continuesTitle(piece string) bool {
	word, _, _ := strings.Cut(piece, " ")
	return word != "" && 'a' <= word[0] && word[0] <= 'z' && !strings.ContainsAny(word, "./:") &&
		!slices.Contains([]string{"in", "to", "edited", "preprint", "submitted", "unpublished", "arXiv"}, word)
}
