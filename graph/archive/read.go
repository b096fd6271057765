package archive

import (
	"archive/zip"
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/graph/blob"
)

// maxLineBytes bounds one record or event.
const maxLineBytes = 64 << 20

// Reader is an open archive.
type Reader struct {
	Manifest Manifest
	zip      *zip.ReadCloser
}

// Open reads an archive's manifest, and refuses one that is cut off or too new.
func Open(path string) (*Reader, error) {
	file, err := zip.OpenReader(path)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, err
	} else if err != nil {
		return nil, damaged("it is not a whole zip file")
	}
	r := &Reader{zip: file}
	err = eachLine(r, manifestName, func(manifest Manifest) error {
		r.Manifest = manifest
		return nil
	})
	switch {
	case err != nil:
	case r.Manifest.Format != formatName || r.Manifest.Version < 1 || r.Manifest.ID == "":
		err = damaged("its %s is not Stemma's", manifestName)
	case r.Manifest.Version > version:
		err = fmt.Errorf("%w: the archive has format %d, and this one reads up to %d; upgrade Stemma", graph.ErrNewerData, r.Manifest.Version, version)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return r, nil
}

// Close closes the file.
func (r *Reader) Close() error { return r.zip.Close() }

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// eachLine reads a member to its end, which is where zip compares the checksum.
func eachLine[T any](r *Reader, name string, do func(T) error) error {
	member, err := r.zip.Open(name)
	if err != nil {
		return damaged("it has no readable %s", name)
	}
	defer member.Close()
	lines := bufio.NewScanner(member)
	lines.Buffer(nil, maxLineBytes)
	for number := 1; lines.Scan(); number++ {
		var value T
		if err := json.Unmarshal(lines.Bytes(), &value); err != nil {
			return damaged("%s, line %d: %v", name, number, err)
		}
		if err := do(value); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return damaged("%s: %v", name, err)
	}
	return nil
}

// eachRecord gives the records as they stood at the last event, always in the same order.
func (r *Reader) eachRecord(do func(graph.Node, graph.Record) error) error {
	give := func(l line) error {
		node := graph.Node{Key: l.Key, Data: l.Data}
		record, err := graph.Decode(node)
		if err != nil {
			return damaged("%v", err)
		}
		return do(node, record)
	}
	changed := map[graph.Key]line{}
	err := eachLine(r, changesName, func(l line) error {
		changed[l.Key] = l
		return nil
	})
	if err != nil {
		return err
	}
	err = eachLine(r, recordsName, func(l line) error {
		if _, replaced := changed[l.Key]; replaced {
			return nil
		}
		return give(l)
	})
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		if err == nil && changed[key].Data != nil {
			err = give(changed[key])
		}
	}
	return err
}

func (r *Reader) eachBlob(do func(hash string, packed []byte) error) error {
	for _, file := range r.zip.File {
		name, isBlob := strings.CutPrefix(file.Name, blobPrefix)
		if !isBlob || file.FileInfo().IsDir() {
			continue
		}
		packed, err := readAll(file)
		if err != nil {
			return damaged("%q: %v", file.Name, err)
		}
		if err := do(strings.TrimSuffix(name, blobSuffix), packed); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) hasBlob(hash string) bool {
	_, err := fs.Stat(r.zip, blobPrefix+hash+blobSuffix)
	return err == nil
}

func readAll(file *zip.File) ([]byte, error) {
	member, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer member.Close()
	return io.ReadAll(io.LimitReader(member, blob.MaxBytes))
}
