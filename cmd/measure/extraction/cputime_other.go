//go:build !unix

package extraction

import "time"

// cpuTime is the clock's here, so measure on an idle machine.
func cpuTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
