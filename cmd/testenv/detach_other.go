//go:build !unix

package testenv

import (
	"errors"
	"os/exec"
)

func detach(*exec.Cmd, bool) error { return errors.New("test servers start only on Unix") }
