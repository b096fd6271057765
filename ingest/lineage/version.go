package lineage

import (
	"embed"

	"stemma/graph/follow"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/drift"
	"stemma/segment/english"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, citecheck.Code, citing.Code, drift.Code, english.Code)
