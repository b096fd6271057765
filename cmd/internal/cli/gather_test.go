package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGatherSkipsWhatNobodySaved(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.html", "a_files/app.js", ".git/config", "~$ids.csv", "notes.md~", "pdf_files/b.pdf"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	for _, found := range gather([]string{dir}) {
		names = append(names, filepath.Base(found.name))
	}
	if got := strings.Join(names, " "); got != "a.html b.pdf" {
		t.Errorf("gathered %s", got)
	}
}
