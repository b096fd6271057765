package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Scratch is a temporary folder that does not outlast a kill for good: the next of its kind removes it.
type Scratch struct {
	dir  string
	lock *flock.Flock
}

// NewScratch makes one in parent, and removes those with the same prefix that no living process holds.
func NewScratch(parent, prefix string) (*Scratch, error) {
	sweep(parent, prefix)
	// Another process's sweep may take a folder before it is locked.
	for range 5 {
		dir, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			return nil, err
		}
		s := scratchAt(dir)
		// Where the file system has no locks, no sweep can take the folder either.
		if locked, err := s.lock.TryLock(); (locked || err != nil) && isThere(s.lock.Path()) {
			return s, nil
		}
		_ = s.Remove() // the sweep does so too
	}
	return nil, &fs.PathError{Op: "keep a temporary folder in", Path: parent, Err: errors.New("other processes remove what is put there")}
}

func scratchAt(dir string) *Scratch {
	return &Scratch{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
}

// sweep does what it can: another user's leftovers are no reason to fail.
func sweep(parent, prefix string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		path := filepath.Join(parent, entry.Name())
		switch left := scratchAt(path); {
		case !strings.HasPrefix(entry.Name(), prefix):
		case !entry.IsDir():
			_ = os.Remove(path)
		default:
			if locked, _ := left.lock.TryLock(); locked {
				_ = left.Remove()
			}
		}
	}
}

// Path gives the path of something in the folder.
func (s *Scratch) Path(name string) string { return filepath.Join(s.dir, name) }

// Remove deletes the folder with all that is in it.
func (s *Scratch) Remove() error {
	failed, err := os.RemoveAll(s.dir) != nil, s.lock.Unlock()
	if failed {
		// Windows keeps a file that is locked.
		err = errors.Join(err, os.RemoveAll(s.dir))
	}
	if err != nil {
		return fmt.Errorf("remove a temporary folder: %w", err)
	}
	return nil
}
