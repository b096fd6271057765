package citations

import (
	"embed"

	"stemma/graph/follow"
	"stemma/readings/assist/citing"
	"stemma/segment/english"
	"stemma/segment/ident"
	"stemma/segment/names"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, citing.Code, english.Code, ident.Code, names.Code)
