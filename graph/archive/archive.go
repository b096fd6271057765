// Package archive writes a whole graph, with its history and its stored copies, as one
// zip file, and loads such a file into either store. docs/reference/formats.md gives the format.
package archive

import (
	"encoding/json"
	"errors"

	"stemma/graph"
)

// MediaType is that of an archive.
const MediaType = "application/zip"

// version counts changes to the format, and to any record that an older Stemma would misread.
const version = 1

// The members of an archive.
const (
	manifestName = "manifest.json"
	recordsName  = "records.jsonl"
	changesName  = "changes.jsonl"
	eventsName   = "events.jsonl"
	blobPrefix   = "blobs/"
	blobSuffix   = ".zst"
)

// Why an archive is refused.
var (
	ErrDamaged    = errors.New("the file is damaged, or is no Stemma archive")
	ErrNotEmpty   = errors.New("the graph is not empty; import into a new data folder, or an empty database")
	ErrUnfinished = errors.New("an import into this graph was cut off; run `stemma import` with the same archive to finish it")
)

// Manifest describes an archive.
type Manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// ID tells one archive from another, so that an import that was cut off goes on with the same.
	ID      string     `json:"id"`
	Program string     `json:"program"`
	Created graph.Time `json:"created"`
	Events  int64      `json:"events"`
	Blobs   int        `json:"blobs"`
	// Log is the id of the graph's event log, and RestoredFrom that of the archive which the graph was loaded from, if any.
	Log          string `json:"log,omitempty"`
	RestoredFrom string `json:"restored_from,omitempty"`
	// Lost names the stored files that were missing or damaged when the archive was written.
	Lost []string `json:"lost,omitempty"`
}

const formatName = "stemma-archive"

// line is one record. Among the changes, a line without data says that the record was deleted.
type line struct {
	Key  graph.Key       `json:"key"`
	Data json.RawMessage `json:"data,omitempty"`
}

// batchSize is how many records, edges or events are read or written in one call.
const batchSize = 1000

// blobsOf lists the stored files that a record cannot do without.
func blobsOf(record graph.Record) (hashes []string) {
	if source, ok := record.(*graph.Source); ok {
		for _, text := range source.Texts {
			hashes = append(hashes, text.Hash, text.Copy)
		}
	}
	return hashes
}

// uploadOf gives the stored copy of a submission that has no source yet. Trying it again needs that file.
func uploadOf(record graph.Record) []string {
	if submission, ok := record.(*graph.Submission); ok && submission.Copy != "" && submission.Source == "" && submission.State != graph.SubmissionDone {
		return []string{submission.Copy}
	}
	return nil
}
