package graph

// ModelJob follows one thing that a model was asked for: a source's claims, or a draft reading of an instance.
// Like a Submission it records how far the work has come, and is private.
type ModelJob struct {
	Meta
	Source Key `json:"source"`
	// Instance is set for a draft.
	Instance Key `json:"instance,omitempty"`
	// Text is the hash of the text that the model reads.
	Text  string          `json:"text"`
	State SubmissionState `json:"state"`
	// Round counts the times that work on it began. What an earlier round comes back with is not written.
	Round      int    `json:"round"`
	Background bool   `json:"background,omitempty"`
	Model      string `json:"model,omitempty"`
	// Part counts those of the Parts that are behind it, and Missed those for which no reply could be used.
	Part   int `json:"part"`
	Parts  int `json:"parts"`
	Missed int `json:"missed,omitempty"`
	// Truncated says that the text has more parts than a model is given.
	Truncated bool `json:"truncated,omitempty"`
	// Added and Reworded count claims that were written, and Dropped those whose quote did not bear them out.
	Added    int `json:"added,omitempty"`
	Reworded int `json:"reworded,omitempty"`
	Dropped  int `json:"dropped,omitempty"`
	// Evidence has, for each part of a draft, the indexes of the passages that bear on the instance. Reading is the draft.
	Evidence [][]int `json:"evidence,omitempty"`
	Reading  Key     `json:"reading,omitempty"`
	Problem  string  `json:"problem,omitempty"`
	// RetryAt is when a failure that may pass is tried again unasked, and Retries how often it was.
	RetryAt Time `json:"retry_at,omitempty"`
	Retries int  `json:"retries,omitempty"`
	Updated Time `json:"updated"`
}

// ModelJobKey gives a source one job for its claims, and an instance one for its draft.
func ModelJobKey(subject Key) Key { return KeyOf(LabelModelJob, string(subject)) }

// Listings of a model's jobs.
var (
	ModelJobsByState = listing[ModelJob](Index{Name: "model_jobs_by_state", Equal: []string{"state"}, Sort: "updated"})
	ModelJobsByRetry = listing[ModelJob](Index{Name: "model_jobs_by_retry", Equal: []string{"state"}, Sort: "retry_at"})
)
