package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Shared gives the path of a file or folder under ../shared, beside the repository.
// Those are not ours to publish, so a clone may lack them.
func Shared(t testing.TB, name string) string {
	t.Helper()
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for !exists(filepath.Join(root, "go.mod")) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	path := filepath.Join(root, "..", "shared", filepath.FromSlash(name))
	if !exists(path) {
		Unavailable(t, "there is no ../shared/"+name+" beside the repository")
	}
	Long(t, "reads ../shared")
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
