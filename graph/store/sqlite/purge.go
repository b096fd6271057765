package sqlite

import (
	"context"
	"fmt"

	"stemma/graph"
)

// The copy that VACUUM makes is as large as the database, so it goes to a file.
const rewrite = `PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY`

// Purge writes the database anew and empties its write-ahead log, while changes wait. Overwriting on delete is not
// enough: the log keeps old pages, and rows that were moved or deleted without it leave copies behind.
func (s *Store) Purge(ctx context.Context) error {
	if _, err := s.writer.ExecContext(ctx, rewrite); err != nil {
		return fmt.Errorf("write the database anew: %w", explain(err))
	}
	var busy, logged, folded int
	if err := s.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &folded); err != nil {
		return fmt.Errorf("empty the write-ahead log: %w", explain(err))
	}
	if busy != 0 {
		return fmt.Errorf("empty the write-ahead log: %w: it is being read", graph.ErrUnavailable)
	}
	return nil
}
