package app

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
)

// ModelSettings say where the local models are kept, and where they come from. The zero value has no models.
type ModelSettings struct {
	// Dir is the cache, and From a hub's URL or a folder.
	Dir, From string
	// Off leaves the models alone, even if they are there.
	Off bool
	// StandIn is set by tests, and answers in place of the models.
	StandIn       model.Reader
	StandInAsReal bool
}

// Cache gives the models' folder.
func (s ModelSettings) Cache() download.Cache {
	return download.Cache(download.ExpandHome(strings.TrimSpace(s.Dir)))
}

// Open gives the models, or nil if there are to be none. Offline they can still be copied from a folder.
func (s ModelSettings) Open(offline bool, log *slog.Logger) (*local.Models, error) {
	if s.Off {
		return nil, nil
	}
	from, err := download.ParseSource(s.From)
	if err != nil {
		return nil, fmt.Errorf("--models-from: %w", err)
	}
	if s.Cache() == "" && s.From != "" {
		return nil, errors.New("--models-dir is empty; give a folder, or --no-models")
	}
	if offline && from.Remote() {
		from = nil
	}
	return local.Open(local.Config{Cache: s.Cache(), From: from, StandIn: s.StandIn, StandInAsReal: s.StandInAsReal, Log: log}), nil
}
