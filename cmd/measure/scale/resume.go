package scale

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// figuresFolder is named after the program and the settings, so that no run is finished with another's figures.
func (b *bench) figuresFolder() (string, error) {
	sum := sha256.Sum256(fmt.Appendln(nil, b.build, b.form, b.seed, b.stores, b.sizes, b.corpus, b.python))
	folder := filepath.Join(b.kept, fmt.Sprintf("figures-%x", sum[:6]))
	return folder, os.MkdirAll(folder, 0o700) //nolint:gosec // within the folder that -keep names
}

// runOnce shows the figures that a file has kept. Without one it runs the part, and keeps its figures if it ends well.
func runOnce(file string, out io.Writer, part func(io.Writer) error) error {
	kept, err := os.ReadFile(file)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s(kept from an earlier run; delete %s to measure again)\n", kept, file)
		return err
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var figures bytes.Buffer
	if err := part(io.MultiWriter(&figures, out)); err != nil {
		return err
	}
	return os.WriteFile(file, figures.Bytes(), 0o600)
}
