package stance

import "stemma/readings/assist/drift"

const (
	// wordsSpeakToIt is the share of the statement's topics that a sentence needs to bear on it.
	wordsSpeakToIt = 0.5
	// wordsKeepToIt is the share of a sentence's topics that must be the statement's, for it to deny the statement.
	wordsKeepToIt = 0.7
)

// judgeByWords names a side only where a sentence has all of the statement's topics, and the rules find that it
// says the same, or the reverse.
func judgeByWords(statement string, all sentences) Judgement {
	topics := drift.Topics(statement)
	var near, agreeing, opposing sentences
	for _, s := range all {
		share := coverage(topics, s.text)
		if share < wordsSpeakToIt {
			continue
		}
		s.relevance = widestGap * share
		if near = append(near, s); share < 1 || !s.asserts() || s.isOthers() {
			continue
		}
		switch flags, restated := vetoes(s.text, statement); {
		case restated:
			agreeing = append(agreeing, s)
		// In a sentence that is mostly about other things, the "not" may belong to those.
		case len(flags) == 1 && isReversal(flags[0]) && coverage(drift.Topics(s.text), statement) >= wordsKeepToIt:
			opposing = append(opposing, s)
		}
	}
	j, chosen := Judgement{Stance: Silent, ByWords: true}, near.choose()
	switch {
	case len(agreeing) > 0 && len(opposing) > 0:
		j.Stance, j.Confidence, chosen = Mixed, uncalibrated, sentences{agreeing[0], opposing[0]}
	case len(agreeing) > 0:
		j.Stance, j.Confidence, chosen = Affirms, uncalibrated, agreeing.choose()
	case len(opposing) > 0:
		j.Stance, j.Confidence, chosen = Denies, uncalibrated, opposing.choose()
	case len(near) > 0:
		j.Stance = Unsure
	}
	j.Used, j.Premise = chosen.places(), chosen.joined()
	j.Vetoes, _ = vetoes(j.Premise, statement)
	return j
}
