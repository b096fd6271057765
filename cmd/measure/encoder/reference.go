package encoder

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"stemma/readings/assist/model"
)

//go:embed reference.py
var referenceScript string

// A reference is a running reference.py.
type reference struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

type request struct {
	Library string `json:"library"`
	Model   string `json:"model"` // its folder
	File    string `json:"file"`  // what ONNX Runtime runs
	// Either Texts or Pairs are one batch.
	Texts []string     `json:"texts"`
	Pairs []model.Pair `json:"pairs"`
}

type reply struct {
	Versions string
	IDs      [][]int32
	Outputs  [][]float32
	Seconds  float64 // of CPU time, without tokenising
}

func startReference(ctx context.Context, python string) (*reference, error) {
	process := exec.CommandContext(ctx, python, "-c", referenceScript) //nolint:gosec // The user names it.
	// An idle thread that spins would be charged to the reference.
	process.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "TOKENIZERS_PARALLELISM=false")
	process.Stderr = os.Stderr
	requests, inErr := process.StdinPipe()
	replies, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("start the reference: %w", err)
	}
	return &reference{process, requests, json.NewDecoder(replies)}, nil
}

func (r *reference) ask(question request) (answer reply, err error) {
	if err = json.NewEncoder(r.requests).Encode(question); err == nil {
		err = r.replies.Decode(&answer)
	}
	if err != nil {
		return reply{}, fmt.Errorf("ask the reference, for which -python needs torch, transformers and onnxruntime: %w", err)
	}
	return answer, nil
}

func (r *reference) Close() error { return errors.Join(r.requests.Close(), r.process.Wait()) }
