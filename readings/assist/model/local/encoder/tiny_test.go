package encoder

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tinyModel has random weights, and a forward pass that is written as the papers give it.
type tinyModel struct {
	config
	body    string
	shapes  map[string][]int
	tensors map[string][]float32
}

func newTinyModel(kind string, labels int) *tinyModel {
	m := &tinyModel{shapes: map[string][]int{}, tensors: map[string][]float32{}, config: config{
		Type: kind, Activation: "gelu", Width: 128, InnerWidth: 256, Heads: 4, Layers: 2, MaxTokens: 48, Vocabulary: 50, Epsilon: 1e-7,
	}}
	random := rand.New(rand.NewPCG(3, 4))
	add := func(name string, spread float64, shape ...int) {
		values := make([]float32, shape[0]*append(shape, 1)[1])
		for i := range values {
			values[i] = float32(random.NormFloat64() * spread)
		}
		m.shapes[name], m.tensors[name] = shape, values
	}
	addLinear := func(name string, inputs, outputs int) {
		add(name+".weight", 1/math.Sqrt(float64(inputs)), outputs, inputs)
		add(name+".bias", 0.1, outputs)
	}
	addNorm := func(name string) {
		add(name+".weight", 1, m.Width)
		add(name+".bias", 0.1, m.Width)
	}
	if m.isDeBERTa() {
		m.body, m.Buckets, m.SharedKeys = "deberta.", 16, true
		add("deberta.encoder.rel_embeddings.weight", 1, 2*m.Buckets, m.Width)
		addNorm("deberta.encoder.LayerNorm")
	} else {
		if labels > 0 {
			m.body = "bert."
		}
		add(m.body+"embeddings.position_embeddings.weight", 1, m.MaxTokens, m.Width)
		add(m.body+"embeddings.token_type_embeddings.weight", 1, 2, m.Width)
	}
	add(m.body+"embeddings.word_embeddings.weight", 1, m.Vocabulary, m.Width)
	addNorm(m.body + "embeddings.LayerNorm")
	for i := range m.Layers {
		prefix := fmt.Sprintf("%sencoder.layer.%d.", m.body, i)
		for _, name := range []string{m.self("query"), m.self("key"), m.self("value"), "attention.output.dense"} {
			addLinear(prefix+name, m.Width, m.Width)
		}
		addLinear(prefix+"intermediate.dense", m.Width, m.InnerWidth)
		addLinear(prefix+"output.dense", m.InnerWidth, m.Width)
		addNorm(prefix + "attention.output.LayerNorm")
		addNorm(prefix + "output.LayerNorm")
	}
	if labels > 0 {
		m.Labels = map[int]string{}
		for i := range labels {
			m.Labels[i] = fmt.Sprint("label ", i)
		}
		addLinear(m.pooler(), m.Width, m.Width)
		addLinear("classifier", m.Width, labels)
	}
	return m
}

func (m *tinyModel) self(name string) string {
	if m.isDeBERTa() {
		name += "_proj"
	}
	return "attention.self." + name
}

func (m *tinyModel) pooler() string { return strings.TrimPrefix(m.body, "deberta.") + "pooler.dense" }

func (m *tinyModel) save(t *testing.T) string {
	t.Helper()
	header := map[string]any{"__metadata__": map[string]string{"format": "pt"}}
	var data bytes.Buffer
	for name, values := range m.tensors {
		header[name] = map[string]any{"dtype": "F32", "shape": m.shapes[name], "data_offsets": []int{data.Len(), data.Len() + 4*len(values)}}
		_ = binary.Write(&data, binary.LittleEndian, values)
	}
	list, _ := json.Marshal(header)
	settings, _ := json.Marshal(m.config)
	folder := t.TempDir()
	for name, content := range map[string][]byte{
		"config.json":       settings,
		"model.safetensors": append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(list))), list...), data.Bytes()...),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

type rows = [][]float64

func each(x rows, f func(row, column int, value float64) float64) rows {
	out := make(rows, len(x))
	for i := range x {
		for j, value := range x[i] {
			out[i] = append(out[i], f(i, j, value))
		}
	}
	return out
}

