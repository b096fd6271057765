package tasks

import (
	"embed"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings/alarms/trace"
)

//go:embed *.go
var code embed.FS

var version = follow.VersionOf(code, graph.Code, trace.Code)
