package operations

import (
	"fmt"

	"stemma/search"
)

// Meaning says what part meaning had in a search.
type Meaning struct {
	Use         search.MeaningUse `json:"use" enum:"used,not_asked,unavailable" doc:"not_asked is for words_only, an id, or only quoted phrases and stop words. unavailable says that the local models are not there."`
	WithVectors int               `json:"with_vectors" doc:"How many of the library's texts can be found by meaning yet."`
	Texts       int               `json:"texts" doc:"How many sources have a text."`
}

// InWords says how the search went, in a sentence.
func (m Meaning) InWords() string {
	switch {
	case m.Use == search.MeaningUnavailable:
		return "Searched by words alone, since the local models are not available."
	case m.Use != search.MeaningUsed:
		return "Searched by words alone."
	case m.WithVectors < m.Texts:
		return fmt.Sprintf("Searched by words, and by meaning in the %d of %d texts that the local models have read so far.", m.WithVectors, m.Texts)
	}
	return "Searched by words and meaning."
}
