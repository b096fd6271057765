package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Exists reports whether dir is a data folder, or what is left of one. It creates nothing.
func Exists(dir string) bool {
	f := &Folder{dir: dir}
	return slices.ContainsFunc([]string{f.path(manifestFile), f.Graph(), f.Jobs(), f.path(holderFile), filepath.Join(f.Index(), claimsIndex)}, isThere) || f.HasBlobs()
}

// claimsIndex is the one index that every process keeps. Any folder may have something called "index".
const claimsIndex = "claims"

func isThere(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// HasGraph reports whether the embedded graph's file is there and not empty.
func (f *Folder) HasGraph() bool {
	info, err := os.Stat(f.Graph())
	return err == nil && info.Size() > 0
}

// HasBlobs reports whether any stored file lies in the folder.
func (f *Folder) HasBlobs() bool {
	groups, _ := fs.Glob(os.DirFS(f.Blobs()), "[0-9a-f][0-9a-f]") // the pattern is sound
	return slices.ContainsFunc(groups, func(group string) bool {
		files, err := os.ReadDir(filepath.Join(f.Blobs(), group))
		return err == nil && len(files) > 0
	})
}

// Traces names what earlier use has left beside the graph. A new folder has none.
func (f *Folder) Traces() (traces []string) {
	if f.HasBlobs() {
		traces = append(traces, "stored documents")
	}
	if isThere(f.Jobs()) {
		traces = append(traces, "jobs")
	}
	if isThere(filepath.Join(f.Index(), claimsIndex)) {
		traces = append(traces, "a search index")
	}
	return traces
}

// SetGraphAside renames the embedded graph's file with its write-ahead log, and gives the new path.
func (f *Folder) SetGraphAside(now time.Time) (string, error) {
	aside := f.path("graph-damaged-" + now.UTC().Format("20060102-150405.000") + ".db")
	// The log goes first, so that a new graph never meets it.
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(f.Graph()+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return aside, nil
}

// probeBytes is about what one small change writes. A full disk may still take less, inside a block that is in use.
const probeBytes = 256 << 10

// Ping fails if the folder takes no writes, as on a disk that is full or read-only.
func (f *Folder) Ping() error {
	f.probing.Lock()
	defer f.probing.Unlock()
	path := f.path("probe")
	return errors.Join(os.WriteFile(path, make([]byte, probeBytes), 0o600), os.Remove(path))
}
