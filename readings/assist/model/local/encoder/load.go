package encoder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"stemma/readings/assist/model/local/kernel"
	"stemma/readings/assist/model/local/safetensors"
)

// embeddings turns tokens into the first layer's input.
type embeddings struct {
	// words stays in the file. It is half of a model, and a text needs only a few of its rows.
	words            safetensors.Tensor
	positions, texts kernel.Matrix
	norm             kernel.Norm
}

type layer struct {
	query, key, value, mix, widen, narrow linear
	attentionNorm, outputNorm             kernel.Norm
	// distanceKeys and distanceQueries are DeBERTa's, one for each head.
	distanceKeys, distanceQueries []*kernel.FloatWeights
}

// linear is x × weights + bias. It has floats or ints.
type linear struct {
	outputs int
	floats  *kernel.FloatWeights
	ints    *kernel.IntWeights
}

type classifier struct{ pool, logits linear }

// Load reads the config.json and model.safetensors in a folder. The latter stays open until Close.
func Load(folder string, precision Precision) (*Encoder, error) {
	config, err := readConfig(filepath.Join(folder, "config.json"))
	if err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(folder, "model.safetensors"))
	if err != nil {
		return nil, err
	}
	e := &Encoder{config: config, file: file, kernels: kernel.Fastest()}
	if err := e.load(precision); err != nil {
		return nil, errors.Join(fmt.Errorf("load %s: %w", file.Name(), err), file.Close())
	}
	return e, nil
}

func (e *Encoder) load(precision Precision) error {
	file, err := safetensors.Open(e.file)
	if err != nil {
		return err
	}
	c, r := e.config, tensorReader{file: file, config: e.config}
	body, pooler := "", "bert.pooler.dense"
	switch {
	case c.isDeBERTa():
		body, pooler = "deberta.", "pooler.dense"
	case file.Has(pooler + ".weight"):
		body = "bert."
	}

	e.embeddings.words = r.tensor(body+"embeddings.word_embeddings.weight", c.Vocabulary, c.Width)
	e.embeddings.norm = r.norm(body + "embeddings.LayerNorm")
	var buckets kernel.Matrix
	if c.isDeBERTa() {
		e.distances = newDistances(c.Buckets, c.MaxTokens)
		var nothing kernel.Matrix
		nothing.Resize(2*c.Buckets, c.Width)
		r.matrix(&buckets, body+"encoder.rel_embeddings.weight", 2*c.Buckets, c.Width)
		e.kernels.AddAndNormalise(buckets, nothing, r.norm(body+"encoder.LayerNorm"))
	} else {
		r.matrix(&e.embeddings.positions, body+"embeddings.position_embeddings.weight", c.MaxTokens, c.Width)
		r.matrix(&e.embeddings.texts, body+"embeddings.token_type_embeddings.weight", 2, c.Width)
	}
	if file.Has("classifier.weight") {
		e.classifier = &classifier{r.linear(pooler, c.Width, c.Width, Float32), r.linear("classifier", c.Width, len(c.Labels), Float32)}
	}
	if r.err != nil {
		return r.err
	}

	e.layers = make([]layer, c.Layers)
	var group errgroup.Group
	workers := min(runtime.GOMAXPROCS(0), 4) // Each holds a matrix of up to 10 MB.
	for worker := range workers {
		group.Go(func() error {
			r := tensorReader{file: file, config: c}
			for i := worker; i < len(e.layers); i += workers {
				e.layers[i] = e.loadLayer(&r, fmt.Sprintf("%sencoder.layer.%d.", body, i), buckets, precision)
			}
			return r.err
		})
	}
	return group.Wait()
}

func (e *Encoder) loadLayer(r *tensorReader, prefix string, buckets kernel.Matrix, precision Precision) layer {
	c := e.config
	attention := func(name string) string {
		if c.isDeBERTa() {
			name += "_proj"
		}
		return prefix + "attention.self." + name
	}
	l := layer{
		query:         r.linear(attention("query"), c.Width, c.Width, precision),
		key:           r.linear(attention("key"), c.Width, c.Width, precision),
		value:         r.linear(attention("value"), c.Width, c.Width, precision),
		mix:           r.linear(prefix+"attention.output.dense", c.Width, c.Width, precision),
		attentionNorm: r.norm(prefix + "attention.output.LayerNorm"),
		widen:         r.linear(prefix+"intermediate.dense", c.Width, c.InnerWidth, precision),
		narrow:        r.linear(prefix+"output.dense", c.InnerWidth, c.Width, precision),
		outputNorm:    r.norm(prefix + "output.LayerNorm"),
	}
	if c.isDeBERTa() {
		l.distanceKeys = e.projectBuckets(buckets, r.linear(attention("key"), c.Width, c.Width, Float32))
		l.distanceQueries = e.projectBuckets(buckets, r.linear(attention("query"), c.Width, c.Width, Float32))
	}
	return l
}

// projectBuckets does once what does not depend on the input, and splits the result by head.
func (e *Encoder) projectBuckets(buckets kernel.Matrix, projection linear) []*kernel.FloatWeights {
	var projected kernel.Matrix
	projected.Resize(buckets.Rows, e.config.Width)
	e.kernels.MultiplyFloats(projected, buckets, projection.floats)
	heads, width := make([]*kernel.FloatWeights, e.config.Heads), e.config.headWidth()
	for head := range heads {
		heads[head] = kernel.NewFloatWeights(projected.Part(0, projected.Rows, head*width, width), nil)
	}
	return heads
}
