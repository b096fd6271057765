package testenv

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// Server is a database in a temporary folder, on a free loopback port.
// It ends, and its folder goes, with the process that started it.
type Server struct {
	URL string

	address, folder string
	// lifeline is the supervisor's input. The system closes it however this process ends.
	lifeline io.Closer
	ended    chan struct{}
	// held is the lock on a server that outlasts this process.
	held *flock.Flock
}

// launch says how to run a server.
type launch struct {
	command    []string
	stopSignal string
	// keeper, if it is set, is a process for as long as which the server stays.
	keeper int
	// unprivileged is for a server that refuses to run as root.
	unprivileged bool
	// probe succeeds once the server is ready.
	probe func(context.Context) error
}

// supervisor runs a command until that ends or its own input does, then removes the folder.
const supervisor = `folder=$1 signal=$2 keeper=$3; shift 3
exec 3<&0
"$@" 3<&- & server=$!
(read -r _ <&3
	while [ "$keeper" != 0 ] && kill -0 "$keeper"; do sleep 1; done
	while kill -s "$signal" "$server"; do sleep 1; done) & watcher=$!
wait "$server"
kill "$watcher"
rm -rf "$folder"`

const (
	startLimit    = 4 * time.Minute
	probeInterval = 100 * time.Millisecond
)

func newServer(name string) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	folder, err := os.MkdirTemp("", folderPrefix(name))
	return &Server{address: listener.Addr().String(), folder: folder}, err
}

func folderPrefix(name string) string { return "stemma-" + name + "-" }

func (s *Server) port() string {
	_, port, _ := net.SplitHostPort(s.address)
	return port
}

func (s *Server) start(ctx context.Context, how launch) (err error) {
	defer func() {
		// Stopping waits for the keeper, which waits for this process.
		if err != nil && how.keeper == 0 {
			s.Stop()
		}
	}()
	log, err := os.Create(filepath.Join(s.folder, "output"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command("sh", append([]string{"-c", supervisor, "sh", s.folder, how.stopSignal, strconv.Itoa(how.keeper)}, how.command...)...)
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

// Stop ends the server and removes its data.
func (s *Server) Stop() {
	if s.lifeline != nil {
		_ = s.lifeline.Close()
		<-s.ended
	}
	_ = os.RemoveAll(s.folder)
}

func tail(output []byte) []byte { return output[max(0, len(output)-3000):] }
