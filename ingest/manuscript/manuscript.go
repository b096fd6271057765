// Package manuscript makes one document of a manuscript on disk, so that it can be divided, stored or uploaded as any other.
package manuscript

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"stemma/segment"
	"stemma/segment/divide"
	"stemma/segment/project"
)

// Document is what divide.Document reads: the bytes, and the name for its Origin.
type Document struct {
	Name string
	Data []byte
}

// Read gives the document at a path, which is a file of any format, a project's folder or a zip.
// LaTeX or Markdown that draws on other files becomes a zip of just those. Name is then still the main file's.
func Read(ctx context.Context, name string) (Document, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return Document{}, err
	case info.IsDir():
		return readProject(ctx, name, "")
	case info.Mode().IsRegular() && (project.IsTeX(name) || project.IsMarkdown(name)):
		// The user named this file, so it may be a link to anywhere.
		if target, err := filepath.EvalSymlinks(name); err == nil && filepath.Ext(target) == filepath.Ext(name) {
			return readProject(ctx, filepath.Dir(target), filepath.Base(target))
		}
	}
	file, err := os.Open(name)
	if err != nil {
		return Document{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, segment.MaxBytes+1))
	if len(data) > segment.MaxBytes {
		return Document{}, fmt.Errorf("%w: the limit is %d MB", segment.ErrTooLarge, segment.MaxBytes>>20)
	}
	return Document{Name: filepath.Base(name), Data: data}, err
}

func readProject(ctx context.Context, folder, main string) (Document, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return Document{}, err
	}
	defer func() { _ = root.Close() }() // it was only read
	files, err := project.New(root.FS(), main)
	if err != nil {
		return Document{}, err
	}
	// Only reading the manuscript tells which files it needs, and the rest of the folder may be private.
	if _, err := divide.Project(ctx, files); err != nil {
		return Document{}, err
	}
	document := Document{Name: path.Base(files.Main)}
	// A folder's one file is packed too, since its name tells its format.
	if files.IsOneFile() && main != "" {
		document.Data, err = files.Read(files.Main)
	} else {
		document.Data, err = files.Pack()
	}
	return document, err
}
