package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"stemma/internal/folder"
	"stemma/internal/web"
	"stemma/internal/web/client"
)

const lockPoll = 200 * time.Millisecond

// openOrFind opens the app, or finds the server that holds its folder. It waits for a holder that is no server.
func openOrFind(command *cobra.Command, s settings) (*app, folder.Holder, error) {
	ctx := command.Context()
	for told := false; ; told = true {
		a, err := openApp(ctx, s, command.ErrOrStderr())
		if !errors.Is(err, folder.ErrInUse) {
			return a, folder.Holder{}, err
		}
		if holder, ok := folder.HolderOf(s.data); ok {
			return nil, holder, nil
		}
		if !told {
			command.PrintErrf("Waiting for another stemma command to finish with %s\n", s.data)
		}
		select {
		case <-ctx.Done():
			return nil, folder.Holder{}, ctx.Err()
		case <-time.After(lockPoll):
		}
	}
}

// withClient runs work against the server that holds the data folder, or else against one in this process.
func withClient(command *cobra.Command, s settings, work func(context.Context, *client.Client) error) (err error) {
	ctx := command.Context()
	a, holder, err := openOrFind(command, s)
	if err != nil {
		return err
	}
	if a != nil {
		defer func() { err = errors.Join(err, a.close(ctx)) }()
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return fmt.Errorf("listen on loopback: %w", err)
		}
		holder, _ = a.serve(listener, web.Config{})
	} else if s.offline && !holder.Offline {
		command.PrintErrf("The server at %s does the work, and it is not offline.\n", holder.URL)
	}
	// A transport of our own, so that no proxy from the environment sees the token.
	transport := &http.Transport{}
	defer transport.CloseIdleConnections()
	return work(ctx, &client.Client{URL: holder.URL, Token: holder.Token, HTTP: &http.Client{Transport: transport}})
}
