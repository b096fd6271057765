package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPoll = 100 * time.Millisecond
	// spareRoom is left free, since the graph is often on the same disk.
	spareRoom = 100e6
)

// Pull verifies a model's files, and fetches those that are missing or damaged. It goes on where an earlier one stopped.
func (c Cache) Pull(ctx context.Context, from Source, m Model) error {
	for _, file := range m.Files {
		// A cache that is whole is not written to, and so may be read-only.
		if verify(c.path(m, file), file) == nil {
			continue
		}
		if err := c.pullFile(ctx, from, m, file); err != nil {
			return fmt.Errorf("get %s of %s from %s: %w", file.Name, m.Name(), from, err)
		}
	}
	return nil
}

func (c Cache) pullFile(ctx context.Context, from Source, m Model, file File) error {
	if err := os.MkdirAll(c.Folder(m), 0o755); err != nil { //nolint:gosec // the models are public, and users may share them
		return fmt.Errorf("the models' folder cannot be written: %w", err)
	}
	lock := flock.New(filepath.Join(string(c), "lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return fmt.Errorf("lock the models' folder: %w", err)
	}
	defer lock.Close()
	path := c.path(m, file)
	if verify(path, file) == nil {
		return nil // the process that held the lock has fetched it
	}
	t := transfer{from: from, model: m, file: file, part: path + partSuffix}
	if err := t.requireRoom(freeSpace(c.Folder(m))); err != nil {
		return err
	}
	resumed, err := t.complete(ctx)
	if errors.Is(err, errNoRange) || resumed && errors.Is(err, ErrDamaged) {
		// The fault may lie in what was kept from before.
		if err := os.Remove(t.part); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		_, err = t.complete(ctx)
	}
	if err != nil {
		return err
	}
	return os.Rename(t.part, path)
}

// transfer is one file on its way into the cache.
type transfer struct {
	from  Source
	model Model
	file  File
	part  string
}

func (t transfer) requireRoom(free int64) error {
	if needed := t.file.Size - sizeOf(t.part) + spareRoom; free < needed {
		return fmt.Errorf("the disk is too full: %s needs %s, and has %s free", filepath.Dir(t.part), Megabytes(needed), Megabytes(free))
	}
	return nil
}

// complete fills the part and verifies it. After a broken connection it asks again, as long as that gets it further.
func (t transfer) complete(ctx context.Context) (resumed bool, err error) {
	resumed = sizeOf(t.part) > 0
	for held := sizeOf(t.part); held < t.file.Size; held = sizeOf(t.part) {
		err := t.extend(ctx, held)
		if ctx.Err() != nil {
			return resumed, ctx.Err()
		}
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk || err != nil && sizeOf(t.part) <= held {
			return resumed, err
		}
	}
	if err = verify(t.part, t.file); errors.Is(err, ErrDamaged) {
		return resumed, fmt.Errorf("what came was thrown away, since %w", ErrDamaged)
	}
	return resumed, err
}

// extend adds to the part what one request brings. It fails unless that is all the rest.
func (t transfer) extend(ctx context.Context, held int64) error {
	body, start, err := t.from.open(ctx, t.model, t.file, held)
	if err != nil {
		return err
	}
	defer body.Close()
	// A source that starts over writes the same bytes over those that are held, so a second break loses nothing.
	part, err := os.OpenFile(t.part, os.O_WRONLY|os.O_CREATE, 0o644) //nolint:gosec // as for the folder
	if err != nil {
		return err
	}
	defer part.Close()
	copied, err := io.CopyN(io.NewOffsetWriter(part, start), body, t.file.Size-start)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("it broke off after %d of %d bytes", start+copied, t.file.Size)
	} else if err != nil {
		return err
	}
	return part.Sync()
}
