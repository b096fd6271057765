package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// DefaultHub is where the models' makers publish them.
const DefaultHub = "https://huggingface.co"

// Source is where files come from: a hub, a mirror of one, or a folder.
type Source interface {
	// String names it without any password.
	fmt.Stringer
	// Remote reports whether it takes a network to reach.
	Remote() bool
	// open gives the file from the byte asked for, or else from its start, and says which.
	open(ctx context.Context, m Model, file File, from int64) (body io.ReadCloser, start int64, err error)
}

// ParseSource reads the URL of a hub, or the path of a folder. Nothing stands for the default hub.
func ParseSource(typed string) (Source, error) {
	typed = cmp.Or(strings.TrimSpace(typed), DefaultHub)
	if !strings.Contains(typed, "://") {
		return folder(ExpandHome(typed)), nil
	}
	switch address, err := url.Parse(typed); {
	case err != nil:
	case address.Scheme == "file":
		return folder(filepath.FromSlash(address.Path)), nil
	case (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != "":
		return newHub(address), nil
	}
	return nil, errors.New("give a folder, or a URL with http:// or https:// and a host")
}

// ExpandHome does for a leading tilde what no shell does in a service's settings, or after an equals sign.
func ExpandHome(path string) string {
	rest, found := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); found && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}

// folder is a copy of a cache, or holds a clone of each model's repository.
type folder string

func (f folder) String() string { return string(f) }

func (folder) Remote() bool { return false }

func (f folder) open(_ context.Context, m Model, file File, _ int64) (io.ReadCloser, int64, error) {
	if info, err := os.Stat(string(f)); err != nil || !info.IsDir() {
		return nil, 0, errors.New("there is no such folder; a mirror's URL begins with http:// or https://")
	}
	for _, place := range []string{m.Path(), m.Repo, m.Name()} {
		path := filepath.Join(string(f), filepath.FromSlash(place), file.Name)
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err == nil && info.Size() != file.Size:
			return nil, 0, fmt.Errorf("%s has %d bytes and should have %d; it is cut off, of another commit, or cloned without Git LFS", path, info.Size(), file.Size)
		}
		body, err := os.Open(path)
		return body, 0, err
	}
	return nil, 0, fmt.Errorf("it is neither in %s nor in %s there", m.Path(), m.Name())
}
