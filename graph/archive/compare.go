package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stemma/graph"
)

// eventMark tells one event from another. It leaves out the values, which a removal or an erasure blanks.
type eventMark [16]byte

func markOf(event graph.Event) eventMark {
	sum := sha256.Sum256(fmt.Append(nil, event.At, "\x00", event.Kind, "\x00", event.About))
	return eventMark(sum[:len(eventMark{})])
}

// Origin marks a graph by its first event, and so is the same after an export and an import.
func Origin(first graph.Event) string {
	mark := markOf(first)
	return hex.EncodeToString(mark[:])
}

// Lacks says in words what an earlier archive holds and this one does not, apart from what was removed on purpose.
// It is empty if this one can take the other's place. An earlier archive that cannot be read gives ErrDamaged.
func (c *Checked) Lacks(earlier *Reader) (lacks []string, err error) {
	history, err := c.historySince(earlier)
	if err != nil {
		return nil, err
	}
	records, err := c.lackedRecords(earlier, history)
	if err != nil {
		return nil, err
	}
	for _, label := range slices.Sorted(maps.Keys(records)) {
		lacks = append(lacks, fmt.Sprintf("%s records: %d", strings.ToLower(string(label)), records[label]))
	}
	if history.lacked > 0 {
		lacks = append(lacks, fmt.Sprintf("events: %d", history.lacked))
	}
	files := 0
	for hash := range c.absent {
		if earlier.hasBlob(hash) {
			files++
		}
	}
	if files > 0 {
		lacks = append(lacks, fmt.Sprintf("stored files: %d", files))
	}
	return lacks, nil
}

// history is how one archive's log stands to an earlier one's.
type history struct {
	// lacked counts the earlier events from the first that this log does not have.
	lacked int
	// written holds the records that were put or deleted once the two logs had parted, or the earlier had ended.
	written map[graph.Key]bool
}

func (c *Checked) historySince(earlier *Reader) (history, error) {
	var marks []eventMark
	err := eachLine(earlier, eventsName, func(event graph.Event) error {
		marks = append(marks, markOf(event))
		return nil
	})
	if err != nil {
		return history{}, err
	}
	shared, parted, written := 0, false, map[graph.Key]bool{}
	err = eachLine(c.Reader, eventsName, func(event graph.Event) error {
		if parted = parted || shared == len(marks) || marks[shared] != markOf(event); !parted {
			shared++
			return nil
		}
		for _, key := range event.Wrote {
			written[key] = true
		}
		return nil
	})
	return history{lacked: len(marks) - shared, written: written}, err
}

// unlogged are the kinds of record that people make and delete without an event.
var unlogged = []graph.Label{graph.LabelWatch, graph.LabelSecret, graph.LabelSubmission}

// lackedRecords counts by kind. Other private records are bookkeeping, or go with a public one.
func (c *Checked) lackedRecords(earlier *Reader, since history) (map[graph.Label]int, error) {
	held := make(map[graph.Key]bool, c.Records)
	if err := c.eachRecord(func(node graph.Node, _ graph.Record) error { held[node.Key] = true; return nil }); err != nil {
		return nil, err
	}
	lacked, continues := map[graph.Label]int{}, since.lacked == 0 && c.Manifest.continues(earlier.Manifest)
	return lacked, earlier.eachRecord(func(node graph.Node, _ graph.Record) error {
		switch key := node.Key; {
		case held[key]:
		case key.Public() && !since.written[key], !continues && slices.Contains(unlogged, key.Label()):
			lacked[key.Label()]++
		}
		return nil
	})
}

// continues reports whether the graph once held all of an earlier archive, given that it has all of its events.
func (m Manifest) continues(earlier Manifest) bool {
	if earlier.Log == "" && m.RestoredFrom == "" {
		return earlier.Events > 0
	}
	return m.Log == earlier.Log || m.RestoredFrom == earlier.ID
}
