package lineage

import (
	"embed"

	"stemma/graph/follow"
	"stemma/readings/assist/citecheck"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/drift"
	"stemma/readings/assist/extract/role"
	"stemma/readings/assist/glossary"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
	"stemma/readings/assist/stance/question"
	"stemma/segment/english"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, citecheck.Code, citing.Code, drift.Code, glossary.Code, stance.Code, question.Code, role.Code, model.Code, english.Code)

// Version changes with the code and word lists that the citation check judges by.
func Version() int { return version() }
