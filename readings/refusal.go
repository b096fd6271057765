package readings

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"stemma/graph"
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

// Revision names the state of what an edit replaces. An edit may send back the one that it
// started from, and is refused if that has changed. Writes to other fields do not disturb it.
func Revision(state ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(state, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// Unchanged refuses an edit that started from another revision. The message says what stands now.
func Unchanged(sent, present, format string, args ...any) error {
	if sent == "" || sent == present {
		return nil
	}
	return &Refusal{Why: ErrStale, Revision: present, Message: fmt.Sprintf(format, args...) + " Nothing was saved; send yours again if it should stand."}
}

// Undisputed holds a record still while it is argued over.
func Undisputed(open graph.Key, what string) error {
	if open == "" {
		return nil
	}
	return Refuse(ErrStale, "This %s is in dispute, and stays as it is until that ends. The dispute is at /disputes/%s.", what, open)
}
