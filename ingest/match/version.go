package match

import (
	"embed"

	"stemma/graph/follow"
	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/readings/assist/sameclaim"
	"stemma/segment/english"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, drift.Code, sameclaim.Code, model.Code, english.Code)
