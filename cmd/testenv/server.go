package testenv

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// Server is a database in a temporary folder, on a free loopback port.
// It ends, and its folder goes, with the process that started it.
type Server struct {
	URL string

	address, folder string
	how             launch
	// lifeline is the supervisor's input. The system closes it however this process ends.
	lifeline io.Closer
	ended    chan struct{}
	// borrowed says that another process started the server, and will stop it.
	borrowed bool
}

// launch says how to run a server.
type launch struct {
	command    []string
	stopSignal string
	// unprivileged is for a server that refuses to run as root.
	unprivileged bool
	// probe succeeds once the server is ready.
	probe func(context.Context) error
}

// supervisor runs a command until that ends or its own input does, then removes the folder.
// A command that ends while there is a file "down" is run again once that is removed.
const supervisor = `folder=$1 signal=$2; shift 2
exec 3<&0
(read -r _ <&3
	while rm -f down; do kill -s "$signal" "$(cat pid)"; sleep 1; done) & watcher=$!
while "$@" 3<&- & echo $! >pid; wait $!; [ -e down ]; do
	rm pid
	while [ -e down ]; do sleep 0.1; done
done
kill "$watcher"
rm -rf "$folder"`

const (
	startLimit    = 4 * time.Minute
	probeInterval = 100 * time.Millisecond
)

func newServer(name string) (*Server, error) {
	address, err := FreeAddress()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "stemma-"+name+"-")
	return &Server{address: address, folder: folder}, err
}

// handedOut keeps two servers that have yet to start from getting one address.
var handedOut sync.Map

// FreeAddress gives a loopback address on which nothing listens. It lies below the ports
// that systems give to outgoing connections, so it is still free after a restart.
func FreeAddress() (address string, err error) {
	for range 100 {
		address = fmt.Sprint("127.0.0.1:", 10_000+rand.IntN(20_000))
		if _, taken := handedOut.LoadOrStore(address, true); taken {
			continue
		}
		var listener net.Listener
		if listener, err = net.Listen("tcp", address); err == nil {
			return address, listener.Close()
		}
	}
	return "", fmt.Errorf("found no free port: %w", err)
}

func (s *Server) port() string { return portOf(s.address) }

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

func (s *Server) start(ctx context.Context, how launch) (err error) {
	defer func() {
		if err != nil {
			s.Stop()
		}
	}()
	s.how = how
	log, err := os.Create(filepath.Join(s.folder, "output"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command("sh", append([]string{"-c", supervisor, "sh", s.folder, how.stopSignal}, how.command...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.folder, log, log
	if err := detach(cmd, how.unprivileged); err != nil {
		return err
	}
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.lifeline, s.ended = lifeline, make(chan struct{})
	go func() {
		_ = cmd.Wait() // The server's output says more than the supervisor's status.
		close(s.ended)
	}()
	if err := s.await(ctx, how.probe); err != nil {
		output, _ := io.ReadAll(io.NewSectionReader(log, 0, 1<<20))
		return fmt.Errorf("%w\n%s", err, tail(output))
	}
	return nil
}

func (s *Server) await(ctx context.Context, probe func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for {
		err := probe(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-s.ended:
			return errors.New("the server ended as it started")
		case <-ctx.Done():
			return fmt.Errorf("the server did not answer: %w", err)
		case <-time.After(probeInterval):
		}
	}
}

// Crash ends the server without warning, runs meanwhile, and starts it again on the same data.
func (s *Server) Crash(ctx context.Context, meanwhile func()) error {
	const crash = `touch down && kill -s "$1" "$(cat pid)" && while [ -e pid ]; do sleep 0.05; done`
	cmd := exec.CommandContext(ctx, "sh", "-c", crash, "sh", s.how.stopSignal)
	cmd.Dir = s.folder
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	func() {
		// Other tests need the server, however meanwhile ends.
		defer os.Remove(filepath.Join(s.folder, "down"))
		meanwhile()
	}()
	return s.await(ctx, s.how.probe)
}

// Stop ends the server and removes its data.
func (s *Server) Stop() {
	if s.lifeline != nil {
		_ = s.lifeline.Close()
		<-s.ended
	}
	_ = os.RemoveAll(s.folder)
}

func tail(output []byte) []byte { return output[max(0, len(output)-3000):] }
