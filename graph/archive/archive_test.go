package archive_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/archive"
	"stemma/graph/blob"
	"stemma/graph/store/storetest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type library struct {
	*testing.T
	graph  *graph.Graph
	blobs  *blob.Store
	folder string
}

func newLibrary(t *testing.T, store graph.Store) *library {
	l := &library{T: t, graph: graph.New(store, time.Now), folder: t.TempDir()}
	var err error
	l.blobs, err = blob.New(blob.Folder(l.folder))
	l.must(err)
	return l
}

func (l *library) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *library) write(edit func(tx *graph.Tx)) {
	l.Helper()
	l.must(l.graph.Update(l.Context(), "", func(tx *graph.Tx) error {
		edit(tx)
		tx.Log(graph.Event{Kind: graph.EventSourceAdded})
		return nil
	}))
}

// add stores a source that cites others.
func (l *library) add(name string, cites ...*graph.Source) (source *graph.Source, citations []*graph.Citation) {
	hash, err := l.blobs.Put(l.Context(), []byte(name))
	l.must(err)
	source = &graph.Source{Meta: graph.Meta{Key: graph.KeyOf(graph.LabelSource, name)}, ID: name, State: graph.SourceStored, Texts: []graph.TextInfo{{Hash: hash, Copy: hash}}}
	l.write(func(tx *graph.Tx) {
		tx.Put(source)
		for _, work := range cites {
			citation := &graph.Citation{Meta: graph.Meta{Key: graph.NewKey(graph.LabelCitation)}, Source: source.Key, Work: work.Key}
			citations = append(citations, citation)
			tx.Put(citation)
			tx.Increment(work.Key, graph.CounterCited, 1)
		}
	})
	return source, citations
}

func (l *library) export(g *graph.Graph) []byte {
	var file bytes.Buffer
	l.must(archive.Write(l.Context(), &file, g, l.blobs, "test"))
	return file.Bytes()
}

func (l *library) check(data []byte) (*archive.Checked, error) {
	path := filepath.Join(l.TempDir(), "archive.zip")
	l.must(os.WriteFile(path, data, 0o600))
	reader, err := archive.Open(path)
	if err != nil {
		return nil, err
	}
	l.Cleanup(func() { reader.Close() })
	return reader.Check(l.Context())
}

func (l *library) load(g *graph.Graph, data []byte) error {
	checked, err := l.check(data)
	l.must(err)
	return checked.Load(l.Context(), g, l.blobs)
}

func (l *library) sameAs(other *library) {
	l.Helper()
	if diff := cmp.Diff(storetest.Dump(l, other.graph.Store()), storetest.Dump(l, l.graph.Store())); diff != "" {
		l.Errorf("the graphs differ:\n%s", diff)
	}
}

// meddler runs something after each listing and each batch of reads, and before each write.
type meddler struct {
	graph.Store
	listed  func(graph.Label)
	got     func()
	applies func() error
}

func (m meddler) Read(ctx context.Context, reads ...graph.Read) ([]graph.Result, error) {
	results, err := m.Store.Read(ctx, reads...)
	if list := reads[0].List; m.listed != nil && list != nil && err == nil && len(results[0].Nodes) == 0 {
		m.listed(list.Index.Label)
	}
	if m.got != nil && reads[0].IsGet() {
		m.got()
	}
	return results, err
}

func (m meddler) Apply(ctx context.Context, change graph.Change) error {
	if err := m.applies(); err != nil {
		return err
	}
	return m.Store.Apply(ctx, change)
}

func TestWritesDuringAnExportAreInItWhole(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		from, to := newLibrary(t, backend.OpenStore(t)), newLibrary(t, testenv.Embedded(t).OpenStore(t))
		old, _ := from.add("old")
		_, citations := from.add("citing", old)
		rounds := 0
		busy := meddler{Store: from.graph.Store(), listed: func(label graph.Label) {
			from.add("after the "+string(label), old)
			if label == graph.LabelCitation {
				from.write(func(tx *graph.Tx) {
					tx.Delete(citations[0])
					tx.Increment(old.Key, graph.CounterCited, -1)
					account := graph.AccountKey("ada")
					tx.Put(&graph.Account{Meta: graph.Meta{Key: account}}, &graph.Login{Meta: graph.Meta{Key: graph.LoginKey(account)}})
				})
			}
		}, got: func() {
			if rounds++; rounds < 3 {
				from.add(fmt.Sprint("round ", rounds), old)
			}
		}}
		to.must(to.load(to.graph, from.export(graph.New(busy, time.Now))))
		to.sameAs(from)
		if data, err := to.blobs.Get(t.Context(), blob.Hash([]byte("round 2"))); string(data) != "round 2" {
			t.Errorf("the last file is %q: %v", data, err)
		}
	})
}

