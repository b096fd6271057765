package stance

import "embed"

// Code is the package's source with its weights, which goes into the version of each rule that depends on it.
//
//go:embed *.go weights.json
var Code embed.FS
