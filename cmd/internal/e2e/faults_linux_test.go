package e2e

import (
	"net/http"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A limit on the size of files fails every write as a full disk does, and needs no privileges.
func TestAFullDiskRefusesWritesAndIsOutlived(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.env["STEMMA_OFFLINE"] = "true"
		process, ada := l.spawnServer()
		t.Cleanup(func() {
			if t.Failed() {
				t.Log(process.Output())
			}
		})
		load := newTraffic(ada)
		load.start()
		var room unix.Rlimit
		check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &room))
		load.awaitProgress()
		check(t, unix.Prlimit(process.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: room.Max}, nil))
		equal(t, "readiness on a full disk", ada.status("/readyz"), http.StatusServiceUnavailable)
		for range 5 {
			load.requireRefusal()
			time.Sleep(50 * time.Millisecond)
		}
		ada.open(claimAt(load.instance))
		check(t, unix.Prlimit(process.PID(), unix.RLIMIT_FSIZE, &room, nil))
		load.awaitProgress()
		equal(t, "readiness once there is room", ada.status("/readyz"), http.StatusOK)
		load.requireCleanEnd(l)
	})
}
