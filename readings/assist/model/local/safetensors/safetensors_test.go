package safetensors

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func TestReadingHalfFloats(t *testing.T) {
	const list = `{"a": {"dtype": "F16", "shape": [2, 2], "data_offsets": [0, 8]}, "b": {"dtype": "I64", "shape": [1], "data_offsets": [8, 16]}}  `
	file, err := Open(strings.NewReader(string(binary.LittleEndian.AppendUint64(nil, uint64(len(list)))) + list + "\x00\x00\x00\x3c\x00\xc1\x01\x0012345678"))
	if err != nil {
		t.Fatal(err)
	}
	a, err := file.Tensor("a", 2, 2)
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float32, 3)
	if err := a.Read(got, 1); err != nil || !slices.Equal(got, []float32{1, -2.5, 1. / (1 << 24)}) {
		t.Errorf("got %v, %v", got, err)
	}
	if a.Read(got, 2) == nil {
		t.Error("a read went on into the next tensor")
	}
	if _, err := file.Tensor("b", 1); err == nil || !strings.Contains(err.Error(), "holds I64") {
		t.Errorf("whole numbers gave %v", err)
	}
}

func TestAPageIsNotTakenForWeights(t *testing.T) {
	if _, err := Open(strings.NewReader("<!doctype html><p>Sign in")); err == nil || !strings.Contains(err.Error(), "no safetensors file") {
		t.Errorf("got %v", err)
	}
}
