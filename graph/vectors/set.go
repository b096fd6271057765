package vectors

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"stemma/graph/blob"
	"stemma/segment"
	"stemma/segment/english"
)

// Embedder turns texts into unit vectors.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Set is the sentences of one text, in reading order, and a vector for each.
type Set struct {
	Sentences []Sentence
	Vectors   []Vector
}

// Cosines compares every sentence with a unit vector.
func (s *Set) Cosines(other []float32) []float32 {
	cosines := make([]float32, len(s.Vectors))
	for i := range s.Vectors {
		cosines[i] = s.Vectors[i].Cosine(other)
	}
	return cosines
}

// sentencesAtOnce is enough for the model to batch by length, and bounds the memory that a huge text takes.
const sentencesAtOnce = 1024

// Make works out a text's vectors, and stores nothing.
func Make(ctx context.Context, text *segment.Text, model Embedder) (*Set, error) {
	set := &Set{Sentences: Sentences(text)}
	set.Vectors = make([]Vector, 0, len(set.Sentences))
	for some := range slices.Chunk(set.Sentences, sentencesAtOnce) {
		words := make([]string, len(some))
		for i, sentence := range some {
			words[i] = sentence.Words
		}
		made, err := model.Embed(ctx, words)
		if err != nil {
			return nil, fmt.Errorf("make sentence vectors: %w", err)
		}
		if len(made) != len(some) || slices.ContainsFunc(made, func(values []float32) bool { return len(values) != Dimensions }) {
			return nil, fmt.Errorf("make sentence vectors: the model did not give %d vectors of %d values", len(some), Dimensions)
		}
		for _, values := range made {
			set.Vectors = append(set.Vectors, Pack(values))
		}
	}
	return set, nil
}

// A stored set is its number of sentences, each one's passage, start and end, and then the vectors.
// With the places in it, it stays true of its text whatever becomes of the sentence splitter.
func (s *Set) encode() []byte {
	data := binary.AppendUvarint(make([]byte, 0, len(s.Vectors)*(Size+8)), uint64(len(s.Sentences)))
	for _, sentence := range s.Sentences {
		for _, number := range []int{sentence.Index, sentence.Start, sentence.End} {
			data = binary.AppendUvarint(data, uint64(number)) //nolint:gosec // places are not negative
		}
	}
	for i := range s.Vectors {
		data = append(data, s.Vectors[i][:]...)
	}
	return data
}

func decode(data []byte, text *segment.Text) (*Set, error) {
	sound := true
	next := func(most int) int {
		number, size := binary.Uvarint(data)
		if sound = sound && size > 0 && most >= 0 && number <= uint64(most); !sound {
			return 0
		}
		data = data[size:]
		return int(number) //nolint:gosec // it is no more than an int
	}
	set := &Set{Sentences: make([]Sentence, next(len(data)/Size))}
	var runes []rune
	for i := range set.Sentences {
		index := next(len(text.Passages) - 1)
		if !sound {
			break
		} else if i == 0 || index != set.Sentences[i-1].Index {
			runes = []rune(text.Passages[index].Text)
		}
		at := english.Range{Start: next(len(runes)), End: next(len(runes))}
		if sound = sound && at.Start < at.End; sound {
			set.Sentences[i] = Sentence{Passage: text.Passages[index].ID, Index: index, Range: at, Words: string(runes[at.Start:at.End])}
		}
	}
	if !sound || len(data) != len(set.Sentences)*Size {
		return nil, fmt.Errorf("read sentence vectors: %w", blob.ErrDamaged)
	}
	set.Vectors = make([]Vector, len(set.Sentences))
	for i := range set.Vectors {
		set.Vectors[i] = Vector(data[i*Size:])
	}
	return set, nil
}
