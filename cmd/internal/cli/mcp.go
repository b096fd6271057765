package cli

import (
	"context"
	"net/http"
	"sync"

	"stemma/cmd/internal/app"

	"github.com/spf13/cobra"

	"stemma/web/client"
	"stemma/web/mcp"
)

func mcpCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve an assistant on standard input and output",
		Long: "Serve the Model Context Protocol on standard input and output, for an assistant that starts it.\n" +
			"With a steward's token the assistant can also propose claims and readings, as suggestions under its own name.",
		Example: "  stemma mcp\n  STEMMA_TOKEN=... stemma mcp --server https://stemma.example.org",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// Calls take turns, as each may need the data folder to itself.
			var turn sync.Mutex
			return mcp.Relay(command.Context(), command.InOrStdin(), command.OutOrStdout(), app.Version(),
				func(_ context.Context, adds bool, call func(string, *http.Client) error) error {
					turn.Lock()
					defer turn.Unlock()
					s.Creates = adds
					return withClient(command, s, func(_ context.Context, server *client.Client) error { return call(server.URL, server.WithToken()) })
				})
		},
	}
	s.register(command.Flags())
	return command
}
