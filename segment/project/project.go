// Package project holds the files of a manuscript that has several: a folder, or a zip of one.
// Formats read those files only through it, so that no path leaves the folder and the limits hold.
package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"stemma/segment"
)

// Limits on one project. Files that are never read, such as figures, count only as entries.
const (
	MaxEntries   = 10_000
	MaxFileBytes = 20 << 20
	// MaxBytes bounds all the files that are read, once unpacked.
	MaxBytes = 50 << 20
)

// Why a file is not read. The words follow "it" in a message.
var (
	ErrMissing = errors.New("is not among the manuscript's files")
	ErrOutside = errors.New("lies outside the manuscript's folder")
)

// Project is a manuscript's files. Names have forward slashes, and start at the project's folder.
type Project struct {
	// Main names the file that the manuscript starts in.
	Main string

	files fs.FS
	read  map[string][]byte
	bytes int
}

// New gives the project in files, which must not follow links out of its folder. An empty main is looked for.
func New(files fs.FS, main string) (*Project, error) {
	p := &Project{Main: main, files: files, read: map[string][]byte{}}
	if main != "" {
		return p, nil
	}
	var err error
	p.Main, err = p.findMain()
	// The files that were only looked at are no part of the manuscript.
	p.read, p.bytes = map[string][]byte{}, 0
	return p, err
}

// Single gives the project of a manuscript that came alone. Its file has no name.
func Single(data []byte) *Project {
	return &Project{read: map[string][]byte{"": data}}
}

// Resolve gives the name of a path that the manuscript writes, from the folder dir.
// It fails with ErrOutside for hidden files too, since a manuscript may lie in a home folder.
func Resolve(dir, written string) (string, error) {
	written = strings.ReplaceAll(written, `\`, "/")
	name := path.Join(dir, written)
	if path.IsAbs(written) || strings.HasPrefix(written, "~/") || strings.Index(written, ":/") == 1 || strings.Contains("/"+name, "/.") {
		return "", ErrOutside
	}
	return name, nil
}

// Read gives a file's bytes. The error is ErrMissing, ErrOutside, or one for which segment.Refused holds.
func (p *Project) Read(name string) ([]byte, error) {
	if data, ok := p.read[name]; ok {
		return data, nil
	}
	if p.files == nil {
		return nil, ErrMissing
	}
	stored, err := p.locate(name)
	if err != nil {
		return nil, err
	}
	file, err := p.files.Open(stored)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	switch p.bytes += len(data); {
	case err != nil:
		return nil, unreadable(name, err)
	case len(data) > MaxFileBytes:
		return nil, fmt.Errorf("%w: %s is over the limit of %d MB for one of a manuscript's files", segment.ErrTooLarge, name, MaxFileBytes>>20)
	case p.bytes > MaxBytes:
		return nil, fmt.Errorf("%w: its files come to more than %d MB", segment.ErrTooLarge, MaxBytes>>20)
	}
	p.read[name] = data
	return data, nil
}

func unreadable(name string, err error) error {
	return fmt.Errorf("%w: %s cannot be read: %w", segment.ErrUnsupported, name, err)
}

// locate finds a regular file. Windows and macOS ignore case, and macOS decomposes accents, so their users' paths may too.
func (p *Project) locate(name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", ErrOutside
	}
	stored := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Lstat(p.files, path.Join(stored, part)); err != nil {
			entries, _ := fs.ReadDir(p.files, stored) // without them the file is missing
			for _, entry := range entries {
				if strings.EqualFold(norm.NFC.String(entry.Name()), norm.NFC.String(part)) {
					part = entry.Name()
					break
				}
			}
		}
		stored = path.Join(stored, part)
		info, err := fs.Stat(p.files, stored)
		if link, linkErr := fs.Lstat(p.files, stored); linkErr == nil && link.Mode()&fs.ModeSymlink != 0 && (err != nil || info.Mode()&fs.ModeSymlink != 0) {
			return "", ErrOutside
		} else if err != nil {
			return "", ErrMissing
		}
	}
	if info, err := fs.Stat(p.files, stored); err != nil || !info.Mode().IsRegular() {
		return "", ErrMissing
	}
	return stored, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText is Read for text: it gives UTF-8 in NFC with plain line ends, and U+FFFD for what cannot be read.
func (p *Project) ReadText(name string) (string, error) {
	data, err := p.Read(name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "", unreadable(name, err)
	}
	return norm.NFC.String(lineEnds.Replace(string(text))), nil
}

// Beside names the files in the main file's folder that have an extension, such as ".bib".
func (p *Project) Beside(extension string) (names []string) {
	if p.files == nil {
		return nil
	}
	entries, _ := fs.ReadDir(p.files, path.Dir(p.Main)) // a folder that cannot be listed offers none
	for _, entry := range entries {
		if !entry.IsDir() && !isLitter(entry.Name()) && strings.EqualFold(path.Ext(entry.Name()), extension) {
			names = append(names, path.Join(path.Dir(p.Main), entry.Name()))
		}
	}
	return names
}