func zeros(count, width int) rows {
	out := make(rows, count)
	for i := range out {
		out[i] = make([]float64, width)
	}
	return out
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func gelu(_, _ int, x float64) float64 { return x * (1 + math.Erf(x/math.Sqrt2)) / 2 }

func (m *tinyModel) table(name string) rows {
	shape := m.shapes[name+".weight"]
	values := m.tensors[name+".weight"]
	return each(zeros(shape[0], shape[1]), func(i, j int, _ float64) float64 { return float64(values[i*shape[1]+j]) })
}

func (m *tinyModel) linear(name string, x rows) rows {
	weights, bias := m.table(name), m.tensors[name+".bias"]
	return each(zeros(len(x), len(weights)), func(i, j int, _ float64) float64 { return dot(x[i], weights[j]) + float64(bias[j]) })
}

func (m *tinyModel) addAndNorm(name string, x, residual rows) rows {
	x = each(x, func(i, j int, value float64) float64 { return value + residual[i][j] })
	ones := each(zeros(1, m.Width), func(int, int, float64) float64 { return 1 })[0]
	x = each(x, func(i, _ int, value float64) float64 { return value - dot(x[i], ones)/float64(m.Width) })
	return each(x, func(i, j int, value float64) float64 {
		return value/math.Sqrt(dot(x[i], x[i])/float64(m.Width))*float64(m.tensors[name+".weight"][j]) + float64(m.tensors[name+".bias"][j])
	})
}

func (m *tinyModel) attention(prefix string, x rows) rows {
	q, k, v := m.linear(prefix+m.self("query"), x), m.linear(prefix+m.self("key"), x), m.linear(prefix+m.self("value"), x)
	var bucketQ, bucketK rows
	if m.isDeBERTa() {
		buckets := m.addAndNorm("deberta.encoder.LayerNorm", m.table("deberta.encoder.rel_embeddings"), zeros(2*m.Buckets, m.Width))
		bucketQ, bucketK = m.linear(prefix+m.self("query"), buckets), m.linear(prefix+m.self("key"), buckets)
	}
	out, d := zeros(len(x), m.Width), newDistances(m.Buckets, m.MaxTokens)
	for from := 0; from < m.Width; from += m.headWidth() {
		to := from + m.headWidth()
		weights := each(zeros(len(x), len(x)), func(i, j int, _ float64) float64 {
			score, terms := dot(q[i][from:to], k[j][from:to]), 1
			if m.isDeBERTa() {
				score, terms = score+dot(q[i][from:to], bucketK[d.bucket(i, j)][from:to])+dot(k[j][from:to], bucketQ[d.bucket(i, j)][from:to]), 3
			}
			return math.Exp(score / math.Sqrt(float64(terms*m.headWidth())))
		})
		for i := range x {
			total := 0.0
			for _, weight := range weights[i] {
				total += weight
			}
			for j, weight := range weights[i] {
				for column := from; column < to; column++ {
					out[i][column] += weight / total * v[j][column]
				}
			}
		}
	}
	return out
}

func (m *tinyModel) forward(input Input) []float64 {
	words := m.table(m.body + "embeddings.word_embeddings")
	places := zeros(len(input.IDs), m.Width)
	x := each(places, func(i, j int, _ float64) float64 { return words[input.IDs[i]][j] })
	if !m.isDeBERTa() {
		positions, texts := m.table(m.body+"embeddings.position_embeddings"), m.table(m.body+"embeddings.token_type_embeddings")
		places = each(places, func(i, j int, _ float64) float64 {
			if input.Second > 0 && i >= input.Second {
				return positions[i][j] + texts[1][j]
			}
			return positions[i][j] + texts[0][j]
		})
	}
	x = m.addAndNorm(m.body+"embeddings.LayerNorm", x, places)
	for i := range m.Layers {
		prefix := fmt.Sprintf("%sencoder.layer.%d.", m.body, i)
		x = m.addAndNorm(prefix+"attention.output.LayerNorm", m.linear(prefix+"attention.output.dense", m.attention(prefix, x)), x)
		x = m.addAndNorm(prefix+"output.LayerNorm", m.linear(prefix+"output.dense", each(m.linear(prefix+"intermediate.dense", x), gelu)), x)
	}
	if len(m.Labels) == 0 {
		sum := zeros(1, m.Width)
		for _, row := range x {
			sum = each(sum, func(_, j int, value float64) float64 { return value + row[j] })
		}
		return each(sum, func(_, _ int, value float64) float64 { return value / math.Sqrt(dot(sum[0], sum[0])) })[0]
	}
	activation := func(_, _ int, value float64) float64 { return math.Tanh(value) }
	if m.isDeBERTa() {
		activation = gelu
	}
	return m.linear("classifier", each(m.linear(m.pooler(), x[:1]), activation))[0]
}
