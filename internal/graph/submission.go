package graph

// Submission follows one thing that was asked for on its way to being a source.
// It records the stage reached, so that a sweep can queue again what a crash left.
// It is private: a file's name and an error are for stewards, not for the log.
type Submission struct {
	Meta
	// Name is what the person typed, or the file's name.
	Name string `json:"name"`
	// Ref is the alias to fetch, with its version if one was named. An upload has none.
	Ref string `json:"ref,omitempty"`
	// Copy is the hash of the stored copy, once there is one, and From its address.
	Copy   string          `json:"copy,omitempty"`
	From   string          `json:"from,omitempty"`
	Sample bool            `json:"sample,omitempty"`
	State  SubmissionState `json:"state"`
	Stage  Stage           `json:"stage"`
	// Round counts the times that work on it began. The jobs of an earlier round do nothing.
	Round int `json:"round"`
	// Problem says in plain words why the submission failed, or why it is waiting.
	Problem string `json:"problem,omitempty"`
	// Warnings say what is missing from a source that was stored all the same.
	Warnings []string `json:"warnings,omitempty"`
	Source   Key      `json:"source,omitempty"`
	// Known says that Stemma already had this text, and that nothing changed.
	Known     bool `json:"known,omitempty"`
	By        Key  `json:"by,omitempty"`
	Submitted Time `json:"submitted"`
	Updated   Time `json:"updated"`
}

// SubmissionState says whether work on a submission goes on.
type SubmissionState string

// The states of a submission.
const (
	SubmissionPending SubmissionState = "pending"
	SubmissionDone    SubmissionState = "done"
	SubmissionFailed  SubmissionState = "failed"
)

// Stage is the step that a submission is at, or ended at.
type Stage string

// The stages, in order.
const (
	StageFetch  Stage = "fetch"
	StageDivide Stage = "divide"
	StageFacts  Stage = "facts"
)

// Listings of submissions, oldest first.
var (
	SubmissionsByTime  = listing[Submission](Index{Name: "submissions_by_time", Sort: "submitted"})
	SubmissionsByState = listing[Submission](Index{Name: "submissions_by_state", Equal: []string{"state"}, Sort: "submitted"})
)

func (*Submission) label() Label { return LabelSubmission }

// PendingAt reports whether the submission waits for this stage, or is in the middle of it.
func (s *Submission) PendingAt(stage Stage) bool {
	return s.State == SubmissionPending && s.Stage == stage
}
