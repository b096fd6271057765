package general

import (
	"regexp"
	"strings"

	"stemma/segment/english"
)

var (
	mathNumber = regexp.MustCompile(`\\\(([+−-]?[\d.,]*)\s*\\?(%?)\\\)`)
	formula    = regexp.MustCompile(`\\\(.*?\\\)`)
	brackets   = regexp.MustCompile(`\s*(?:\([^()]*\)|\[[^\[\]]*\])`)
	insertion  = regexp.MustCompile(`\s*—[^—]*—\s*|, (?:such as|including|e\.g\.,?|i\.e\.,?) [^,]*,`)
)

// withoutAsides drops what stands in brackets or between dashes. A formula leaves a backslash.
func withoutAsides(sentence string) string {
	sentence = formula.ReplaceAllString(mathNumber.ReplaceAllString(sentence, "$1$2"), `\`)
	for brackets.MatchString(sentence) {
		sentence = brackets.ReplaceAllString(sentence, "")
	}
	return strings.TrimRight(strings.Join(strings.Fields(insertion.ReplaceAllString(sentence, " ")), " "), ".")
}

const telling = `(?:find|finds|found|show(?:s|ed|n)?|demonstrate[sd]?|observed?|reveal(?:s|ed)?|conclude[sd]?|confirm(?:s|ed)?|indicate[sd]?|suggest(?:s|ed)?|see|note|notice|report|prove[sd]?)`

var (
	// voice is the paper speaking of itself. What stands before it is a setting, or what others hold.
	voice = regexp.MustCompile(`(?i)^.*?\b(?:we|results?|findings?|experiments?|analys[ie]s|evaluations?|stud(?:y|ies)|data|trial|table|figure|regression|this|these)\b[^;:]{0,80}? ` + telling + `(?: us)? that[,:]? `)
	// unasserted is a frame under which the rest is denied or only supposed.
	unasserted = regexp.MustCompile(`(?i)\b(?:not|no|never|cannot|n't)\b.{0,25}\b(?:` + telling + `|evidence|mean|imply) that\b|\b(?:whether|hypothesi[sz]e|assum\w+|narrative|belief) `)
	joint      = regexp.MustCompile(`(?:[;:] |\s?— ?|,? (?:whereas|but|and that) |, (?:while|whilst|yet|although|though|and) |,? (?:suggesting|indicating|showing|demonstrating|confirming|implying|revealing) that )`)
	conceding  = regexp.MustCompile(`(?i)^(?:while|although|though|whereas|despite|contrary to|unlike|since|because) [^,]*, `)
	setting    = regexp.MustCompile(`(?i)^(?:\w+ly|however|moreover|furthermore|further|thus|therefore|hence|overall|first|second|third|indeed|instead|also|here|nevertheless|` +
		`(?:across|in|on|for|under|when|at|among|as|through|over|with|from|by|compared|based|after|beyond) (?:[^,]|,\d)*), `)
	// tail goes on to explain, praise or qualify a proposition that is already whole.
	tail = regexp.MustCompile(`,? (?:even (?:when|in|if|with|though)|especially|particularly|regardless of|due to|because) .*|, (?:\w+ing|which|with|where|as|such as|e\.g\.|i\.e\.|thereby|likely|often|at|see) .*`)
)

// clausesOf divides a sentence into what it asserts, each without its setting.
func clausesOf(sentence string) (clauses []string) {
	frame := voice.FindString(sentence)
	if unasserted.MatchString(conceding.ReplaceAllString(frame, "")) {
		return nil
	}
	for i, clause := range atJoints(sentence[len(frame):]) {
		for before := ""; before != clause; {
			before, clause = clause, setting.ReplaceAllString(conceding.ReplaceAllString(clause, ""), "")
		}
		// "X helps, but reduces speed" has no subject of its own after the joint.
		if clause = tail.ReplaceAllString(clause, ""); i == 0 || verbAt(strings.Fields(clause)) > 0 {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

// atJoints cuts only where a verb has come, so that a list's "and" parts nothing.
func atJoints(sentence string) (parts []string) {
	start := 0
	for _, at := range joint.FindAllStringIndex(sentence, -1) {
		part, isLabel := sentence[start:at[0]], sentence[at[0]] == ':'
		endsList := strings.HasSuffix(sentence[:at[1]], "and ") && strings.Contains(part, ",") && verbAt(strings.Fields(sentence[at[1]:])) < 0
		if hasVerb := verbAt(strings.Fields(part)) >= 0; hasVerb && !endsList {
			parts, start = append(parts, part), at[1]
		} else if isLabel {
			start = at[1]
		}
	}
	return append(parts, sentence[start:])
}

var verbs = func() map[string]bool {
	set := english.Set("common", "helping-verb")
	for _, word := range append(english.List("common", "modal"), "cannot") {
		set[word] = true
	}
	for _, word := range english.List("question", "verb") {
		root := strings.TrimSuffix(word, "e")
		set[word], set[word+"s"], set[root+"es"], set[root+"ed"] = true, true, true, true
	}
	return set
}()

// verbAt gives the place of the first word that is surely a verb, or -1.
func verbAt(words []string) int {
	for i, word := range words {
		if word = strings.ToLower(word); verbs[word] || effectVerbs[word] != 0 {
			return i
		}
	}
	return -1
}
