package testenv

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"time"
)

// Process is a Stemma in a process of its own, which can be killed.
type Process struct {
	cmd     *exec.Cmd
	printed printed
	ended   chan struct{}
	err     error
}

// printed is written by a process while others read it.
type printed struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (p *printed) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.text.Write(data)
}

// StartProcess starts a command, and keeps all that it prints.
func StartProcess(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.printed, &p.printed
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.err = cmd.Wait()
		close(p.ended)
	}()
	return p, nil
}

// Output gives what the process has printed.
func (p *Process) Output() string {
	p.printed.mutex.Lock()
	defer p.printed.mutex.Unlock()
	return p.printed.text.String()
}

// Await waits until the process prints something, and gives the pattern's last group.
func (p *Process) Await(ctx context.Context, pattern string) (string, error) {
	wanted := regexp.MustCompile(pattern)
	for ended := false; ; {
		if found := wanted.FindStringSubmatch(p.Output()); found != nil {
			return found[len(found)-1], nil
		} else if ended {
			return "", fmt.Errorf("the process ended without printing %q:\n%s", pattern, tail([]byte(p.Output())))
		}
		select {
		case <-p.ended:
			ended = true
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// PID gives the process's number.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Wait returns once the process has ended, with its last words if it failed.
func (p *Process) Wait() error {
	if <-p.ended; p.err != nil {
		return fmt.Errorf("%w:\n%s", p.err, tail([]byte(p.Output())))
	}
	return nil
}

// Stop interrupts the process, and waits for it.
func (p *Process) Stop() error {
	_ = p.cmd.Process.Signal(os.Interrupt) // it may have ended by itself
	return p.Wait()
}

// Kill ends the process as kill -9 does.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have ended by itself
	<-p.ended
}
