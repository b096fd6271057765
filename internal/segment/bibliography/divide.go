package bibliography

import (
	"strings"
	"unicode"

	"stemma/internal/segment/names"
)

// minCommaTitle is the fewest words in a title that only commas set apart, where it could be a journal's name.
const minCommaTitle = 4

// divide finds the byline and the title in an entry that is one string.
func divide(text string) (byline, title string) {
	if title, at, ok := quoted(text); ok && isByline(text[:at]) {
		return text[:at], title
	}
	end := endOfByline(text)
	byline, rest := text[:end], strings.TrimLeft(text[end:], " .:")
	if found := years(byline); len(found) > 0 && isByline(byline) {
		_, rest, _ = strings.Cut(text[found[0].at:], " ")
		byline = text[:len(text)-len(rest)]
		if strings.HasSuffix(byline, ", ") {
			return byline, commaTitle(rest)
		}
		return byline, sentenceTitle(rest)
	}
	if _, whole := authors(byline); whole {
		return byline, sentenceTitle(rest)
	}
	end = endOfPeople(text)
	return text[:end], commaTitle(text[end:])
}

// quoted finds a title in quotation marks, and where it starts.
func quoted(text string) (title string, at int, ok bool) {
	at = strings.IndexAny(text, `“"`)
	if at < 0 {
		return "", 0, false
	}
	inside := strings.TrimLeft(text[at:], `“"`)
	end := strings.IndexAny(inside, `”"`)
	if end < 0 {
		return "", 0, false
	}
	return strings.Trim(inside[:end], " .,"), at, true
}

// endOfByline finds the first full stop or colon that can end a list of names.
func endOfByline(text string) int {
	first, afterComma, _ := strings.Cut(text, ", ")
	nextWord, _, _ := strings.Cut(afterComma, " ")
	// In "Chen, L. Title" and "Chen L. Title" the last initial's full stop also ends the byline.
	initialsLast := !strings.Contains(first, ".") && names.IsInitials(strings.TrimRight(nextWord, ",;:")) && strings.Count(first, " ") == 0
	if words := strings.Fields(first); len(words) > 1 && !names.IsInitials(words[0]) {
		initialsLast = initialsLast || (words[len(words)-1] == strings.ToUpper(words[len(words)-1]))
	}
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

func continuesByline(word string) bool {
	return word == "and" || word == "&" || word == "et" || len(years(word)) > 0 ||
		(strings.Contains(word, ".") && names.IsInitials(strings.TrimRight(word, ",;:")))
}

// endOfPeople finds the comma after the last name in "A. One and B. Two, Title, Journal".
func endOfPeople(text string) int {
	end := 0
	for piece := range strings.SplitAfterSeq(text, ",") {
		for _, name := range bylinePieces(piece) {
			if initial, _, _ := strings.Cut(name, "."); !names.IsPerson(name) || !names.IsInitials(initial+".") {
				return end
			}
		}
		end += len(piece)
	}
	return end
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
	if !strings.Contains(title, " ") {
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

func commaTitle(rest string) string {
	title, _, more := strings.Cut(strings.TrimSpace(rest), ", ")
	lower := 0
	for word := range strings.FieldsSeq(title) {
		if len(word) > len("and") && word == strings.ToLower(word) && !strings.ContainsFunc(word, unicode.IsDigit) {
			lower++
		}
	}
	if !more || lower < 2 || strings.Count(title, " ")+1 < minCommaTitle || strings.Contains(title, ". ") || title == strings.ToLower(title) {
		return ""
	}
	return tidyTitle(title)
}
