package glossary

import (
	"regexp"
	"slices"
	"strings"

	"stemma/segment/english"
)

var (
	wordOrMaths = regexp.MustCompile(`\\\(.*?\\\)|[\pL\pN]+(?:[-/][\pL\pN]+)*`)
	lastArticle = regexp.MustCompile(`\b([Aa])n? $`)
	// modifier is the end of "LLM-based", which reads well after a long form too.
	modifier = regexp.MustCompile(`^-(?:\p{Ll}+ed|like|specific|driven|dependent|positive|negative|free)$`)
)

// Explain words a sentence for someone who has not read the work: at its first use, an abbreviation gets its long form
// and a coined name says what it is. Maths between \( and \) stays as it is.
func (g *Glossary) Explain(sentence string) string {
	var written string
	var explained []string
	done := 0
	for _, at := range wordOrMaths.FindAllStringIndex(sentence, -1) {
		if at[0] < done {
			continue
		}
		word, after := sentence[at[0]:at[1]], sentence[at[1]:]
		if name := g.coinedAt(sentence[at[0]:]); name != "" && len(name) >= len(word) && !slices.Contains(explained, name) && !isPossessive(after) {
			end, what := at[0]+len(name), g.inFull(g.Coined[name])
			named := sentence[at[0]:end] + " (" + what + ")"
			if long := g.Abbreviations[name]; long != "" && isTerse(what) {
				named = long + " (" + name + ")"
			} else if long != "" && len(strings.Fields(long)) <= shortName {
				named = long + " (" + name + ", " + what + ")"
			}
			if after = sentence[end:]; !saysWhat.MatchString(after) && !strings.HasSuffix(sentence[:at[0]], "(") && !strings.Contains(sentence, g.Coined[name]) {
				written, done, explained = written+sentence[done:at[0]]+named, end, append(explained, name)
			}
			continue
		}
		short, long, rest := g.longForm(word)
		if long == "" || slices.Contains(explained, strings.TrimSuffix(short, "s")) || isSpelledIn(sentence, short, long) {
			continue
		}
		written = lastArticle.ReplaceAllString(written+sentence[done:at[0]], "${1}"+Article(long)[1:]+" ")
		written, done, explained = written+long+" ("+short+")"+rest, at[1], append(explained, strings.TrimSuffix(short, "s"))
	}
	return written + sentence[done:]
}

// saysWhat matches what follows a name that is being explained already, or that takes no brackets.
var saysWhat = regexp.MustCompile(`^(?:-|,? \(|, an? )`)

// shortName is the most words of a long form that stands beside a description.
const shortName = 3

func isPossessive(after string) bool {
	return strings.HasPrefix(after, "’") || strings.HasPrefix(after, "'")
}

// coinedAt gives the longest coined name with which some words start.
func (g *Glossary) coinedAt(words string) (longest string) {
	for name := range g.Coined {
		if rest, starts := cutName(words, name); starts && len(name) > len(longest) && !startsWord.MatchString(rest) {
			longest = name
		}
	}
	return longest
}

// cutName allows for the capital that a name in lower case has at the start of a sentence.
func cutName(words, name string) (rest string, starts bool) {
	if name == strings.ToLower(name) && len(words) >= len(name) && strings.EqualFold(words[:len(name)], name) {
		return words[len(name):], true
	}
	return strings.CutPrefix(words, name)
}

// NamesIn lists the words of a sentence that are written as names and abbreviations are, with a capital after their start.
func NamesIn(sentence string) (names []string) {
	for _, word := range wordOrMaths.FindAllString(sentence, -1) {
		for part := range strings.SplitSeq(word, "-") {
			if !strings.HasPrefix(word, `\`) && english.IsShortForm(part) && !slices.Contains(names, part) {
				names = append(names, part)
			}
		}
	}
	return names
}

var startsWord = regexp.MustCompile(`^[\pL\pN]`)

// longForm divides a word into an abbreviation and the rest, and gives the long form in the same number.
func (g *Glossary) longForm(word string) (short, long, rest string) {
	short = word
	if at := strings.LastIndex(word, "-"); at > 0 && g.Abbreviations[word] == "" && modifier.MatchString(word[at:]) {
		short, rest = word[:at], word[at:]
	}
	if long = g.Abbreviations[short]; long == "" {
		if long = g.Abbreviations[strings.TrimSuffix(short, "s")]; long != "" && !strings.HasSuffix(long, "s") {
			long += "s"
		}
	}
	return short, long, rest
}

// inFull puts long forms in the place of a description's abbreviations, since it stands in brackets itself.
func (g *Glossary) inFull(description string) string {
	_, phrase, _ := strings.Cut(description, " ")
	phrase = wordOrMaths.ReplaceAllStringFunc(phrase, func(word string) string {
		if _, long, rest := g.longForm(word); long != "" {
			return long + rest
		}
		return word
	})
	return Article(phrase) + " " + phrase
}

func isSpelledIn(sentence, short, long string) bool {
	return strings.Contains(sentence, "("+strings.TrimSuffix(short, "s")) || strings.Contains(strings.ToLower(sentence), strings.ToLower(strings.TrimSuffix(long, "s")))
}
