//go:build !linux && !darwin

package download

import "math"

// freeSpace leaves it to a failed write to tell of a full disk.
func freeSpace(string) int64 { return math.MaxInt64 }
