package question_test

import (
	"testing"

	"stemma/readings/assist/stance/question"
)

func TestKeywordsAreATopicAndShortSentencesAreNot(t *testing.T) {
	for typed, want := range map[string]bool{
		"debate": true, "Debate?": true, "multi-agent debate": true, "vitamin D and depression": true, "effects of caffeine": true, "LLM judges": true,
		"smoking causes cancer": false, "Smoking kills.": false, "debate beats voting": false, "debate better than voting": false,
		"does debate help": false, "is coffee healthy": false, "statins reduce mortality": false, "exercise improves sleep": false,
	} {
		if got := question.IsTopic(typed); got != want {
			t.Errorf("IsTopic(%q) = %t", typed, got)
		}
	}
}
