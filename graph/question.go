package graph

// KeptQuestion is the part of a claim that says it was kept from a question, so that new sources are checked against it.
type KeptQuestion struct {
	// Question is as it was asked.
	Question string `json:"question,omitempty"`
	// Collections, if there are any, hold the only sources that are checked.
	Collections []Key `json:"collections,omitempty"`
	// Kept is when the question was asked. The sources that come later are new to it.
	Kept Time `json:"kept,omitempty"`
}

// IsKept reports whether new sources are checked against the claim.
func (q KeptQuestion) IsKept() bool { return q.Kept != "" }

// Answer is the part of an instance that says a program suggested it as its source's answer to a kept question.
type Answer struct {
	// Judged is what JudgedOn gave for the wording and the text that were judged.
	Judged  string `json:"judged,omitempty"`
	ByWords bool   `json:"by_words,omitempty"`
	// New says that its source came, or changed sides, after the question was kept.
	New bool `json:"new,omitempty"`
	// Lapsed says that the program dismissed it, and no person. It may be suggested again.
	Lapsed bool `json:"lapsed,omitempty"`
}

// IsAnswer reports whether a program suggested the instance for a kept question.
func (a Answer) IsAnswer() bool { return a.Judged != "" }

// Disagrees reports a stance that goes against a claim, wholly or in part.
func (s Stance) Disagrees() bool { return s == Denies || s == Qualifies }

// JudgedOn names a wording and a text without holding their words.
func JudgedOn(wording, text string) string { return string(KeyOf(LabelQuestionCheck, wording, text)) }

// AnswerKey keys an answer by its claim, source and normalised quote, so that judging again meets what people decided.
func AnswerKey(claim Key, source *Source, quote string) Key {
	return source.FreeKey(KeyOf(LabelInstance, "answer", string(claim), string(source.Key), Letters(quote)))
}

// QuestionCheck notes that a source was set beside the kept questions. Archives hold it, since the models are slow.
type QuestionCheck struct {
	Meta
	Source Key    `json:"source"`
	Text   string `json:"text"`
	// Arrived is when its text came, or when it last joined a kept question's collection.
	Arrived Time `json:"arrived"`
	// Questions counts those that it was new to. One that was asked before it came may be kept later.
	Questions int  `json:"questions"`
	ByWords   bool `json:"by_words,omitempty"`
}

// QuestionCheckKey gives the key of a source's one check.
func QuestionCheckKey(source Key) Key { return KeyOf(LabelQuestionCheck, string(source)) }

// Events of a kept question.
const (
	// EventQuestionKept has the question as its value.
	EventQuestionKept EventKind = "question_kept"
	// EventAnswerArrived tells of a new source, and EventAnswerJudged of one that was judged again. Their value is the stance.
	EventAnswerArrived EventKind = "answer_arrived"
	EventAnswerJudged  EventKind = "answer_judged"
	// EventAnswerLapsed says that the program has taken a suggestion back.
	EventAnswerLapsed EventKind = "answer_lapsed"
)

// The reasons of the tasks that a new source raises for a kept question.
const (
	ReasonNewSourceDisagrees TaskReason = "new_source_disagrees"
	ReasonNewSourceAgrees    TaskReason = "new_source_agrees"
)

var (
	// KeptClaims lists the claims that were kept from questions, oldest first.
	KeptClaims = listing[Claim](Index{Name: "claims_by_kept", Sort: "kept"})
	// AnswersBySource lists the instances that were suggested in a source for kept questions.
	AnswersBySource = listing[Instance](Index{Name: "answers_by_source", Equal: []string{"source"}, Sort: "judged"})
)
