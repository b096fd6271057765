package download

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// ErrDamaged means that a file's bytes are not the pinned ones.
var ErrDamaged = errors.New("it does not have the pinned SHA-256")

// partSuffix marks a file that is on its way. It gets its own name only once it is whole and verified.
const partSuffix = ".part"

// Cache is the folder that holds the models. Any number of processes may share it.
type Cache string

// UserCache gives the usual place, which all of a user's data folders share.
func UserCache() Cache { return Cache(filepath.Join(xdg.CacheHome, "stemma", "models")) }

// Folder gives the place of a model's files.
func (c Cache) Folder(m Model) string { return filepath.Join(string(c), filepath.FromSlash(m.Path())) }

func (c Cache) path(m Model, file File) string { return filepath.Join(c.Folder(m), file.Name) }

// Has reports whether all of a model's files are there. It is quick, and leaves their contents to Verify.
func (c Cache) Has(m Model) bool {
	for _, file := range m.Files {
		if sizeOf(c.path(m, file)) != file.Size {
			return false
		}
	}
	return true
}

// Held counts the bytes of a model that have arrived. It asks the disk, and so sees other processes' progress too.
func (c Cache) Held(m Model) (bytes int64) {
	for _, file := range m.Files {
		// The part is asked first, so that a file which is renamed meanwhile is not missed.
		path := c.path(m, file)
		if part := sizeOf(path + partSuffix); sizeOf(path) == file.Size {
			bytes += file.Size
		} else {
			bytes += min(part, file.Size)
		}
	}
	return bytes
}

// Verify reads a model's files whole. It removes one that is damaged, so that every process sees it as missing.
func (c Cache) Verify(m Model) (err error) {
	for _, file := range m.Files {
		err = errors.Join(err, verify(c.path(m, file), file))
	}
	return err
}

func verify(path string, want File) error {
	read, sum, err := hash(path)
	if err != nil || sum == want.SHA256 {
		return err
	}
	// Another process may have put a good file in its place meanwhile.
	if current, err := os.Stat(path); err == nil && os.SameFile(read, current) {
		_ = os.Remove(path) // in a cache that cannot be written it stays, and fails again
	}
	return fmt.Errorf("%s is damaged: %w", path, ErrDamaged)
}

func hash(path string) (fs.FileInfo, string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return nil, "", err
	}
	info, err := file.Stat()
	return info, hex.EncodeToString(sum.Sum(nil)), err
}

// sizeOf gives 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
