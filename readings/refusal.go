package readings

import (
	"errors"
	"fmt"
)

// Why a request is refused.
var (
	ErrSignIn    = errors.New("not signed in")
	ErrForbidden = errors.New("not allowed")
	ErrInvalid   = errors.New("invalid input")
	// ErrStale says that the record changed after the caller read it.
	ErrStale = errors.New("edited in the meantime")
)

// Refusal is an error whose message is written for the person who asked.
type Refusal struct {
	Why     error
	Message string
	// Field names the input at fault, if one is.
	Field string
	// Revision is the record's present one, where Why is ErrStale.
	Revision string
}

func (r *Refusal) Error() string { return r.Message }
func (r *Refusal) Unwrap() error { return r.Why }

// Refuse makes a Refusal.
func Refuse(why error, format string, args ...any) error {
	return &Refusal{Why: why, Message: fmt.Sprintf(format, args...)}
}

// Invalid makes a Refusal of one input.
func Invalid(field, format string, args ...any) error {
	return &Refusal{Why: ErrInvalid, Field: field, Message: fmt.Sprintf(format, args...)}
}
