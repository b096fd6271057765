package encoder

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// config is a model's config.json.
type config struct {
	Type         string         `json:"model_type"`
	Activation   string         `json:"hidden_act"`
	Width        int            `json:"hidden_size"`
	InnerWidth   int            `json:"intermediate_size"`
	Heads        int            `json:"num_attention_heads"`
	Layers       int            `json:"num_hidden_layers"`
	MaxTokens    int            `json:"max_position_embeddings"`
	Vocabulary   int            `json:"vocab_size"`
	Epsilon      float32        `json:"layer_norm_eps"`
	Labels       map[int]string `json:"id2label"`
	Buckets      int            `json:"position_buckets"`
	SharedKeys   bool           `json:"share_att_key"`
	Convolutions int            `json:"conv_kernel_size"`
}

func readConfig(path string) (config, error) {
	var c config
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("read %s: %w", path, err)
	}
	v3 := c.isDeBERTa() && c.Buckets > 0 && c.SharedKeys && c.Convolutions == 0
	if c.Type != "bert" && !v3 || c.Activation != "gelu" {
		return c, fmt.Errorf("the model is a %q with %q, and only BERT and DeBERTa-v3 with GELU can be run", c.Type, c.Activation)
	}
	if slices.Min([]int{c.Width, c.InnerWidth, c.Heads, c.Layers, c.MaxTokens}) < 1 || c.Width%(16*c.Heads) != 0 {
		return c, fmt.Errorf("the model's %d heads must each be a multiple of 16 wide, and are %d wide together", c.Heads, c.Width)
	}
	return c, nil
}

func (c config) isDeBERTa() bool { return c.Type == "deberta-v2" }

func (c config) headWidth() int { return c.Width / c.Heads }

func (c config) labels() []string {
	labels := make([]string, len(c.Labels))
	for i := range labels {
		labels[i] = c.Labels[i]
	}
	return labels
}
