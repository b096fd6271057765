package encoder

import (
	"context"
	"math"
	"slices"

	"stemma/readings/assist/model/local/kernel"
)

// pass takes one batch through the model, on one core. Its memory serves batch after batch.
type pass struct {
	*Encoder
	// spans are the rows that each input of the batch has, one for each token.
	spans []span
	// state is what each layer reads and replaces.
	state, next, inner             kernel.Matrix
	queries, keys, values, context kernel.Matrix
	rounded                        kernel.IntMatrix
	head                           headMemory
}

type span struct{ first, length int }

// run fills in the results of the inputs whose indexes are in batch.
func (p *pass) run(ctx context.Context, inputs []Input, batch []int, results [][]float32) error {
	if err := p.embed(inputs, batch); err != nil {
		return err
	}
	for i := range p.layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		// A classifier reads only each input's first token, so the last layer can skip the others.
		p.apply(&p.layers[i], p.classifier != nil && i == len(p.layers)-1)
	}
	if p.classifier != nil {
		p.classify()
	}
	for i, input := range batch {
		if p.classifier != nil {
			results[input] = slices.Clone(p.state.Row(i))
		} else {
			results[input] = p.meanVector(p.spans[i])
		}
	}
	return nil
}

func (p *pass) embed(inputs []Input, batch []int) error {
	p.spans = p.spans[:0]
	rows, width := 0, p.config.Width
	for _, input := range batch {
		p.spans = append(p.spans, span{rows, len(inputs[input].IDs)})
		rows += len(inputs[input].IDs)
	}
	p.state.Resize(rows, width)
	p.next.Resize(rows, width)
	for i, s := range p.spans {
		input := inputs[batch[i]]
		for position, id := range input.IDs {
			if err := p.embeddings.words.Read(p.state.Row(s.first+position), int(id)*width); err != nil {
				return err
			}
			p.embedPlace(p.next.Row(s.first+position), position, input.Second > 0 && position >= input.Second)
		}
	}
	p.kernels.AddAndNormalise(p.state, p.next, p.embeddings.norm)
	return nil
}

func (p *pass) embedPlace(out []float32, position int, inSecondText bool) {
	if p.distances != nil {
		clear(out)
		return
	}
	text := p.embeddings.texts.Row(0)
	if inSecondText {
		text = p.embeddings.texts.Row(1)
	}
	for i, value := range p.embeddings.positions.Row(position) {
		out[i] = value + text[i]
	}
}

// apply runs one layer. With onlyFirstTokens, the state is left with one row for each input.
func (p *pass) apply(l *layer, onlyFirstTokens bool) {
	p.multiply(&p.keys, p.state, l.key)
	p.multiplyAgain(&p.values, p.state, l.value)
	if onlyFirstTokens {
		for i, s := range p.spans {
			copy(p.state.Row(i), p.state.Row(s.first))
		}
		p.state.Rows = len(p.spans)
		p.multiply(&p.queries, p.state, l.query)
	} else {
		p.multiplyAgain(&p.queries, p.state, l.query)
	}

	p.context.Resize(p.state.Rows, p.config.Width)
	// In order, since a product spills into the rows of the next input.
	for i, s := range p.spans {
		asking := s
		if onlyFirstTokens {
			asking = span{i, 1}
		}
		for head := range p.config.Heads {
			p.attend(l, head, asking, s)
		}
	}
	p.multiply(&p.next, p.context, l.mix)
	p.kernels.AddAndNormalise(p.next, p.state, l.attentionNorm)

	p.multiply(&p.inner, p.next, l.widen)
	p.kernels.GELU(p.inner)
	p.multiply(&p.state, p.inner, l.narrow)
	p.kernels.AddAndNormalise(p.state, p.next, l.outputNorm)
}

func (p *pass) multiply(out *kernel.Matrix, in kernel.Matrix, l linear) {
	if l.ints != nil {
		p.kernels.Quantise(&p.rounded, in)
	}
	p.multiplyAgain(out, in, l)
}

// multiplyAgain is multiply for the same input as last time, which is rounded already.
func (p *pass) multiplyAgain(out *kernel.Matrix, in kernel.Matrix, l linear) {
	if l.ints != nil {
		p.kernels.MultiplyInts(out, &p.rounded, l.ints)
		return
	}
	out.Resize(in.Rows, l.outputs)
	p.kernels.MultiplyFloats(*out, in, l.floats)
}

func (p *pass) classify() {
	p.multiply(&p.next, p.state, p.classifier.pool)
	if p.config.isDeBERTa() {
		p.kernels.GELU(p.next)
	} else {
		for row := range p.next.Rows {
			values := p.next.Row(row)
			for i, value := range values {
				values[i] = float32(math.Tanh(float64(value)))
			}
		}
	}
	p.multiply(&p.state, p.next, p.classifier.logits)
}

func (p *pass) meanVector(s span) []float32 {
	sum := make([]float32, p.config.Width)
	for row := range s.length {
		for i, value := range p.state.Row(s.first + row) {
			sum[i] += value
		}
	}
	var squares float64
	for _, value := range sum {
		squares += float64(value * value)
	}
	scale := float32(1 / math.Sqrt(squares))
	for i := range sum {
		sum[i] *= scale
	}
	return sum
}
