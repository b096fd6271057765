// Package datafolder gives measurements a library of real documents, added as a user adds them.
package datafolder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"stemma/cmd/internal/app"
	"stemma/cmd/internal/cli"
	"stemma/readings/assist/model"
)

// Open gives a data folder once its words can be searched. If there is none yet, it first adds the documents.
func Open(ctx context.Context, data, documents string, models model.Reader) (*app.App, error) {
	if _, err := os.Stat(data); errors.Is(err, os.ErrNotExist) && cli.Run(ctx, cli.Process{
		Args: []string{"add", "--wait-for-models", "--offline", "--data", data, documents}, Env: func(string) string { return "" },
		Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: os.Stderr, Models: models,
	}) != 0 {
		return nil, fmt.Errorf("the documents in %s could not be added", documents)
	}
	a, err := app.Open(ctx, app.Config{Data: data, Offline: true, Idle: true, LocalModels: app.ModelSettings{StandIn: models}}, os.Stderr)
	if err != nil {
		return nil, err
	}
	if _, err := a.Index.Await(ctx, time.Hour); err != nil {
		return nil, errors.Join(err, a.Close(ctx))
	}
	return a, nil
}
