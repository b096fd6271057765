package recorded_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"stemma/cmd/measure/recorded"
	"stemma/readings/assist/model"
)

// lengths ranks a text by its length and the query's, and notes what it was asked.
type lengths struct {
	model.Reader
	asked []string
}

func (l *lengths) Rank(_ context.Context, query string, texts []string) (scores []float32, _ error) {
	l.asked = append(l.asked, texts...)
	for _, text := range texts {
		scores = append(scores, float32(10*len(query)+len(text)))
	}
	return scores, nil
}

func TestAnInputIsComputedOnceForEachModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "answers.db")
	for _, step := range []struct {
		id, query    string
		texts, asked []string
		want         []float32
	}{
		{"one", "q", []string{"a", "bb", "a"}, []string{"a", "bb"}, []float32{11, 12, 11}},
		{"one", "q", []string{"ccc", "bb"}, []string{"ccc"}, []float32{13, 12}},
		{"one", "qq", []string{"a"}, []string{"a"}, []float32{21}},
		{"two", "q", []string{"a"}, []string{"a"}, []float32{11}},
	} {
		models := &lengths{}
		reader, err := recorded.OpenFile(path, models, recorded.IDs{Rank: step.id})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = reader.Close() })
		got, err := reader.Rank(t.Context(), step.query, step.texts)
		if err != nil || !slices.Equal(got, step.want) || !slices.Equal(models.asked, step.asked) {
			t.Errorf("%+v: got %v, %v, after asking for %q", step, got, err, models.asked)
		}
	}
}
