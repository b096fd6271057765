package readings

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"stemma/segment"
)

// Limits on what is typed, in characters.
const (
	MaxLine = 2_000
	MaxNote = 20_000
)

// Input cleans what a person typed, and keeps the first fault that it finds.
type Input struct{ err error }

// Err returns the first fault.
func (in *Input) Err() error { return in.err }

// Fail records a fault of a field, unless there is one already.
func (in *Input) Fail(field, format string, args ...any) {
	if in.err == nil {
		in.err = Invalid(field, format, args...)
	}
}

// Note cleans text of several lines, which may be empty.
func (in *Input) Note(field, typed string) string {
	return in.within(field, clean(typed), MaxNote)
}

// Line cleans text into one line, which may be empty.
func (in *Input) Line(field, typed string) string {
	return in.within(field, strings.Join(strings.Fields(clean(typed)), " "), MaxLine)
}

// Required refuses empty text, and passes other text on.
func (in *Input) Required(field, text string) string {
	if text == "" {
		in.Fail(field, "Fill in the %s.", field)
	}
	return text
}

func (in *Input) within(field, text string, limit int) string {
	if length := utf8.RuneCountInString(text); length > limit {
		in.Fail(field, "The %s has %d characters, and the limit is %d.", field, length, limit)
	}
	return text
}

// OneOf refuses a value outside a closed set, and passes others on.
func OneOf[T ~string](in *Input, field string, value T, allowed []T) T {
	if !slices.Contains(allowed, value) {
		names := make([]string, len(allowed))
		for i, name := range allowed {
			names[i] = string(name)
		}
		in.Fail(field, "Choose the %s: %s.", field, strings.Join(names, ", "))
	}
	return value
}

// clean gives one spelling for what looks the same, whichever system it was typed or pasted on.
func clean(typed string) string {
	typed = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r' || r == '\v' || r == '\f':
			return '\n'
		case unicode.IsControl(r) || r == '\ufeff':
			return -1
		}
		return r
	}, strings.ReplaceAll(segment.WithoutReordering(typed), "\r\n", "\n"))
	return strings.TrimSpace(norm.NFC.String(typed))
}

// Grounds say why something is done.
type Grounds struct {
	Reason string `json:"reason,omitempty"`
}
