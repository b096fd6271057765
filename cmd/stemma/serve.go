package main

import (
	"errors"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"stemma/internal/folder"
	"stemma/internal/web"
)

type serveSettings struct {
	settings
	listen string
	demo   bool
}

func serveCommand() *cobra.Command {
	var s serveSettings
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Run the pages, the API and the workers",
		Example: "  stemma serve --demo\n  stemma serve --neo4j bolt://localhost --postgres postgres://localhost/stemma",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return serve(command, s) },
	}
	s.register(command.Flags())
	command.Flags().StringVar(&s.listen, "listen", "127.0.0.1:8080", "the `address` to listen on")
	command.Flags().BoolVar(&s.demo, "demo", false, "add a few invented sample papers, with readings")
	return command
}

func serve(command *cobra.Command, s serveSettings) (err error) {
	ctx := command.Context()
	a, other, err := openOrFind(command, s.settings)
	if err != nil {
		return err
	}
	if a == nil {
		return fmt.Errorf("%w %s, and serves it at %s", folder.ErrInUse, s.data, other.URL)
	}
	defer func() { err = errors.Join(err, a.close(ctx)) }()
	if s.demo {
		if err := loadDemo(ctx, a.Site); err != nil {
			return fmt.Errorf("load the demo: %w", err)
		}
	}
	firstAccount, err := a.Accounts.FirstAccountLink(ctx)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	holder, failed := a.serve(listener, web.Config{})
	holder.Offline = s.offline
	if err := a.folder.Publish(holder); err != nil {
		return err
	}
	greeting := fmt.Sprintf("Stemma is at %s (data in %s)\n", holder.URL, s.data)
	if firstAccount != "" {
		greeting += fmt.Sprintf("Make the first account, once, at %s\n", holder.URL+firstAccount)
	}
	command.Print(greeting)
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return fmt.Errorf("serve: %w", err)
	}
}
