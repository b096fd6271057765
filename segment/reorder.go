package segment

import "strings"

// WithoutReordering drops Unicode's embeddings, overrides and isolates, whose effect
// reaches past the text that holds them. Right-to-left scripts need none of them.
func WithoutReordering(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' {
			return -1
		}
		return r
	}, text)
}
