package questions

import (
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
)

const (
	limiter    = `(?:only|especially|particularly|even|except|mainly|primarily|but not) (?:when|if|in|on|for|among|at|under|with|after)`
	connective = `when|unless|provided that|as long as|depending on`
	group      = `(?:in|among) (?:patients|participants|people|adults|children|women|men|mice|rats|settings|tasks|cases) (?:with|without|where|who|aged)`
	setting    = `(?:on|in|for|under) (?:[\pL-]+ ){1,3}(?:tasks|settings|conditions)\b`
	toNextStop = `\b(?:[^,;:.()—]|[.,]\d|\([^()]*\))*`
)

var (
	// condition matches a phrase that limits a finding.
	condition = regexp.MustCompile(`(?i)\b(?:(?:(?:not )?` + limiter + `|` + connective + `|` + group + `)` + toNextStop + `|` + setting + `)`)
	// noCondition matches what only looks like one.
	noCondition = regexp.MustCompile(`(?i)^(?:not |when (?:compar|and |we ))`)
)

// conditionsIn gives the words in which a sentence limits its finding further than the query does, or nothing.
func conditionsIn(q query, sentence string) string {
	const fewestWords, mostWords = 3, 18
	for _, phrase := range condition.FindAllString(sentence, -1) {
		words := len(strings.Fields(phrase))
		isNew := slices.ContainsFunc(drift.Topics(phrase), func(topic string) bool { return !slices.Contains(q.topics, topic) })
		if isNew && words >= fewestWords && words <= mostWords && !noCondition.MatchString(phrase) {
			return strings.TrimSpace(phrase)
		}
	}
	return ""
}
