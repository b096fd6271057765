package sqlite

import (
	"context"
	"errors"
	"slices"
	"strings"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"stemma/graph"
)

// IsDamaged reports whether an error of this package says that the file is garbled or cut short.
func IsDamaged(err error) bool {
	const primaryCode = 0xff
	fault, ok := errors.AsType[*driver.Error](err)
	return ok && slices.Contains([]int{codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB}, fault.Code()&primaryCode)
}

// CheckFile gives what SQLite's own integrity check finds wrong with a graph's file, which may be in use.
// It takes a connection of its own, because one that has cached a page would not see the damage on disk.
func CheckFile(ctx context.Context, path string) (problems []string, err error) {
	db, err := openPool(path, readerOptions, 1)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := collect(ctx, db.DB, bind(`PRAGMA integrity_check`), single[string])
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, graph.ErrUnavailable) && !IsDamaged(err):
		return nil, err
	case err != nil:
		// Some damage stops the check itself, as does a record that is no longer JSON.
		rows = append(rows, strings.TrimPrefix(err.Error(), graph.ErrUnavailable.Error()+": "))
	}
	for line := range strings.SplitSeq(strings.Join(rows, "\n"), "\n") {
		if line != "ok" && !strings.HasPrefix(line, "***") {
			problems = append(problems, line)
		}
	}
	return problems, nil
}
