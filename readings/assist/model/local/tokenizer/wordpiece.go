package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// wordPiece is uncased BERT's scheme: each word is covered from the left by the longest pieces.
type wordPiece struct {
	pieces       *trie
	continuation int32 // the node below which the pieces for the inside of a word are
	unknown      int32
	longestWord  int // in characters
}

func newWordPiece(f *file) (*wordPiece, error) {
	steps, err := f.steps("BertNormalizer", "BertPreTokenizer")
	if err != nil {
		return nil, err
	}
	if !steps[0].Lowercase {
		return nil, errors.New("the WordPiece vocabulary is cased, and only uncased ones are supported")
	}
	unknown, err := f.control("[UNK]")
	if err != nil {
		return nil, err
	}
	var vocabulary map[string]int32
	if err := json.Unmarshal(f.Model.Vocabulary, &vocabulary); err != nil {
		return nil, fmt.Errorf("read the vocabulary: %w", err)
	}
	pieces := make([]piece, 0, len(vocabulary))
	for text, id := range vocabulary {
		pieces = append(pieces, piece{text, id})
	}
	w := &wordPiece{pieces: newTrie(f.withoutControls(pieces)), unknown: unknown, longestWord: f.Model.LongestWord}
	for _, label := range []byte(f.Model.Continuation) {
		if w.continuation = w.pieces.child(w.continuation, label); w.continuation == none {
			return nil, fmt.Errorf("no piece of the vocabulary begins with %q", f.Model.Continuation)
		}
	}
	return w, nil
}

func (w *wordPiece) encode(ids []int32, text string) []int32 {
	word := make([]byte, 0, 64)
	for _, r := range norm.NFD.String(text) {
		switch classOf(r) {
		case ignored:
		case letter:
			word = utf8.AppendRune(word, unicode.ToLower(r))
		case space:
			ids, word = w.encodeWord(ids, word), word[:0]
		case single:
			ids = w.encodeWord(ids, word)
			ids, word = w.encodeWord(ids, utf8.AppendRune(word[:0], r)), word[:0]
		}
	}
	return w.encodeWord(ids, word)
}

// encodeWord appends a word's pieces, or one unknown token if they cannot cover all of it.
func (w *wordPiece) encodeWord(ids []int32, word []byte) []int32 {
	if len(word) > w.longestWord && utf8.RuneCount(word) > w.longestWord {
		return append(ids, w.unknown)
	}
	before := len(ids)
	for from := root; len(word) > 0; from = w.continuation {
		id, size := w.pieces.longest(from, word)
		if size == 0 {
			return append(ids[:before], w.unknown)
		}
		ids, word = append(ids, id), word[size:]
	}
	return ids
}
