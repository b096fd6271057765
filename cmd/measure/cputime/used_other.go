//go:build !unix

package cputime

import "time"

// Used is the clock's here, so measure on an idle machine.
func Used() time.Duration { return time.Duration(time.Now().UnixNano()) }
