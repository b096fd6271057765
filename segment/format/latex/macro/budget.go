package macro

import (
	"context"
	"fmt"
	"slices"

	"stemma/segment"
)

// Limits on one manuscript.
const (
	// MaxTokens and MaxBytes bound what its files and macros give in all.
	MaxTokens = 2_000_000
	MaxBytes  = 20 << 20
	// MaxMacroDepth bounds macros that call macros, and MaxFileDepth files that include files.
	MaxMacroDepth = 100
	MaxFileDepth  = 20
	// MaxNesting bounds braces and environments.
	MaxNesting = 200

	// maxSteps bounds the reading of tokens, which nested arguments repeat.
	maxSteps    = 15 * MaxTokens
	maxWarnings = 50
)

// Budget holds one reading to the limits, and gathers its warnings. Once it has failed, every stream is at its end.
type Budget struct {
	cancelled            func() error
	err                  error
	tokens, bytes, steps int
	warnings             []string
}

// NewBudget gives a budget that also fails when ctx is done.
func NewBudget(ctx context.Context) *Budget { return &Budget{cancelled: ctx.Err} }

// Err says why the reading stopped, or is nil.
func (b *Budget) Err() error { return b.err }

// Fail stops the reading. The first cause counts.
func (b *Budget) Fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Refuse stops the reading at a limit.
func (b *Budget) Refuse(format string, values ...any) {
	b.Fail(fmt.Errorf("%w: %s", segment.ErrTooLarge, fmt.Sprintf(format, values...)))
}

// Warn adds a warning, once.
func (b *Budget) Warn(format string, values ...any) {
	if len(b.warnings) > maxWarnings {
		return
	}
	warning := segment.Clean(fmt.Sprintf(format, values...))
	switch {
	case slices.Contains(b.warnings, warning):
	case len(b.warnings) == maxWarnings:
		b.warnings = append(b.warnings, fmt.Sprintf("There are more problems than these %d.", maxWarnings))
	default:
		b.warnings = append(b.warnings, warning)
	}
}

// Warnings gives the warnings in order.
func (b *Budget) Warnings() []string { return b.warnings }

// Spend counts a token that a file or a macro gave, or text that is written for one.
func (b *Budget) Spend(at Token, bytes int) {
	b.tokens++
	if b.bytes += bytes; b.tokens > MaxTokens || b.bytes > MaxBytes {
		b.Refuse("by %s, its files and macros come to more than %d words and signs, or %d MB", at.Where(), MaxTokens, MaxBytes>>20)
	}
}

func (b *Budget) step() bool {
	const between = 1 << 14
	if b.steps++; b.steps%between == 0 {
		b.Fail(b.cancelled())
		if b.steps > maxSteps {
			b.Refuse("its braces, brackets and environments are nested too deeply for its length, or are never closed")
		}
	}
	return b.err == nil
}
