package search

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
)

// checkedFile is as old as the last check of an index, which spares each start from reading all of a large one.
const checkedFile = "checked"

// recoverDamage turns a panic into an error. bleve trusts the offsets in its files, and panics on a damaged one.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the search index may be damaged: %v", cause)
	}
}

// checkFolder checks what was written since the last check. It only reads, because an index that
// is open for writing merges its segments in the background, where a panic cannot be caught.
func checkFolder(dir string) error {
	var since time.Time
	stamp, now := filepath.Join(dir, checkedFile), time.Now()
	if info, err := os.Stat(stamp); err == nil {
		since = info.ModTime()
	}
	index, err := bleve.OpenUsing(dir, map[string]any{"bolt_timeout": "1s", "read_only": true})
	if err != nil {
		return err
	}
	defer index.Close()
	if err := checkSegments(index, since); err != nil {
		return err
	}
	// Some file systems keep times in steps of two seconds.
	return errors.Join(os.WriteFile(stamp, nil, 0o600), os.Chtimes(stamp, now, now.Add(-2*time.Second)))
}

// checkSegments holds each segment's file against the checksum at its end, which bleve writes but never reads.
func checkSegments(index bleve.Index, since time.Time) error {
	reader, err := readerOf(index)
	if err != nil {
		return err
	}
	defer reader.Close()
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return errors.New("it is of an unknown kind")
	}
	for _, segment := range snapshot.Segments() {
		if saved, ok := segment.Segment().(interface{ Path() string }); ok {
			// A merge may have removed the file since.
			if err := checkFile(saved.Path(), since); err != nil && !errors.Is(err, os.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func checkFile(path string, since time.Time) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.ModTime().Before(since) {
		return err
	}
	sum := crc32.NewIEEE()
	var written uint32
	if _, err := io.CopyN(sum, file, info.Size()-crc32.Size); err != nil {
		return err
	}
	if err := binary.Read(file, binary.BigEndian, &written); err != nil || written != sum.Sum32() {
		return fmt.Errorf("%s does not match its checksum", path)
	}
	return nil
}

// isDamaged looks for harm done while the index is open. It reads every file only after a failure.
func (f *follower) isDamaged() error {
	if f.index == nil {
		return nil
	}
	if _, err := os.Stat(filepath.Join(f.dir, "store", "root.bolt")); errors.Is(err, os.ErrNotExist) {
		return err
	}
	if f.suspect.Swap(false) {
		return checkSegments(f.index, time.Time{})
	}
	return nil
}
