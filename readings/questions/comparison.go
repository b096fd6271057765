package questions

import (
	"regexp"
	"slices"

	"stemma/readings/assist/drift"
)

// pivot stands before what something is compared with.
var pivot = regexp.MustCompile(`(?i)\b(?:than|(?:out|under)perform(?:s|ed|ing)?|surpass(?:es|ed|ing)?|beats?|(?:superior|inferior|relative) to|compared (?:to|with))\b`)

// comparesOtherwise reports whether a statement sets one thing against another, and a sentence has that other only on
// the near side of its own comparison. The model takes "tea with milk beats coffee" to say that tea beats milk.
func comparesOtherwise(statement, sentence string) bool {
	asked, said := pivot.FindStringIndex(statement), pivot.FindStringIndex(sentence)
	if asked == nil || said == nil {
		return false
	}
	first := drift.Topics(statement[:asked[0]])
	other := slices.DeleteFunc(drift.Topics(statement[asked[1]:]), func(topic string) bool { return slices.Contains(first, topic) })
	return hasAny(sentence[:said[0]], other) && !hasAny(sentence[said[1]:], other)
}

func hasAny(text string, topics []string) bool {
	return slices.ContainsFunc(drift.Topics(text), func(topic string) bool { return slices.Contains(topics, topic) })
}
