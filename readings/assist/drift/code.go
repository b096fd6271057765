package drift

import "embed"

// Code is the package's source and weights, which go into the version of each rule that depends on them.
//
//go:embed *.go link_weights.txt
var Code embed.FS
