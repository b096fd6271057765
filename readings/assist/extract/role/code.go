package role

import "embed"

// Code is the package's source with its weights, which goes into the version of each rule that depends on it.
//
//go:embed *.go *.bin
var Code embed.FS
