// Package sameclaim tells whether two wordings are one claim, or opposites: by their words, or by asking a model.
package sameclaim

import (
	"context"
	"errors"

	"stemma/readings/assist/model"
)

// ErrUnusable marks a model's failure that asking again would not mend. Matching then goes on without the answer.
var ErrUnusable = errors.New("the model's reply cannot be used")

// Embedder places texts so that those of like meaning lie close.
// Matching asks it in the background, and asks again later after an error.
type Embedder interface {
	// Name names the model. Vectors are compared only with others of the same name.
	Name() string
	model.Embedder
}

// Judge tells how two claims stand to each other. What it says is only ever a suggestion.
// Matching asks it in the background, and asks again later after an error.
type Judge interface {
	// Name names the model, and is shown as the origin of its suggestions.
	Name() string
	Judge(ctx context.Context, claim, other string) (Judgement, error)
}

// Judgement is how two claims stand to each other, and why.
type Judgement struct {
	Verdict Verdict
	// Reason is one plain sentence.
	Reason string
}

// Verdict says whether two wordings are one claim.
type Verdict string

// The verdicts. Any other value counts as Different.
const (
	Same      Verdict = "same"
	Opposite  Verdict = "opposite"
	Different Verdict = "different"
)

// Models are what matching may ask. Either may be nil.
type Models struct {
	Embedder Embedder
	Judge    Judge
}
