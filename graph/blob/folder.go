package blob

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// Folder is a Bucket in a local folder.
type Folder string

const suffix = ".zst"

// Two characters of the hash name a subfolder, which keeps listings short.
func (f Folder) path(name string) string {
	return filepath.Join(string(f), name[:2], name+suffix)
}

// Put writes under another name and renames, so that a crash leaves no half blob.
// It replaces a file that is there, which mends a damaged one.
func (f Folder) Put(_ context.Context, name string, data []byte) error {
	return outage(f.write(f.path(name), data))
}

const partialPrefix = "partial-"

// tidy removes the half blobs that a crash left. No other process may be writing.
func (f Folder) tidy() error {
	halves, err := fs.Glob(os.DirFS(string(f)), partialPrefix+"*")
	for _, half := range halves {
		err = errors.Join(err, os.Remove(filepath.Join(string(f), half)))
	}
	return err
}

func (f Folder) write(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(f), partialPrefix)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return syncDir(dir)
}

// Get reads a blob.
func (f Folder) Get(_ context.Context, name string) ([]byte, error) {
	data, err := os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	}
	// These are the machine's faults, and pass. Any other is this one file's, and must not stop the work on the rest.
	if errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) || errors.Is(err, syscall.ENOMEM) || errors.Is(err, syscall.ESTALE) {
		return nil, outage(err)
	}
	return data, err
}

// Names lists the blobs.
func (f Folder) Names(_ context.Context, prefix string) ([]string, error) {
	pattern := "??/*"
	if prefix != "" {
		pattern = prefix[:2] + "/" + prefix + "*"
	}
	paths, err := fs.Glob(os.DirFS(string(f)), pattern+suffix)
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(filepath.Base(path), suffix)
	}
	return paths, err
}

// syncDir makes a rename durable. Windows has no such call.
func syncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
