package main

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"stemma/internal/folder"
	"stemma/internal/graph"
	"stemma/internal/graph/archive"
	"stemma/internal/graph/blob"
	"stemma/internal/graph/follow"
	"stemma/internal/graph/neo4j"
	"stemma/internal/graph/sqlite"
	"stemma/internal/ingest"
	"stemma/internal/ingest/attribute"
	"stemma/internal/ingest/cite"
	"stemma/internal/ingest/copies"
	"stemma/internal/ingest/match"
	"stemma/internal/readings"
	"stemma/internal/readings/queue"
	"stemma/internal/readings/view"
	"stemma/internal/search"
	"stemma/internal/web"
	"stemma/internal/web/accounts"
	"stemma/internal/web/site"
)

const shutdownGrace = 10 * time.Second

// app is one running Stemma: its folder, stores, workers and index.
type app struct {
	*site.Site
	folder  *folder.Folder
	closers []func(context.Context) error
}

// openApp takes the data folder and starts the workers. It gives folder.ErrInUse if another process has it.
func openApp(ctx context.Context, s settings, logTo io.Writer) (*app, error) {
	stores, err := s.stores()
	if err != nil {
		return nil, err
	}
	held, err := folder.Lock(s.data)
	if err != nil {
		return nil, err
	}
	log := slog.New(slog.NewTextHandler(logTo, &slog.HandlerOptions{Level: slog.LevelWarn}))
	a := &app{Site: &site.Site{Log: log, Version: version(), Offline: s.offline}, folder: held}
	a.closeLater(held.Unlock)
	if err := a.wire(ctx, s, stores); err != nil {
		return nil, errors.Join(err, a.close(ctx))
	}
	return a, nil
}

func (a *app) wire(ctx context.Context, s settings, stores folder.Stores) error {
	if err := a.folder.Check(stores); err != nil {
		return err
	}
	store, err := a.openStore(ctx, s, stores)
	if err != nil {
		return err
	}
	a.closeLater(store.Close)
	a.Graph = graph.New(store, time.Now)
	blobs, err := blob.New(blob.Folder(a.folder.Blobs()))
	if err != nil {
		return err
	}
	a.Blobs = blobs
	if s.fill != nil {
		err = errors.Join(a.folder.Stamp(stores), s.fill(ctx, a.Graph, blobs))
	} else {
		err = archive.Unfinished(ctx, a.Graph)
	}
	if err != nil {
		return err
	}
	work := s.outside
	work.Graph, work.Blobs, work.Log = a.Graph, blobs, a.Log
	work.JobsFile, work.PostgresURL, work.Offline = a.folder.Jobs(), s.postgres, s.offline
	if a.Pipeline, err = ingest.Open(ctx, work); err != nil {
		return err
	}
	a.closers = append(a.closers, a.Pipeline.Close)
	if err := a.folder.Stamp(stores); err != nil {
		return err
	}
	if a.Index, err = search.Open(ctx, a.folder.Index(), a.Graph, blobs, a.Log); err != nil {
		return err
	}
	a.closeLater(a.Index.Close)
	a.Queue = queue.NewFollower(a.Graph)
	a.closeLater(a.Queue.Start(ctx, a.Log))
	a.Desk, a.Views, a.Accounts = readings.NewDesk(a.Graph, blobs), view.NewReader(a.Graph, blobs, s.publicURL != ""), accounts.New(a.Graph)
	a.Derived = follow.New(a.Graph, a.Log, a.rules(blobs)...)
	a.closeLater(follow.Background(ctx, a.Log, a.Derived.CatchUp))
	if s.idle {
		return nil
	}
	// Nobody waits for this follower, so a slow model holds up nothing.
	consulting := follow.New(a.Graph, a.Log, a.Pipeline.Model().Matching().Rules(a.Graph, a.Index)...)
	a.closeLater(follow.Background(ctx, a.Log, consulting.CatchUp))
	return a.Pipeline.Start(ctx)
}

// rules lists what is derived from sources as they come and change. Each rule sees the work of those before it.
func (a *app) rules(blobs *blob.Store) []follow.Rule {
	return []follow.Rule{
		cite.Rule(a.Graph, blobs),
		copies.Rule(a.Graph, blobs),
		attribute.Rule(a.Graph, blobs),
		match.Rule(a.Graph, a.Index),
	}
}

func (a *app) openStore(ctx context.Context, s settings, stores folder.Stores) (graph.Store, error) {
	if stores == folder.Server {
		return neo4j.Open(ctx, s.neo4j)
	}
	return sqlite.Open(ctx, a.folder.Graph())
}

func (a *app) closeLater(closer func() error) {
	a.closers = append(a.closers, func(context.Context) error { return closer() })
}

// close stops things in the reverse order of their starting, even if ctx has ended.
func (a *app) close(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer(ctx))
	}
	return err
}

// serve answers on the listener until the app closes. It returns how the folder's
// owner reaches the app, and a channel that gives the error if serving fails.
func (a *app) serve(listener net.Listener, config web.Config) (folder.Holder, <-chan error) {
	config.OwnerToken = rand.Text()
	server := &http.Server{
		Handler:           web.New(a.Site, config),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	a.closers = append(a.closers, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, shutdownGrace/3)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			return server.Close()
		}
		return nil
	})
	return folder.Holder{URL: localURL(listener.Addr()), Token: config.OwnerToken}, failed
}

// localURL gives the address at which this machine reaches a listener.
func localURL(address net.Addr) string {
	host, port, _ := net.SplitHostPort(address.String())
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}
