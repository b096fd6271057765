// Package download brings the local models' files to this machine, and vouches for them.
// Each file is pinned by commit and SHA-256, so it does not matter who serves it.
package download

import (
	"fmt"
	"path"
)

// Model is one commit of a repository on a model hub.
type Model struct {
	// Job says in a few words what Stemma uses the model for.
	Job                   string
	Repo, Commit, Licence string
	Files                 []File
}

// File is one of a model's files.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// Pinned lists the models that embed, rank and entail, in that order. The small ones are first, so search gains soonest.
func Pinned() []Model {
	return []Model{{
		Job: "sentence vectors", Repo: "sentence-transformers/all-MiniLM-L6-v2",
		Commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", Licence: "Apache-2.0",
		Files: []File{
			{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
			{"tokenizer.json", 466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
			{"model.safetensors", 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
		},
	}, {
		Job: "reranking", Repo: "cross-encoder/ms-marco-MiniLM-L6-v2",
		Commit: "233902d25c440f23af6f7d6e94d2946bac0bee0a", Licence: "Apache-2.0",
		Files: []File{
			{"config.json", 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"},
			{"tokenizer.json", 711396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"},
			{"model.safetensors", 90870598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"},
		},
	}, {
		Job: "entailment", Repo: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
		Commit: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb", Licence: "MIT",
		Files: []File{
			{"config.json", 1090, "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57"},
			{"tokenizer.json", 8656646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"},
			{"model.safetensors", 368877646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"},
		},
	}}
}

// Name gives the repository's name without its owner.
func (m Model) Name() string { return path.Base(m.Repo) }

// Size gives the bytes of all the model's files.
func (m Model) Size() (size int64) {
	for _, file := range m.Files {
		size += file.Size
	}
	return size
}

// Path is where a hub keeps the model's files. The cache uses it too, so a cache can be copied, or served as a mirror.
func (m Model) Path() string { return path.Join(m.Repo, "resolve", m.Commit) }

// Megabytes words a size for people.
func Megabytes(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }
