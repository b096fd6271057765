package encoder

import (
	"fmt"

	"stemma/readings/assist/model/local/kernel"
	"stemma/readings/assist/model/local/safetensors"
)

// tensorReader reads the parts of a model. It keeps its first error, and gives arbitrary values of the right shape after it.
type tensorReader struct {
	file    *safetensors.File
	config  config
	weights kernel.Matrix
	err     error
}

func (r *tensorReader) tensor(name string, shape ...int) (t safetensors.Tensor) {
	if r.err == nil {
		t, r.err = r.file.Tensor(name, shape...)
	}
	return t
}

func (r *tensorReader) read(t safetensors.Tensor, out []float32, first int) {
	if r.err == nil {
		r.err = t.Read(out, first)
	}
}

func (r *tensorReader) vector(name string, length int) []float32 {
	values := make([]float32, length)
	r.read(r.tensor(name, length), values, 0)
	return values
}

func (r *tensorReader) matrix(m *kernel.Matrix, name string, rows, columns int) {
	m.Resize(rows, columns)
	t := r.tensor(name, rows, columns)
	for row := range rows {
		r.read(t, m.Row(row), row*columns)
	}
}

func (r *tensorReader) norm(name string) kernel.Norm {
	return kernel.Norm{Gain: r.vector(name+".weight", r.config.Width), Bias: r.vector(name+".bias", r.config.Width), Epsilon: r.config.Epsilon}
}

func (r *tensorReader) linear(name string, inputs, outputs int, precision Precision) linear {
	r.matrix(&r.weights, name+".weight", outputs, inputs)
	bias := r.vector(name+".bias", outputs)
	switch {
	case precision == Float32:
		return linear{outputs: outputs, floats: kernel.NewFloatWeights(r.weights, bias)}
	case !kernel.FitsInts(outputs, inputs):
		r.err = fmt.Errorf("%s is %d × %d, which cannot be run in 8 bits", name, outputs, inputs)
		return linear{}
	}
	return linear{outputs: outputs, ints: kernel.NewIntWeights(r.weights, bias)}
}
