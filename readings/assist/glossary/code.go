package glossary

import "embed"

// Code is the package's source, which goes into the version of each rule that depends on it.
//
//go:embed *.go
var Code embed.FS
