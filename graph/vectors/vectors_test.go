package vectors

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"stemma/graph/blob"
	"stemma/segment"
)

// counter gives each text a vector of its own, and counts the texts.
type counter struct {
	texts     atomic.Int64
	meanwhile func()
}

func (c *counter) Embed(_ context.Context, texts []string) (all [][]float32, _ error) {
	if c.texts.Add(int64(len(texts))); c.meanwhile != nil {
		c.meanwhile()
	}
	for _, text := range texts {
		all = append(all, unit(uint64(len(text))))
	}
	return all, nil
}

func unit(seed uint64) []float32 {
	random, values, squares := rand.New(rand.NewPCG(seed, 1)), make([]float32, Dimensions), 0.0
	for i := range values {
		values[i] = float32(random.NormFloat64())
		squares += float64(values[i] * values[i])
	}
	for i := range values {
		values[i] /= float32(math.Sqrt(squares))
	}
	return values
}

func paper() *segment.Text {
	return &segment.Text{Passages: []segment.Passage{
		{ID: "title", Kind: segment.KindTitle, Text: "Debate. Again"},
		{ID: "p", Kind: segment.KindParagraph, Text: "Setup. Naïve 😀 judges err often. Debate helps them."},
		{ID: "li", Kind: segment.KindListItem, Text: "Votes are cheaper."},
		{ID: "eq", Kind: segment.KindEquation, Text: "a b c d = e"},
		{ID: "code", Kind: segment.KindListing, Text: "for each agent do this"},
		{ID: "tab", Kind: segment.KindTable, Text: "Accuracy by each judge. a very long cell", Spans: []segment.Span{
			{Kind: segment.SpanCaption, End: 23}, {Kind: segment.SpanTable, Start: 24, End: 40},
		}},
		{ID: "fig", Kind: segment.KindFigure, Text: "Error falls with rounds."},
		{ID: "zh", Kind: segment.KindParagraph, Text: "辩论有帮助。"},
		{ID: "empty", Kind: segment.KindFigure},
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stored(t *testing.T) (*blob.Store, string) {
	t.Helper()
	blobs, err := blob.New(blob.Folder(t.TempDir()))
	must(t, err)
	hash, err := blobs.PutText(t.Context(), paper())
	must(t, err)
	return blobs, hash
}

// If this test has to change, splitterVersion has to grow.
func TestWhichSentencesGetVectors(t *testing.T) {
	var got []string
	text := paper()
	for _, s := range Sentences(text) {
		got = append(got, s.Passage+": "+string([]rune(text.Passages[s.Index].Text)[s.Start:s.End]))
	}
	want := []string{
		"title: Debate. Again", "p: Naïve 😀 judges err often.", "p: Debate helps them.", "li: Votes are cheaper.",
		"tab: Accuracy by each judge.", "fig: Error falls with rounds.", "zh: 辩论有帮助。",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPackingKeepsCosines(t *testing.T) {
	for seed := range uint64(50) {
		values, other := unit(seed), unit(seed+1)
		packed, want := Pack(values), float32(0)
		for i := range values {
			want += values[i] * other[i]
		}
		if got, own := packed.Cosine(other), packed.Cosine(packed.Values()); math.Abs(float64(got-want)) > 0.002 || math.Abs(float64(own-1)) > 0.005 {
			t.Errorf("seed %d: cosine %f, want %f; with itself %f", seed, got, want, own)
		}
	}
}

func TestVectorsAreMadeOnceForEachModel(t *testing.T) {
	blobs, hash := stored(t)
	store, model := NewStore(blobs, "first"), &counter{}
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() { _, _ = store.Ensure(t.Context(), hash, model) })
	}
	callers.Wait()
	got, err := NewStore(blobs, "first").Ensure(t.Context(), hash, model)
	must(t, err)
	if want, _ := Make(t.Context(), paper(), &counter{}); !reflect.DeepEqual(got, want) || int(model.texts.Load()) != len(want.Sentences) {
		t.Errorf("the model read %d sentences, and these were stored: %v", model.texts.Load(), got.Sentences)
	}
	second := NewStore(blobs, "second")
	if _, err := second.Load(t.Context(), hash); !errors.Is(err, ErrNotMade) {
		t.Errorf("another model's vectors were loaded: %v", err)
	}
	_, err = second.Ensure(t.Context(), hash, model)
	must(t, err)
	before, _ := store.Texts(t.Context())
	if after, _ := second.Texts(t.Context()); len(before) != 0 || !after[hash] {
		t.Errorf("the first model has %v, and the second %v", before, after)
	}
}

func TestDamagedVectorsCountAsNotMade(t *testing.T) {
	blobs, hash := stored(t)
	store := NewStore(blobs, "model")
	set, err := store.Ensure(t.Context(), hash, &counter{})
	must(t, err)
	whole := set.encode()
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], whole[:5], slices.Concat([]byte{whole[0], 99}, whole[2:]), slices.Concat(whole[:3], []byte{99}, whole[4:])} {
		must(t, blobs.PutDerived(t.Context(), blob.Derived{From: hash, By: store.Version()}, damaged))
		_, err := store.Load(t.Context(), hash)
		if left, _ := store.Texts(t.Context()); !errors.Is(err, ErrNotMade) || len(left) > 0 {
			t.Errorf("%d bytes: got %v, and %v are left", len(damaged), err, left)
		}
	}
}

func TestATextRemovedMeanwhileKeepsNoVectors(t *testing.T) {
	blobs, hash := stored(t)
	store := NewStore(blobs, "model")
	_, err := store.Ensure(t.Context(), hash, &counter{meanwhile: func() { must(t, blobs.Delete(t.Context(), hash)) }})
	if left, _ := store.Texts(t.Context()); err != nil || len(left) > 0 {
		t.Errorf("got %v, and %v are left", err, left)
	}
}
