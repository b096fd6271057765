package question

import "strings"

// longestTopic is low, since the word lists know only so many verbs, and more words are likely to be a sentence.
const longestTopic = 4

// IsTopic reports whether typed words only name a subject, as in a search: "multi-agent debate". No source can affirm or deny that.
func IsTopic(text string) bool {
	typed := split(strings.TrimRight(text, "?!. "))
	if len(typed) <= 1 {
		return true
	}
	isPunctuated := strings.TrimRight(text, "?!.") != text
	// Of two words, the second is a noun far more often than a verb: "LLM judges".
	isSentence := len(typed) > 2 && (typed.hasFiniteVerb() || typed.isInverted(false) || typed.find("than") >= 0)
	return !isPunctuated && !isSentence && len(typed) <= longestTopic
}
