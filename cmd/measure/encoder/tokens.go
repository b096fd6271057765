package encoder

import (
	"context"
	"fmt"
	"slices"
)

// compareTokens counts the texts whose ids are the reference's, and shows the first few that are not.
func (b *bench) compareTokens(context.Context) error {
	const shown = 5
	for _, set := range []struct {
		name  string
		texts []string
	}{
		{"corpus sentences", b.sentences},
		{"characters of Unicode", everyCharacter()},
		{"mixtures of odd Unicode", oddMixtures(20_000)},
	} {
		for _, m := range b.subjects {
			want, err := b.reference.ask(request{Library: "tokenizers", Model: m.folder, Texts: set.texts})
			if err != nil {
				return err
			}
			differing := 0
			for i, text := range set.texts {
				if got := m.tokenizer.Encode(text); !slices.Equal(got, want.IDs[i]) {
					if differing++; differing <= shown {
						fmt.Printf("  %+q: %v, and the reference has %v\n", text, got, want.IDs[i])
					}
				}
			}
			fmt.Printf("%s: equal ids for %d of %d %s\n", m.name, len(set.texts)-differing, len(set.texts), set.name)
		}
	}
	return nil
}
