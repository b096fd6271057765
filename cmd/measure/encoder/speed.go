package encoder

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"stemma/cmd/measure/cputime"
	"stemma/readings/assist/model/local"
)

// onnxFiles are the embedding model's exports, by precision.
var onnxFiles = map[string]string{"fp32": "onnx/model.onnx", "int8": "onnx/model_quantized.onnx"}

// compareSpeed times the embedding model and ONNX Runtime in turns, on the same batches.
// Our time includes tokenising, and ONNX Runtime's does not.
func (b *bench) compareSpeed(ctx context.Context) error {
	subject := b.subjects[local.Embedding]
	for _, size := range []struct{ tokens, rounds int }{{40, 21}, {200, 7}} {
		texts := b.textsOfLength(size.tokens, batchSize)
		for _, p := range b.precisions() {
			var ours, theirs []float64
			// One more round loads and warms both sides.
			for range size.rounds + 1 {
				answer, err := b.reference.ask(request{Library: "onnx", Model: subject.folder, File: onnxFiles[p.name], Texts: texts})
				if err != nil {
					return err
				}
				start := cputime.Used()
				if _, err := p.models.Embed(ctx, texts); err != nil {
					return err
				}
				ours, theirs = append(ours, (cputime.Used()-start).Seconds()), append(theirs, answer.Seconds)
			}
			rate := func(seconds []float64) float64 {
				median := slices.Sorted(slices.Values(seconds[1:]))[size.rounds/2]
				return float64(size.tokens*len(texts)) / median
			}
			fmt.Printf("%s, %s, inputs of %d tokens: %.0f tokens a CPU second, ONNX Runtime %.0f, ×%.2f\n",
				subject.name, p.name, size.tokens, rate(ours), rate(theirs), rate(ours)/rate(theirs))
		}
	}
	return nil
}

// textsOfLength joins real words into texts of exactly that many tokens, the control tokens included.
func (b *bench) textsOfLength(tokens, count int) (texts []string) {
	const controlTokens = 2
	var words []string
	room := tokens - controlTokens
	for word := range strings.FieldsSeq(strings.Join(b.sentences, " ")) {
		if size := len(b.subjects[local.Embedding].tokenizer.Encode(word)); size <= room {
			words, room = append(words, word), room-size
		}
		if room == 0 {
			if texts = append(texts, strings.Join(words, " ")); len(texts) == count {
				break
			}
			words, room = nil, tokens-controlTokens
		}
	}
	return texts
}
