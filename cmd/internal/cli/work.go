package cli

import (
	"errors"
	"fmt"

	"stemma/cmd/internal/app"

	"github.com/spf13/cobra"
)

func workCommand() *cobra.Command {
	s := settings{Config: app.Config{Worker: true, Creates: true}}
	var allowedHosts []string
	command := &cobra.Command{
		Use:   "work",
		Short: "Run the workers alone, beside servers on other machines",
		Long: "Fetch, divide and link documents for the servers that share the same Neo4j, PostgreSQL and S3 bucket.\n" +
			"Each process needs a data folder of its own, which holds nothing that it cannot make again.",
		Example: "  stemma work --neo4j bolt://db --postgres postgres://db/stemma --s3 https://s3.example.org/stemma",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			ctx := command.Context()
			if err := s.requireShared("stemma work"); err != nil {
				return err
			}
			names, err := hostNames(allowedHosts, s.metrics)
			if err != nil {
				return err
			}
			s.LocalModels.StandIn = standIn(command)
			a, err := app.Open(ctx, s.Config, command.ErrOrStderr())
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, a.Close(ctx)) }()
			metrics, err := a.ServeMetrics(ctx, s.metrics, names)
			if err != nil {
				return err
			}
			command.Printf("Stemma is working (data in %s)\n%s", s.Data, metrics)
			defer keepModels(command, a, s)()
			return a.KeepHouse(ctx)
		},
	}
	s.registerLasting(command.Flags())
	registerHosts(command.Flags(), &allowedHosts)
	return command
}

// requireShared refuses a part of an installation that the other parts could not reach.
func (s *settings) requireShared(part string) error {
	if s.Neo4j == "" || s.Postgres == "" || s.S3 == "" {
		return fmt.Errorf("%s shares its work with other processes, so it needs --neo4j, --postgres and --s3", part)
	}
	return nil
}
