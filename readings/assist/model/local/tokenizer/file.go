package tokenizer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// file is the part of tokenizer.json that decides a text's tokens.
type file struct {
	Controls     []controlToken `json:"added_tokens"`
	Normalizer   step           `json:"normalizer"`
	PreTokenizer step           `json:"pre_tokenizer"`
	Model        struct {
		Type string `json:"type"`
		// Vocabulary is an object of ids for WordPiece, and a list of scored pieces for Unigram.
		Vocabulary   json.RawMessage `json:"vocab"`
		Continuation string          `json:"continuing_subword_prefix"`
		LongestWord  int             `json:"max_input_chars_per_word"`
		ByteFallback bool            `json:"byte_fallback"`
	} `json:"model"`
}

type controlToken struct {
	ID   int32  `json:"id"`
	Text string `json:"content"`
}

// A step prepares text for the model, or is a sequence of steps that do.
type step struct {
	Type          string `json:"type"`
	Normalizers   []step `json:"normalizers"`
	PreTokenizers []step `json:"pretokenizers"`
	Lowercase     bool   `json:"lowercase"`
	CharacterMap  []byte `json:"precompiled_charsmap"`
}

// flatten returns the steps in order, with sequences opened.
func (s step) flatten() []step {
	if s.Type != "Sequence" {
		return []step{s}
	}
	var steps []step
	for _, inner := range slices.Concat(s.Normalizers, s.PreTokenizers) {
		steps = append(steps, inner.flatten()...)
	}
	return steps
}

// steps returns the file's steps, provided that they are of the types wanted.
func (f *file) steps(want ...string) ([]step, error) {
	steps := slices.Concat(f.Normalizer.flatten(), f.PreTokenizer.flatten())
	types := make([]string, len(steps))
	for i, s := range steps {
		types[i] = s.Type
	}
	if !slices.Equal(types, want) {
		return nil, fmt.Errorf("%s needs the steps %s, but the file has %s", f.Model.Type, strings.Join(want, ", "), strings.Join(types, ", "))
	}
	return steps, nil
}

// control returns the id of a control token.
func (f *file) control(text string) (int32, error) {
	for _, token := range f.Controls {
		if token.Text == text {
			return token.ID, nil
		}
	}
	return 0, fmt.Errorf("there is no %s token", text)
}

// withoutControls drops the control tokens from a vocabulary, so that no text can spell one.
func (f *file) withoutControls(pieces []piece) []piece {
	return slices.DeleteFunc(pieces, func(p piece) bool {
		return slices.ContainsFunc(f.Controls, func(token controlToken) bool { return token.ID == p.id })
	})
}
