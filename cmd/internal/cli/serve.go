package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/folder"
	"stemma/web"
	"stemma/web/receipts"
)

const (
	defaultListen = "127.0.0.1:8080"
	clearInterval = time.Hour
)

type serveSettings struct {
	settings
	listen       string
	allowedHosts []string
	demo         bool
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
	s.registerLasting(command.Flags())
	registerHosts(command.Flags(), &s.allowedHosts)
	command.Flags().BoolVar(&s.idle, "no-workers", false, "leave the jobs to processes that run 'stemma work'")
	command.Flags().StringVar(&s.listen, "listen", defaultListen, "the `address` to listen on")
	command.Flags().BoolVar(&s.demo, "demo", false, "add a few invented sample papers, with readings")
	command.Flags().StringVar(&s.publicURL, "public-url", "", "the `URL` at which the public reaches this server; visitors then see only openly licensed texts whole")
	return command
}

func serve(command *cobra.Command, s serveSettings) (err error) {
	ctx := command.Context()
	if s.publicURL, err = origin("--public-url", s.publicURL); err != nil {
		return err
	}
	names, err := hostNames(s.allowedHosts, s.publicURL, s.listen, s.metrics)
	if err != nil {
		return err
	}
	if err := s.requireShared("--no-workers"); s.idle && err != nil {
		return err
	}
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
	metrics, err := a.serveMetrics(ctx, s.metrics, names)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	if !onLoopback(listener) && s.publicURL == "" {
		command.PrintErrf("Anyone who can connect to %s can read the full text of every source. Set --public-url to hold visitors to the licences.\n", s.listen)
	}
	holder := a.serve(listener, web.Config{PublicURL: s.publicURL, Hosts: web.Hosts{Names: names, Dotless: s.publicURL != ""}})
	holder.Offline = s.offline
	if err := a.folder.Publish(holder); err != nil {
		return err
	}
	command.Print(s.greeting(holder.URL, firstAccount) + metrics)
	return a.keepHouse(ctx)
}

func onLoopback(listener net.Listener) bool {
	address, ok := listener.Addr().(*net.TCPAddr)
	return ok && address.IP.IsLoopback()
}

func (s serveSettings) greeting(localURL, firstAccount string) string {
	greeting := fmt.Sprintf("Stemma is at %s (data in %s)\n", localURL, s.data)
	if s.publicURL != "" {
		greeting += fmt.Sprintf("The public reaches it at %s\n", s.publicURL)
	}
	if firstAccount != "" {
		greeting += fmt.Sprintf("Make the first account, once, at %s\n", cmp.Or(s.publicURL, localURL)+firstAccount)
	}
	return greeting
}

// keepHouse clears expired secrets and receipts now and then, until the context ends or serving fails.
func (a *app) keepHouse(ctx context.Context) error {
	for {
		if err := errors.Join(a.Accounts.ClearExpired(ctx), receipts.ClearExpired(ctx, a.Graph)); err != nil && ctx.Err() == nil {
			a.Log.WarnContext(ctx, "will try again", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case err := <-a.failed:
			return fmt.Errorf("serve: %w", err)
		case <-time.After(clearInterval):
		}
	}
}
