//go:build unix

package extraction

import (
	"syscall"
	"time"
)

// cpuTime is what this process has used, which a busy machine does not stretch.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
