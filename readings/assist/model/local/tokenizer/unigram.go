package tokenizer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// wordStart stands for the space before a word.
	wordStart = "▁"
	// unknownPenalty is how far an unknown character scores below the rarest piece.
	unknownPenalty = 10
)

// unigram is DeBERTa-v3's scheme: each word is covered by the pieces that are likeliest together.
type unigram struct {
	characters   *characterMap
	pieces       *trie
	scores       []float64 // log probabilities, by id
	unknown      int32
	unknownScore float64
}

func newUnigram(f *file) (*unigram, error) {
	steps, err := f.steps("Strip", "Precompiled", "Replace", "Metaspace")
	if err != nil {
		return nil, err
	}
	if f.Model.ByteFallback {
		return nil, errors.New("byte fallback is not supported")
	}
	var u unigram
	if u.characters, err = newCharacterMap(steps[1].CharacterMap); err != nil {
		return nil, err
	}
	if u.unknown, err = f.control("[UNK]"); err != nil {
		return nil, err
	}
	var vocabulary [][2]any // each a text and its score
	if err := json.Unmarshal(f.Model.Vocabulary, &vocabulary); err != nil {
		return nil, fmt.Errorf("read the vocabulary: %w", err)
	}
	if len(vocabulary) == 0 {
		return nil, errors.New("the vocabulary is empty")
	}
	pieces := make([]piece, len(vocabulary))
	u.scores = make([]float64, len(vocabulary))
	for id, entry := range vocabulary {
		text, isText := entry[0].(string)
		score, isScore := entry[1].(float64)
		if !isText || !isScore {
			return nil, fmt.Errorf("read the vocabulary: entry %d is not a text and a score", id)
		}
		pieces[id], u.scores[id] = piece{text, int32(id)}, score
	}
	u.pieces = newTrie(f.withoutControls(pieces))
	u.unknownScore = slices.Min(u.scores) - unknownPenalty
	return &u, nil
}

// A cover is the best way to spell a word up to some byte: its score, and its last piece.
type cover struct {
	score    float64
	id, size int32
}

// offer takes the other cover if it is the first or a better one.
func (c *cover) offer(other cover) {
	if c.size == 0 || other.score > c.score {
		*c = other
	}
}

func (u *unigram) encode(ids []int32, text string) []int32 {
	var word []byte
	var covers []cover
	for rest := u.characters.apply(strings.TrimSpace(text)); len(rest) > 0; {
		// A space that normalising leaves at the end becomes an empty word, as in the reference.
		rest = bytes.TrimLeft(rest, " ")
		end := bytes.IndexByte(rest, ' ')
		if end < 0 {
			end = len(rest)
		}
		word, rest = append(append(word[:0], wordStart...), rest[:end]...), rest[end:]
		covers = append(covers[:0], make([]cover, len(word)+1)...)
		u.findCovers(word, covers)
		ids = u.appendBest(ids, covers)
	}
	return ids
}

// findCovers fills in the best cover that ends at each byte of word, by Viterbi's algorithm.
func (u *unigram) findCovers(word []byte, covers []cover) {
	for start := 0; start < len(word); {
		_, width := utf8.DecodeRune(word[start:])
		score, known := covers[start].score, false
		for node, end := root, start+1; end <= len(word); end++ {
			if node = u.pieces.child(node, word[end-1]); node == none {
				break
			}
			if id := u.pieces.ids[node]; id != none {
				covers[end].offer(cover{score + u.scores[id], id, int32(end - start)})
				known = known || end-start == width
			}
		}
		if !known {
			covers[start+width].offer(cover{score + u.unknownScore, u.unknown, int32(width)})
		}
		start += width
	}
}

// appendBest appends the pieces that cover the whole word. A run of unknown characters is one token.
func (u *unigram) appendBest(ids []int32, covers []cover) []int32 {
	before, following := len(ids), none
	for end := len(covers) - 1; end > 0; end -= int(covers[end].size) {
		id := covers[end].id
		if id != u.unknown || following != u.unknown {
			ids = append(ids, id)
		}
		following = id
	}
	slices.Reverse(ids[before:])
	return ids
}
