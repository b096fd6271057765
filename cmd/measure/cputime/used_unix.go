//go:build unix

package cputime

import (
	"syscall"
	"time"
)

// Used is what this process has used, which a busy machine does not stretch.
func Used() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
