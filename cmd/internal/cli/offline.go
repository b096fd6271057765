package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"stemma/web/client"
	"stemma/web/operations"
)

// withClientForText is withClient for a command that gives the model text to read. A server that is
// running already follows its own flags, so with --offline the command stops if that server's model is elsewhere.
func withClientForText(command *cobra.Command, s settings, work func(context.Context, *client.Client) error) error {
	return withClient(command, s, func(ctx context.Context, server *client.Client) error {
		if !s.Offline {
			return work(ctx, server)
		}
		const remedy = "Start that server with --offline, or leave the flag out here"
		switch model, err := client.Get[operations.ModelStatus](ctx, server, "/model?locate=true"); {
		case err != nil:
			return err
		case model.Set && model.Remote == nil:
			return errors.New("--offline: the running server would give the text to its model, and cannot tell where that runs. " + remedy)
		case model.Set && *model.Remote:
			return errors.New("--offline: the running server would send the text to a model on another machine. " + remedy)
		}
		return work(ctx, server)
	})
}
