package archive_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
)

// lacks says what a new export of the library lacks of an earlier archive.
func (l *library) lacks(earlier []byte) string {
	l.Helper()
	old, err := l.check(earlier)
	l.must(err)
	fresh, err := l.check(l.export(l.graph))
	l.must(err)
	lacks, err := fresh.Lacks(old.Reader)
	l.must(err)
	return strings.Join(lacks, ", ")
}

func (l *library) expectLacks(when string, earlier []byte, want string) {
	l.Helper()
	if got := l.lacks(earlier); got != want {
		l.Errorf("%s, the new archive lacks %q, want %q", when, got, want)
	}
}

func (l *library) loseBlob(source *graph.Source) {
	hash := source.Texts[0].Hash
	l.must(os.Remove(filepath.Join(l.folder, hash[:2], hash+".zst")))
}

func (l *library) restored(data []byte) *library {
	restored := newLibrary(l.T, testenv.Embedded(l).OpenStore(l))
	l.must(restored.load(restored.graph, data))
	return restored
}

func (l *library) unlogged(edit func(*graph.Tx)) {
	l.must(l.graph.Update(l.Context(), "", func(tx *graph.Tx) error {
		edit(tx)
		return nil
	}))
}

func TestAnArchiveKnowsWhatItLacksOfAnEarlierOne(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		l := newLibrary(t, b.OpenStore(t))
		ferns, _ := l.add("ferns")
		first := l.export(l.graph)
		moss, _ := l.add("moss")
		reeds, _ := l.add("reeds")
		l.expectLacks("after additions", first, "")
		unwatched, watch := l.export(l.graph), &graph.Watch{Meta: graph.Meta{Key: graph.NewKey(graph.LabelWatch)}}
		l.unlogged(func(tx *graph.Tx) { tx.Put(watch) })
		backup := l.export(l.graph)

		other := newLibrary(t, testenv.Embedded(t).OpenStore(t))
		other.expectLacks("in an empty graph", backup, "source records: 3, watch records: 1, events: 3")
		other.add("lichen")
		other.expectLacks("in another graph", first, "source records: 1, events: 1")

		diverged := l.restored(first)
		for _, name := range []string{"sedge", "rush", "reeds"} {
			diverged.add(name)
		}
		diverged.expectLacks("after a restore of an older backup", backup, "source records: 1, watch records: 1, events: 2")
		l.restored(unwatched).expectLacks("after a restore from before a watch", backup, "watch records: 1")
		moved := l.restored(backup)
		movedWatch, err := graph.Load[graph.Watch](t.Context(), moved.graph, watch.Key)
		l.must(err)
		moved.unlogged(func(tx *graph.Tx) { tx.Delete(movedWatch) })
		moved.expectLacks("after a restore of the same backup, and a watch's removal", backup, "")

		l.unlogged(func(tx *graph.Tx) { tx.Delete(watch) })
		l.write(func(tx *graph.Tx) { tx.Delete(moss) })
		l.loseBlob(moss)
		l.expectLacks("after removals", backup, "")

		l.loseBlob(ferns)
		l.must(l.graph.Store().Apply(t.Context(), graph.Change{ID: "damage", Deletes: []graph.Expected{{Key: reeds.Key, Revision: reeds.Revision}}}))
		l.expectLacks("after damage", backup, "source records: 1, stored files: 1")
	})
}

func TestMendingBringsBackOnlyWhatTheGraphNames(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		l := newLibrary(t, b.OpenStore(t))
		lost, _ := l.add("lost")
		removed, _ := l.add("removed")
		backup, err := l.check(l.export(l.graph))
		l.must(err)
		later, _ := l.add("later")
		l.write(func(tx *graph.Tx) { tx.Delete(removed) })
		for _, source := range []*graph.Source{lost, removed, later} {
			l.loseBlob(source)
		}
		if mended, left, err := backup.Mend(t.Context(), l.graph, l.blobs); mended != 1 || left != 1 || err != nil {
			t.Errorf("mended %d and left %d: %v", mended, left, err)
		}
		if held, err := l.blobs.Hashes(t.Context()); len(held) != 1 || held[0] != lost.Texts[0].Hash {
			t.Errorf("the stored files are %v: %v", held, err)
		}
	})
}
