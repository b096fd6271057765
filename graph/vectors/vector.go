package vectors

import (
	"encoding/binary"
	"math"
)

// Dimensions is the length of the models' vectors.
const Dimensions = 384

// Size is how many bytes a Vector has.
const Size = Dimensions + 4

// Vector is a unit vector in a quarter of the room: a signed byte for each dimension, and then their scale.
type Vector [Size]byte

// Pack rounds a vector of Dimensions values. That moves a cosine by about 0.001.
func Pack(values []float32) (v Vector) {
	var largest float32
	for _, value := range values {
		largest = max(largest, value, -value)
	}
	if largest == 0 {
		return v
	}
	scale := largest / math.MaxInt8
	for i, value := range values {
		v[i] = byte(int8(math.Round(float64(value / scale)))) //nolint:gosec // the byte holds a signed value
	}
	binary.LittleEndian.PutUint32(v[Dimensions:], math.Float32bits(scale))
	return v
}

// At gives one dimension, unscaled.
func (v *Vector) At(dimension int) int8 { return int8(v[dimension]) } //nolint:gosec // the byte holds a signed value

func (v *Vector) scale() float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(v[Dimensions:]))
}

// Cosine compares the vector with a unit vector of Dimensions values.
func (v *Vector) Cosine(other []float32) float32 {
	var a, b, c, d float32 // four sums, so that no addition waits for the last
	values := (*[Dimensions]float32)(other)
	for i := 0; i < Dimensions; i += 4 {
		a += float32(v.At(i)) * values[i]
		b += float32(v.At(i+1)) * values[i+1]
		c += float32(v.At(i+2)) * values[i+2]
		d += float32(v.At(i+3)) * values[i+3]
	}
	return (a + b + c + d) * v.scale()
}

// Values unpacks the vector.
func (v *Vector) Values() []float32 {
	values, scale := make([]float32, Dimensions), v.scale()
	for i := range values {
		values[i] = float32(v.At(i)) * scale
	}
	return values
}
