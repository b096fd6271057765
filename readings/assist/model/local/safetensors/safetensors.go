// Package safetensors reads a model's weights from its file, some rows at a time, so that the file is never in memory whole.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/x448/float16"
)

const maxHeaderBytes = 16 << 20

// File is the tensors of one safetensors file.
type File struct {
	data    *io.SectionReader
	entries map[string]entry
}

type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// Open reads the list of tensors. Their values are read from r when they are asked for.
func Open(r io.ReaderAt) (*File, error) {
	var length uint64
	header := io.NewSectionReader(r, 0, maxHeaderBytes)
	if err := binary.Read(header, binary.LittleEndian, &length); err != nil {
		return nil, fmt.Errorf("read the length of the list of tensors: %w", err)
	}
	if length > maxHeaderBytes {
		return nil, fmt.Errorf("this is no safetensors file: its list of tensors would be %d bytes", length)
	}
	start := 8 + int64(length)
	f := &File{data: io.NewSectionReader(r, start, math.MaxInt64-start)}
	if err := json.NewDecoder(io.LimitReader(header, int64(length))).Decode(&f.entries); err != nil {
		return nil, fmt.Errorf("read the list of tensors: %w", err)
	}
	return f, nil
}

// Has says whether the file has a tensor of this name.
func (f *File) Has(name string) bool {
	_, ok := f.entries[name]
	return ok
}

// Tensor is a tensor of 16-bit or 32-bit floats, still in its file.
type Tensor struct {
	name       string
	data       *io.SectionReader
	valueBytes int
}

// Tensor finds a tensor, which must have the given shape.
func (f *File) Tensor(name string, shape ...int) (Tensor, error) {
	e, ok := f.entries[name]
	if !ok {
		return Tensor{}, fmt.Errorf("the tensor %s is missing", name)
	}
	if !slices.Equal(e.Shape, shape) {
		return Tensor{}, fmt.Errorf("the tensor %s has the shape %v, not %v", name, e.Shape, shape)
	}
	t := Tensor{name: name, data: io.NewSectionReader(f.data, e.Offsets[0], e.Offsets[1]-e.Offsets[0])}
	switch e.Type {
	case "F32":
		t.valueBytes = 4
	case "F16":
		t.valueBytes = 2
	default:
		return Tensor{}, fmt.Errorf("the tensor %s holds %s, and only F32 and F16 can be read", name, e.Type)
	}
	return t, nil
}

// halves is every 16-bit float, since looking one up is several times faster than converting it.
var halves = sync.OnceValue(func() *[1 << 16]float32 {
	var all [1 << 16]float32
	for bits := range all {
		all[bits] = float16.Frombits(uint16(bits)).Float32()
	}
	return &all
})

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Read fills out with the tensor's values, from the one at first on. Several goroutines may read at once.
func (t Tensor) Read(out []float32, first int) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(out)*t.valueBytes)
	raw := (*buffer)[:len(out)*t.valueBytes]
	if n, err := t.data.ReadAt(raw, int64(first)*int64(t.valueBytes)); n < len(raw) {
		return fmt.Errorf("read %d values of the tensor %s from %d on: %w", len(out), t.name, first, err)
	}
	if t.valueBytes == 2 {
		all := halves()
		for i := range out {
			out[i] = all[binary.LittleEndian.Uint16(raw[2*i:])]
		}
		return nil
	}
	for i := range out {
		out[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return nil
}
