//go:build linux || darwin

package download

import (
	"math"

	"golang.org/x/sys/unix"
)

// freeSpace gives the bytes that a folder can still take. Where that is not known, a failed write will tell.
func freeSpace(folder string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return math.MaxInt64
	}
	return int64(disk.Bavail) * int64(disk.Bsize) //nolint:unconvert // the field's type differs between systems
}
