package questions

import (
	"cmp"
	"fmt"
	"strings"

	"stemma/readings/assist/stance"
)

var answerWords = map[stance.Stance]string{stance.Affirms: "Yes", stance.Denies: "No", stance.Mixed: "Mixed"}

// AnswerWord gives a stance as a reader would answer: Yes, No, Mixed or Cannot tell.
func AnswerWord(s stance.Stance) string { return cmp.Or(answerWords[s], "Cannot tell") }

// InWords gives "3 yes, 1 no", and leaves out the answers that no source gives.
func (c Counts) InWords() string {
	var parts []string
	for _, tally := range []struct {
		stance stance.Stance
		n      int
	}{{stance.Affirms, c.Affirms}, {stance.Mixed, c.Mixed}, {stance.Denies, c.Denies}, {stance.Unsure, c.Unsure}} {
		if tally.n > 0 {
			parts = append(parts, fmt.Sprint(tally.n, " ", strings.ToLower(AnswerWord(tally.stance))))
		}
	}
	return strings.Join(parts, ", ")
}

// IsEmpty reports that nothing in the library bears on the question.
func (t Table) IsEmpty() bool { return len(t.Rows)+len(t.Passages)+len(t.Claims) == 0 }
