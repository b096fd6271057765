package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const holderFile = "server.json"

// Holder is how other commands reach the server that holds a folder.
type Holder struct {
	URL   string `json:"url"`
	Token string `json:"token"`
	// Offline says that the server makes no outside look-ups.
	Offline bool `json:"offline"`
}

// Publish leaves this process's address and token for other commands, until Unlock.
func (f *Folder) Publish(holder Holder) error { return writeJSON(f.path(holderFile), holder) }

func (f *Folder) withdraw() error {
	if err := os.Remove(f.path(holderFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// HolderOf reads what the holder of a locked folder has published. A short command publishes nothing.
func HolderOf(dir string) (holder Holder, ok bool) {
	err := readJSON(filepath.Join(dir, holderFile), &holder)
	return holder, err == nil
}
