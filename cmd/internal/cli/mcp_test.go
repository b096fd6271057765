package cli_test

import (
	"io"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stemma/cmd/internal/cli"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestAssistantOnStandardInputLeavesTheFolderFree(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		fromClient, toServer := io.Pipe()
		fromServer, toClient := io.Pipe()
		stderr, exited := lab.NewOutput(), make(chan int, 1)
		p := l.Process("", toClient, stderr, []string{"mcp"})
		p.Stdin = fromClient
		go func() { exited <- cli.Run(t.Context(), p) }()
		hers := lab.ConnectAssistant(t, &sdk.IOTransport{Reader: fromServer, Writer: toServer})

		hers.Refused("search", lab.Fields{"query": "ferns"}, "there is no data folder")
		l.Arxiv.Add(arxivtest.Invent("2403.00001"))
		hers.Call("add_source", lab.Fields{"ref": "2403.00001"})
		id := l.AddPaper(arxivtest.Invent("2403.00001"))
		expect.Equal(t, "the hit", hers.Call("search", lab.Fields{"query": "ferns"}).Hits[0].Source, id)
		l.Serve()
		instance := hers.Call("list_claims", lab.Fields{"source": id}).Instances[0].Instance
		hers.Refused("propose_reading", lab.Fields{"instance": instance, "verdict": "supports", "note": ""}, "token")

		expect.NoError(t, hers.Session.Close())
		expect.Equal(t, "the exit code, with "+stderr.String(), <-exited, 0)
	})
}
