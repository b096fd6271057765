package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sashabaranov/go-openai"

	"stemma/readings/assist/sameclaim"
	"stemma/segment"
)

// Matching gives what matching may ask of the endpoint. A nil client gives nothing.
func (c *Client) Matching() (models sameclaim.Models) {
	if c == nil {
		return models
	}
	if models.Judge = c; c.config.Embedding != "" {
		// With a client of its own, an embedding model that is down does not put the chat model to rest.
		models.Embedder = embedder{New(c.config)}
	}
	return models
}

// Is lets matching go on past a question that the model cannot answer, or that its server will not take.
func (f *Failure) Is(target error) bool {
	return errors.Is(target, sameclaim.ErrUnusable) && (f.Kind == Unusable || f.faultsRequest())
}

const roomForMatch, longestReason = 200, 300

type matchReply struct {
	Reason  string            `json:"reason"`
	Verdict sameclaim.Verdict `json:"verdict"`
}

// Judge asks whether two wordings are one claim.
func (c *Client) Judge(ctx context.Context, claim, other string) (sameclaim.Judgement, error) {
	// In one order, the question meets its kept reply whichever claim came first.
	data := fmt.Sprintf("Claim A: %s\nClaim B: %s\n", line(min(claim, other)), line(max(claim, other)))
	reply, err := ask(ctx, c, question{task: "match", data: data, room: roomForMatch, spare: true}, func(reply *matchReply) bool {
		return slices.Contains([]sameclaim.Verdict{sameclaim.Same, sameclaim.Opposite, sameclaim.Different}, reply.Verdict)
	})
	if err != nil {
		return sameclaim.Judgement{}, err
	}
	return sameclaim.Judgement{Verdict: reply.Verdict, Reason: segment.Shorten(line(reply.Reason), longestReason)}, nil
}

type embedder struct{ client *Client }

// Name gives the embedding model's name.
func (e embedder) Name() string { return e.client.config.Embedding }

// Small embedding models refuse more than 512 tokens a text, and some servers more than 32 texts a request.
const longestEmbedded, embeddedAtOnce = 1000, 32

// Embed gives a vector for each text.
func (e embedder) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	for batch := range slices.Chunk(texts, embeddedAtOnce) {
		some, err := e.embedBatch(ctx, batch)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, some...)
	}
	return vectors, nil
}

func (e embedder) embedBatch(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	c, input := e.client, make([]string, len(texts))
	for i, text := range texts {
		input[i] = segment.Shorten(line(text), longestEmbedded)
	}
	err = c.persist(ctx, func() error {
		if err := c.requireLocal(ctx, e.Name()); err != nil {
			return err
		}
		return c.spend(ctx, tokensIn(input...), true, func() (int, error) {
			response, err := c.api.CreateEmbeddings(ctx, openai.EmbeddingRequestStrings{Input: input, Model: openai.EmbeddingModel(e.Name())})
			if err != nil {
				return 0, err
			}
			used := response.Usage.TotalTokens
			if used <= 0 {
				used = tokensIn(input...)
			}
			vectors, err = inOrder(response.Data, len(input))
			return used, err
		})
	})
	return vectors, err
}

func inOrder(embeddings []openai.Embedding, texts int) ([][]float32, error) {
	vectors := make([][]float32, texts)
	for _, embedding := range embeddings {
		if embedding.Index >= 0 && embedding.Index < texts {
			vectors[embedding.Index] = embedding.Embedding
		}
	}
	if slices.ContainsFunc(vectors, func(vector []float32) bool { return len(vector) == 0 || len(vector) != len(vectors[0]) }) {
		return nil, &Failure{Kind: Unusable, Problem: "the model's server did not send one embedding for each text"}
	}
	return vectors, nil
}
