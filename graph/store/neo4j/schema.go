package neo4j

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/graph"
)

// schemaVersion grows when the way that records are held changes. A new kind or index is no such change.
const schemaVersion = 1

const (
	matchLog = `MATCH (log:EventLog) RETURN log.id, log.schema`
	mergeLog = `MERGE (log:EventLog {name: 'stemma'}) ON CREATE SET log.id = $in.id, log.schema = $in.schema, log.seq = 0
		RETURN log.id, log.schema`
	showIndexes   = `SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name`
	awaitIndexes  = `CALL db.awaitIndexes(3600)`
	forgetChanges = `MATCH (n:AppliedChange) WHERE n.slot IS NULL WITH n LIMIT 20000 DELETE n RETURN count(*)`
)

func (s *Store) migrate(ctx context.Context) error {
	// Newer data is refused before anything is written.
	if err := s.readLog(ctx, statement{text: matchLog}); err != nil {
		return err
	}
	if err := s.createIndexes(ctx); err != nil {
		return fmt.Errorf("make indexes: %w", err)
	}
	if err := s.forgetOldChanges(ctx); err != nil {
		return fmt.Errorf("delete the ids of old changes: %w", err)
	}
	return s.readLog(ctx, statement{mergeLog, parameters{"id": strings.ToLower(rand.Text()), "schema": schemaVersion}})
}

// forgetOldChanges deletes the ids from before the ring, in batches that fit Neo4j's memory.
func (s *Store) forgetOldChanges(ctx context.Context) error {
	for {
		rows, err := s.query(ctx, statement{text: forgetChanges})
		if err != nil || column[int64](rows[0], 0) == 0 {
			return err
		}
	}
}

func (s *Store) readLog(ctx context.Context, query statement) error {
	rows, err := s.query(ctx, query)
	if err != nil || len(rows) == 0 {
		return err
	}
	if stored := column[int64](rows[0], 1); stored > schemaVersion {
		return fmt.Errorf("%w: its schema is version %d, and this program knows up to %d; upgrade Stemma", graph.ErrNewerData, stored, schemaVersion)
	}
	s.log = column[string](rows[0], 0)
	return nil
}

func (s *Store) createIndexes(ctx context.Context) error {
	online, err := s.query(ctx, statement{text: showIndexes})
	if err != nil {
		return err
	}
	missing := definitions()
	for _, row := range online {
		delete(missing, column[string](row, 0))
	}
	if len(missing) == 0 {
		return nil
	}
	err = s.transact(ctx, func(ctx context.Context, tx bolt.ManagedTransaction) error {
		for _, definition := range missing {
			if _, err := run(ctx, tx, statement{text: definition}); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		_, err = s.query(ctx, statement{text: awaitIndexes})
	}
	return err
}

// definitions gives the statement for each index by its name. Every record also has
// the label Record, so that one index and one statement serve keys of all kinds.
func definitions() map[string]string {
	all := map[string]string{
		"record_key":     `CREATE CONSTRAINT record_key IF NOT EXISTS FOR (n:Record) REQUIRE n.key IS UNIQUE`,
		"event_log_name": `CREATE CONSTRAINT event_log_name IF NOT EXISTS FOR (n:EventLog) REQUIRE n.name IS UNIQUE`,
		"event_seq":      `CREATE CONSTRAINT event_seq IF NOT EXISTS FOR (n:Event) REQUIRE n.seq IS UNIQUE`,
		"event_about":    `CREATE INDEX event_about IF NOT EXISTS FOR (n:EventAbout) ON (n.about, n.seq)`,
		"change_id":      `CREATE CONSTRAINT change_id IF NOT EXISTS FOR (n:AppliedChange) REQUIRE n.id IS UNIQUE`,
		"change_slot":    `CREATE CONSTRAINT change_slot IF NOT EXISTS FOR (n:AppliedChange) REQUIRE n.slot IS UNIQUE`,
	}
	for _, index := range graph.Indexes() {
		all[index.Name] = fmt.Sprintf("CREATE INDEX `%s` IF NOT EXISTS FOR (n:`%s`) ON (%s)",
			index.Name, index.Label, strings.Join(mapped(indexFields(index), property), ", "))
	}
	return all
}

// indexFields ends with the key, so that the index also gives the order of ties.
func indexFields(index graph.Index) []string {
	if index.Sort == "" {
		return append(slices.Clone(index.Equal), "key")
	}
	return append(slices.Clone(index.Equal), sortProperty(index), "key")
}

// sortProperty names what an index sorts by. Text is sorted by its sortable twin.
func sortProperty(index graph.Index) string {
	if index.Numeric {
		return index.Sort
	}
	return ownPrefix + "sort_" + index.Sort
}

func quoted(name string) string   { return "`" + name + "`" }
func property(name string) string { return "n." + quoted(name) }
