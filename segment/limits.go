package segment

import "errors"

// Limits on one document. Parsing costs about 2 kB a tag, so size alone does not bound memory.
const (
	MaxBytes = 50 << 20
	MaxTags  = 1_000_000
)

// Why a document is refused. Errors wrap one of these, and add the cause in words for the user.
var (
	ErrTooLarge    = errors.New("the document is too large")
	ErrUnsupported = errors.New("the document is of a kind that Stemma does not read")
	ErrNoText      = errors.New("the document has no text")
)

// Refused reports whether err is the document's own fault, so that trying again cannot help.
func Refused(err error) bool {
	return errors.Is(err, ErrTooLarge) || errors.Is(err, ErrUnsupported) || errors.Is(err, ErrNoText)
}
