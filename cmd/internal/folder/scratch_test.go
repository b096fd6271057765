package folder

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAScratchFolderClearsWhatTheDeadLeft(t *testing.T) {
	parent := t.TempDir()
	start := func() *Scratch {
		s, err := NewScratch(parent, ".draft-")
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	living, killed := start(), start()
	// The system frees the lock of a process that dies.
	err := errors.Join(os.WriteFile(killed.Path("half"), []byte("half"), 0o600), killed.lock.Unlock(),
		os.WriteFile(filepath.Join(parent, ".draft-123"), nil, 0o600), os.WriteFile(filepath.Join(parent, "notes"), nil, 0o600))
	if err = errors.Join(err, start().Remove()); err != nil {
		t.Fatal(err)
	}
	left, err := filepath.Glob(filepath.Join(parent, "*"))
	if want := []string{living.dir, filepath.Join(parent, "notes")}; err != nil || !slices.Equal(left, want) {
		t.Errorf("left are %v, want %v: %v", left, want, err)
	}
	if err := living.Remove(); err != nil || isThere(living.dir) {
		t.Errorf("the folder is still there: %v", err)
	}
}
