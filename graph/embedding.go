package graph

// Embedding is where one model places a claim's wording. It can be made again.
type Embedding struct {
	Meta
	Claim   Key    `json:"claim"`
	Model   string `json:"model"`
	Wording string `json:"wording"`
	// Vector has one signed byte for each dimension.
	Vector  []byte `json:"vector"`
	Created Time   `json:"created"`
}

// EmbeddingKey gives a claim one embedding, which another model or wording replaces.
func EmbeddingKey(claim Key) Key { return KeyOf(LabelEmbedding, string(claim)) }

// EmbeddingsByModel lists a model's embeddings, oldest first.
var EmbeddingsByModel = listing[Embedding](Index{Name: "embeddings_by_model", Equal: []string{"model"}, Sort: "created"})
