package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"stemma/graph"
)

// format counts changes to the folder's layout. The databases in it have versions of their own.
const format = 1

const manifestFile = "stemma.json"

// Stores says where a folder's graph lives.
type Stores string

// The two ways to run.
const (
	Embedded Stores = "embedded"
	Server   Stores = "server"
)

// Identity tells one graph from another.
type Identity struct {
	// Log is the id of the event log, which an import gives anew.
	Log string `json:"log"`
	// Origin marks the first event, which an import keeps. It is empty while there is none.
	Origin string `json:"origin,omitempty"`
}

// Matches reports whether two graphs are the same, or one was restored from the other.
func (i Identity) Matches(other Identity) bool {
	return i.Log == other.Log || i.Origin != "" && i.Origin == other.Origin
}

type manifest struct {
	Format int      `json:"format"`
	Stores Stores   `json:"stores"`
	Graph  Identity `json:"graph,omitzero"`
}

// readManifest takes a missing or garbled file for one that says nothing, since all of it can be found out again.
func (f *Folder) readManifest() error {
	err := readJSON(f.path(manifestFile), &f.manifest)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err != nil {
		f.manifest = manifest{}
	}
	return nil
}

// Check refuses a folder that a newer Stemma wrote, or that belongs to the other kind of stores.
func (f *Folder) Check(stores Stores) error {
	found := f.manifest.Stores
	if found != Server && f.HasGraph() {
		found = Embedded
	}
	switch {
	case f.manifest.Format > format:
		return fmt.Errorf("%w: the data folder %s has format %d, and this one reads up to %d; upgrade Stemma", graph.ErrNewerData, f.dir, f.manifest.Format, format)
	case found == Server && stores != Server:
		return fmt.Errorf("the data folder %s belongs to a graph in Neo4j: give --neo4j and --postgres, or another --data", f.dir)
	case found == Embedded && stores != Embedded:
		return fmt.Errorf("the data folder %s holds an embedded graph: leave out --neo4j and --postgres, or give another --data", f.dir)
	}
	return nil
}

// BelongsTo gives the graph that the folder was last used with. It is unset if the folder does not say.
func (f *Folder) BelongsTo() Identity { return f.manifest.Graph }

// Stamp records the folder's format, stores and graph. It follows their opening, so that a mistyped flag binds nothing.
// It writes only what is news, so that a folder opens on a full disk.
func (f *Folder) Stamp(stores Stores, of Identity) error {
	next := manifest{Format: format, Stores: stores, Graph: of}
	if _, err := os.Stat(f.path(manifestFile)); err == nil && next == f.manifest {
		return nil
	}
	f.manifest = next
	return writeJSON(f.path(manifestFile), next)
}