// forgetful knows no change again, as a store does not once graph.ChangesKept others have followed.
type forgetful struct{ graph.Store }

func (s forgetful) Apply(ctx context.Context, change graph.Change) error {
	change.ID = string(graph.NewKey(graph.LabelCursor))
	return s.Store.Apply(ctx, change)
}

func TestAnImportThatWasCutOffGoesOn(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		from, to := newLibrary(t, testenv.Embedded(t).OpenStore(t)), newLibrary(t, forgetful{backend.OpenStore(t)})
		work, _ := from.add("work")
		many := make([]*graph.Source, 1200)
		for i := range many {
			many[i] = work
		}
		from.add("citing", many...)
		data := from.export(from.graph)
		for allowed := 2; allowed > 0; allowed-- {
			applied := 0
			failing := meddler{Store: to.graph.Store(), applies: func() error {
				if applied++; applied > allowed {
					return graph.ErrUnavailable
				}
				return nil
			}}
			wantError(t, to.load(graph.New(failing, time.Now), data), graph.ErrUnavailable)
			wantError(t, archive.Unfinished(t.Context(), to.graph), archive.ErrUnfinished)
		}
		wantError(t, to.load(to.graph, from.export(from.graph)), archive.ErrUnfinished)
		to.must(to.load(to.graph, data))
		to.must(archive.Unfinished(t.Context(), to.graph))
		to.sameAs(from)
		wantError(t, to.load(to.graph, data), archive.ErrNotEmpty)
	})
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// rezip edits each member, and drops those that become nil.
func rezip(l *library, data []byte, edit func(name string, content []byte) []byte) []byte {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	l.must(err)
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, file := range reader.File {
		member, err := file.Open()
		l.must(err)
		content, err := io.ReadAll(member)
		l.must(err)
		if content = edit(file.Name, content); content != nil {
			to, err := writer.Create(file.Name)
			l.must(err)
			_, err = to.Write(content)
			l.must(err)
		}
	}
	l.must(writer.Close())
	return out.Bytes()
}

func TestDamageIsFound(t *testing.T) {
	l := newLibrary(t, testenv.Embedded(t).OpenStore(t))
	first, _ := l.add("first")
	l.add("second", first)
	data := l.export(l.graph)
	replace := func(member, old, with string) []byte {
		return rezip(l, data, func(name string, content []byte) []byte {
			if strings.HasPrefix(name, member) && old == "" {
				return nil
			} else if strings.HasPrefix(name, member) {
				return bytes.ReplaceAll(content, []byte(old), []byte(with))
			}
			return content
		})
	}
	for name, broken := range map[string][]byte{
		"empty": nil, "cut off": data[:len(data)-30], "no manifest": replace("manifest", "", ""), "no files": replace("blobs", "", ""),
		"a changed file": replace("blobs", "first", "fiist"), "a gap in the log": replace("events", `"seq":1`, `"seq":3`),
		"an unknown kind": replace("records", `"key":"cit_`, `"key":"xyz_`), "a wrong field": replace("records", `"state":"stored"`, `"state":7`),
		"a reserved field": replace("records", `"state"`, `"revision"`),
	} {
		if _, err := l.check(broken); !errors.Is(err, archive.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	_, err := l.check(replace("manifest", `"version":1`, `"version":99`))
	wantError(t, err, graph.ErrNewerData)

	// A flipped bit is either found, or lies where it changes nothing, as in a member's date.
	dice, found := rand.New(rand.NewPCG(7, 7)), 0
	for range 40 {
		flipped := bytes.Clone(data)
		flipped[dice.IntN(len(data))] ^= 1 << dice.IntN(8)
		if _, err := l.check(flipped); err != nil {
			found++
			continue
		}
		to := newLibrary(t, testenv.Embedded(t).OpenStore(t))
		l.must(to.load(to.graph, flipped))
		to.sameAs(l)
	}
	if found == 0 {
		t.Error("no flipped bit was found")
	}
}

func TestALostFileIsNamedAndTheRestIsKept(t *testing.T) {
	from, to := newLibrary(t, testenv.Embedded(t).OpenStore(t)), newLibrary(t, testenv.Embedded(t).OpenStore(t))
	from.add("kept")
	lost, _ := from.add("lost")
	hash := lost.Texts[0].Hash
	from.must(blob.Folder(from.folder).Put(t.Context(), hash, []byte("rot")))
	checked, err := to.check(from.export(from.graph))
	to.must(err)
	if diff := cmp.Diff([]string{hash}, checked.Manifest.Lost); diff != "" {
		t.Error(diff)
	}
	to.must(checked.Load(t.Context(), to.graph, to.blobs))
	to.sameAs(from)
}
