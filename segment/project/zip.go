package project

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"stemma/segment"
)

// MaxFolderDepth bounds the nesting of a zip's folders. A zip within a zip is never opened.
const MaxFolderDepth = 32

// mainNote starts the comment in which Pack names the main file.
const mainNote = "main file: "

var errTooManyEntries = fmt.Errorf("%w: it has more than %d files and folders", segment.ErrTooLarge, MaxEntries)

// Recognises reports whether data is a zip archive.
func Recognises(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// Open gives the project in a zip archive. A folder that wraps all else is taken off.
func Open(data []byte) (*Project, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("%w: it seems to be a zip archive that is damaged or cut short", segment.ErrUnsupported)
	}
	if len(archive.File) > MaxEntries {
		return nil, errTooManyEntries
	}
	for _, file := range archive.File {
		name := strings.ReplaceAll(file.Name, `\`, "/")
		file.Name = name // Old tools on Windows write backslashes.
		switch {
		case name != "/" && !filepath.IsLocal(name):
			return nil, fmt.Errorf("%w: the zip's entry %.80q %w", segment.ErrUnsupported, file.Name, ErrOutside)
		case strings.Count(name, "/") > MaxFolderDepth:
			return nil, fmt.Errorf("%w: the zip's folders are nested more than %d deep", segment.ErrTooLarge, MaxFolderDepth)
		case file.Flags&1 != 0:
			return nil, fmt.Errorf("%w: the zip is locked with a password", segment.ErrUnsupported)
		}
	}
	if main, packed := strings.CutPrefix(archive.Comment, mainNote); packed {
		return New(archive, main)
	}
	return New(unwrapped(archive), "")
}

func unwrapped(files fs.FS) fs.FS {
	for {
		entries, _ := fs.ReadDir(files, ".") // the search for the main file reports it
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isLitter(entry.Name()) })
		if len(entries) != 1 || !entries[0].IsDir() {
			return files
		}
		inner, err := fs.Sub(files, entries[0].Name())
		if err != nil {
			return files
		}
		files = inner
	}
}

// Pack gives a zip of the files that have been read, and of no others. The same files give the same bytes.
func (p *Project) Pack() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(p.read)) {
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(p.read[name])
		}
		if err != nil {
			return nil, fmt.Errorf("pack %s: %w", name, err)
		}
	}
	if err := errors.Join(archive.SetComment(mainNote+p.Main), archive.Close()); err != nil {
		return nil, fmt.Errorf("pack the manuscript: %w", err)
	}
	return packed.Bytes(), nil
}

// IsOneFile reports whether no file but the main one has been read.
func (p *Project) IsOneFile() bool { return len(p.read) <= 1 }
