package neo4j_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"stemma/internal/graph"
	"stemma/internal/testenv"
)

// The states of the line between a store and the real server.
const (
	lineUp int32 = iota
	lineCut
	lineSilent
)

// line passes bytes on while it is up.
type line struct {
	state *atomic.Int32
	to    net.Conn
}

func (l line) Write(data []byte) (int, error) {
	switch l.state.Load() {
	case lineCut:
		return 0, net.ErrClosed
	case lineSilent:
		return len(data), nil
	}
	return l.to.Write(data)
}

// relay gives a URI that reaches the test's server through a line.
func relay(t *testing.T, uri string, state *atomic.Int32) string {
	t.Helper()
	address, err := url.Parse(uri)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(line{state, to}, from)
		_ = to.Close()
	}
	go func(host string) {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", host); err == nil {
				go pass(server, client)
				go pass(client, server)
			}
		}
	}(address.Host)
	address.Host = listener.Addr().String()
	return address.String()
}

func TestOutageAndRecovery(t *testing.T) {
	var state atomic.Int32
	store := open(t, relay(t, testenv.Neo4j(t), &state))
	write := func(ctx context.Context) error {
		return store.Apply(ctx, graph.Change{ID: "one", Events: []graph.Event{{}}})
	}
	read := func(ctx context.Context) error {
		_, err := store.Get(ctx, []graph.Key{"src_a"})
		return err
	}
	for _, test := range []struct {
		name  string
		state int32
		call  func(context.Context) error
	}{{"write, cut", lineCut, write}, {"read, cut", lineCut, read}, {"read, silent", lineSilent, read}} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		state.Store(test.state)
		if err := test.call(ctx); !errors.Is(err, graph.ErrUnavailable) {
			t.Errorf("%s: got %v, want ErrUnavailable", test.name, err)
		}
		state.Store(lineUp)
		must(t, test.call(ctx))
		cancel()
	}
}
