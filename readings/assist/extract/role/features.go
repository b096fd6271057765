package role

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment/english"
)

// feature is a row of the model. Any change to this file calls for training it again.
type feature uint32

// hashed is FNV-1a, written out because the standard one would allocate for each word.
func hashed(parts ...string) feature {
	sum := uint32(2166136261)
	for _, part := range parts {
		for i := range len(part) {
			sum = (sum ^ uint32(part[i])) * 16777619
		}
		sum = (sum ^ ' ') * 16777619
	}
	return feature((sum ^ sum>>15) % rows)
}

// level names a small number, and gives every greater one the name of the limit.
func level(n, limit int) string {
	const names = "abcdefghijklmnop"
	return names[min(n, limit):][:1]
}

func after(r Role) feature { return hashed("after", level(int(r), int(roles))) }

// maxTokens bounds what a run-on sentence can weigh.
const maxTokens = 100

// tokens gives a sentence's words in lower case, "0" for each number, and the signs that tell of its role.
func tokens(sentence string) []string {
	all := make([]string, 0, 32)
	sentence, from := strings.ToLower(sentence), 0
	for run := range english.Runs(sentence) {
		all, from = appendSigns(all, sentence[from:run.Offset]), run.Offset+len(run.Text)
		if !unicode.IsDigit(rune(run.Text[0])) {
			all = append(all, run.Text)
		} else if len(all) == 0 || all[len(all)-1] != "0" {
			all = append(all, "0")
		}
	}
	all = appendSigns(all, sentence[from:])
	return all[:min(len(all), maxTokens)]
}

func appendSigns(to []string, between string) []string {
	for i, r := range between {
		if strings.ContainsRune("%<=(?:,;", r) {
			to = append(to, between[i:i+1])
		}
	}
	return to
}

func prefix(word string) string { return english.Prefix(word, 5) }

// shape keeps a short word, which is mostly grammar, and only the ending of a long one.
func shape(word string) string {
	if len(word) <= 4 {
		return word
	}
	return word[len(word)-2:]
}

func wordFeatures(words []string) []feature {
	found := append(make([]feature, 0, 4*len(words)+8), hashed("length", level(len(words)/6, 9)))
	for i, word := range words {
		found = append(found, hashed("word", word), hashed("stem", prefix(word)))
		if i > 0 {
			found = append(found, hashed("pair", prefix(words[i-1]), prefix(word)), hashed("shapes", shape(words[i-1]), shape(word)))
		}
		if i < 3 {
			found = append(found, hashed(words[:i+1]...))
		}
		if i < 6 {
			found = append(found, hashed("early", prefix(word)))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// features are those of a sentence: first the ones that come from its words, and then those of its context.
type features struct {
	all   []feature
	words int
}

func featuresOf(sentences []string) []features {
	words := make([][]string, len(sentences))
	for i, sentence := range sentences {
		words[i] = tokens(sentence)
	}
	all, seen, spoken := make([]features, len(words)), map[string]bool{}, 0
	for i, own := range words {
		found := wordFeatures(own)
		all[i].words = len(found)
		n, speaks := len(words), speaksOfItself(own)
		first, last, since := level(i, 7), level(n-1-i, 7), level(spoken, 3)
		found = append(found, hashed("bias"), hashed("first", first), hashed("last", last), hashed("place", first, last),
			hashed("tenth", level(10*i/n, 9)), hashed("third", level(3*i/n, 2), level(n/3, 5)),
			hashed("spoken", since, level(speaks, 1)), hashed("spoken last", since, last), hashed("known", level(known(own, seen), 5)))
		if i > 0 {
			found = appendOpening(found, "before", words[i-1])
		}
		if i+1 < n {
			found = appendOpening(found, "next", words[i+1])
		}
		all[i].all, spoken = found, spoken+speaks
	}
	return all
}

func appendOpening(to []feature, name string, words []string) []feature {
	for _, word := range words[:min(len(words), 5)] {
		to = append(to, hashed(name, prefix(word)))
	}
	return to
}

// speaksOfItself is 1 for a sentence in which the authors name themselves or their work.
func speaksOfItself(words []string) int {
	for i, word := range words {
		if word == "we" || word == "our" || i > 0 && words[i-1] == "this" && slices.Contains([]string{"paper", "study", "work", "article"}, word) {
			return 1
		}
	}
	return 0
}

// known gives, in fifths, how many of a sentence's long words came earlier, and adds them to those seen.
func known(words []string, seen map[string]bool) int {
	old, long := 0, 1
	for _, word := range words {
		if len(word) > 4 {
			if long++; seen[prefix(word)] {
				old++
			}
			seen[prefix(word)] = true
		}
	}
	return 6 * old / long
}
