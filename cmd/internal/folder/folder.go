// Package folder is the data folder: its layout, its format version, and the
// lock that lets one process at a time use it.
package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

const lockFile = "lock"

// ErrInUse says that another process holds the folder.
var ErrInUse = errors.New("another Stemma is using the data folder")

// Folder is a data folder that this process holds.
type Folder struct {
	dir      string
	lock     *flock.Flock
	manifest manifest
	probing  sync.Mutex
}

// Lock takes the folder, and makes it if need be. The system frees the lock if the process dies.
func Lock(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%w %s", ErrInUse, dir)
	}
	if err := errors.Join(f.withdraw(), f.readManifest()); err != nil {
		return nil, errors.Join(err, f.lock.Unlock())
	}
	return f, nil
}

// Unlock gives the folder up.
func (f *Folder) Unlock() error { return errors.Join(f.withdraw(), f.lock.Unlock()) }

// Dir is the folder's path.
func (f *Folder) Dir() string { return f.dir }

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

// Graph is the path of the embedded graph.
func (f *Folder) Graph() string { return f.path("graph.db") }

// Jobs is the path of the embedded job queue.
func (f *Folder) Jobs() string { return f.path("jobs.db") }

// Blobs is the folder of stored copies and texts.
func (f *Folder) Blobs() string { return f.path("blobs") }

// Index is the folder of the search index.
func (f *Folder) Index() string { return f.path("index") }

func readJSON[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("read %s: %w", path, err)
	}
	return nil
}

// writeJSON renames the file into place, so that no reader meets half of it. Only the owner may read it.
func writeJSON[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(data, '\n'))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
