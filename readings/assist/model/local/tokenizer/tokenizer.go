// Package tokenizer turns text into the token ids that the local models read. It follows a model's
// tokenizer.json: WordPiece for BERT, and Unigram for DeBERTa-v3.
//
// The ids are those of Hugging Face's tokenizers library, with one difference. That library reads a
// literal "[SEP]", "[CLS]", "[MASK]", "[PAD]" or "[UNK]" as the control token, so that a paper about
// language models could end its own premise. Here it is spelled out like any other text. The file's
// settings for padding and truncation are not applied, since the caller decides where to cut.
package tokenizer

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"
)

// A Tokenizer encodes text for one model. It is safe for concurrent use.
type Tokenizer struct {
	// Start is the token that opens an input, and Separator the one that closes each of its texts.
	Start, Separator int32

	scheme scheme
}

// A scheme appends the tokens of a text, which is valid UTF-8, to ids.
type scheme interface {
	encode(ids []int32, text string) []int32
}

// Load reads a tokenizer.json. It refuses one that asks for a step that this package lacks.
func Load(path string) (*Tokenizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("load tokenizer: %w", err)
	}
	t, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("load tokenizer %s: %w", path, err)
	}
	return t, nil
}

func parse(data []byte) (*Tokenizer, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	var t Tokenizer
	var err error
	if t.Start, err = f.control("[CLS]"); err != nil {
		return nil, err
	}
	if t.Separator, err = f.control("[SEP]"); err != nil {
		return nil, err
	}
	switch f.Model.Type {
	case "WordPiece":
		t.scheme, err = newWordPiece(&f)
	case "Unigram":
		t.scheme, err = newUnigram(&f)
	default:
		err = fmt.Errorf("the model is %q, not WordPiece or Unigram", f.Model.Type)
	}
	if err != nil {
		return nil, err
	}
	return &t, nil
}

// Encode returns the tokens of the whole text, without Start and Separator, in time proportional to
// its length. Bytes that are not UTF-8 are read as U+FFFD.
func (t *Tokenizer) Encode(text string) []int32 {
	const bytesPerToken = 4
	ids := make([]int32, 0, len(text)/bytesPerToken)
	return t.scheme.encode(ids, strings.ToValidUTF8(text, string(utf8.RuneError)))
}
