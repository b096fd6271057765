package questions

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/assist/drift"
	"stemma/readings/assist/stance"
	"stemma/readings/assist/stance/question"
	"stemma/segment"
)

// Limits of a question. Its length is in code points.
const (
	LongestQuestion = 500
	DefaultRows     = 10
	MostRows        = 50
)

// Question is what a user asks.
type Question struct {
	// Text is a question of any form, or a statement.
	Text string
	// Statement is the user's own wording of what "yes" affirms, if they gave one.
	Statement string
	// Among, unless it is nil, are the only sources to ask.
	Among []graph.Key
	// Limit is the most rows, or passages for an open question. It is DefaultRows if it is unset.
	Limit int
}

// Understand gives the table of a question before any source is read, or refuses the question. It costs nothing.
func Understand(q Question) (Table, error) {
	text, err := tidy("question", q.Text)
	if err != nil {
		return Table{}, err
	}
	statement, err := tidy("statement", q.Statement)
	switch {
	case err != nil:
		return Table{}, err
	case text == "" && statement == "":
		return Table{}, readings.Invalid("question", "Type a question, such as “Does exercise improve sleep?”")
	case q.Limit < 0 || q.Limit > MostRows:
		return Table{}, readings.Invalid("limit", "Ask for 1 to %d rows.", MostRows)
	}
	t := Table{Question: cmp.Or(text, statement), Statement: question.Parse(cmp.Or(statement, text)).Statement, Rows: []Row{}, Split: SplitOf(nil)}
	if statement == "" && question.IsTopic(text) {
		t.Statement = ""
	}
	if t.Open = t.Statement == ""; t.Open && statement != "" {
		return Table{}, readings.Invalid("statement", "The statement must be something that a source can affirm or deny, such as “Exercise improves sleep.”")
	}
	return t, nil
}

// tidy gives typed words as one clean line, if they can be asked.
func tidy(field, typed string) (string, error) {
	if utf8.RuneCountInString(strings.TrimSpace(typed)) > LongestQuestion {
		return "", readings.Invalid(field, "The %s is longer than the limit of %d characters. Ask one thing at a time.", field, LongestQuestion)
	}
	line := segment.Clean(strings.ToValidUTF8(typed, " "))
	switch {
	case line == "":
		return "", nil
	case stance.IsForeign(line):
		return "", readings.Invalid(field, "The %s does not seem to be in English, the only language that is judged. Search finds words in any language.", field)
	case len(drift.Topics(line)) == 0:
		return "", readings.Invalid(field, "The %s names nothing to look for. Say what it is about, as in “Does exercise improve sleep?”", field)
	}
	return line, nil
}
