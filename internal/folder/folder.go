// Package folder is the data folder: its layout, its format version, and the
// lock that lets one process at a time use it.
package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"stemma/internal/graph"
)

// format counts changes to the folder's layout. The databases in it have versions of their own.
const format = 1

// ErrInUse says that another process holds the folder.
var ErrInUse = errors.New("another Stemma is using the data folder")

// Folder is a data folder that this process holds.
type Folder struct {
	dir  string
	lock *flock.Flock
}

// Stores says where a folder's graph lives.
type Stores string

// The two ways to run.
const (
	Embedded Stores = "embedded"
	Server   Stores = "server"
)

type manifest struct {
	Format int    `json:"format"`
	Stores Stores `json:"stores"`
}

// Lock takes the folder, and makes it if need be. The system frees the lock if the process dies.
func Lock(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%w %s", ErrInUse, dir)
	}
	if err := f.withdraw(); err != nil {
		return nil, errors.Join(err, f.lock.Unlock())
	}
	return f, nil
}

// Check refuses a folder that a newer Stemma wrote, or that belongs to the other kind of stores.
func (f *Folder) Check(stores Stores) error {
	var found manifest
	switch err := readJSON(f.path(manifestFile), &found); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case found.Format > format:
		return fmt.Errorf("%w: the data folder %s has format %d, and this one reads up to %d; upgrade Stemma", graph.ErrNewerData, f.dir, found.Format, format)
	case found.Stores == Server && stores != Server:
		return fmt.Errorf("the data folder %s belongs to a graph in Neo4j: give --neo4j and --postgres, or another --data", f.dir)
	case found.Stores != stores:
		return fmt.Errorf("the data folder %s holds an embedded graph: leave out --neo4j and --postgres, or give another --data", f.dir)
	}
	return nil
}

// Stamp records the folder's format and stores. It follows their opening, so that a mistyped flag binds nothing.
func (f *Folder) Stamp(stores Stores) error {
	return writeJSON(f.path(manifestFile), manifest{Format: format, Stores: stores})
}

// Unlock gives the folder up.
func (f *Folder) Unlock() error { return errors.Join(f.withdraw(), f.lock.Unlock()) }

const manifestFile = "stemma.json"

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
