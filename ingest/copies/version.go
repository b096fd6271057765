package copies

import (
	"embed"

	"stemma/graph/follow"
	"stemma/segment/anchor"
	"stemma/segment/collate"
	"stemma/segment/english"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, anchor.Code, collate.Code, english.Code)
