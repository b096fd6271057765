package tasks_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/segment"
)

// drift edits a world at random, one record at a time.
type drift struct {
	*world
	random    *rand.Rand
	claims    []*graph.Claim
	instances []*graph.Instance
	readings  []*graph.Reading
}

func pick[T any](d *drift, choices ...T) T { return choices[d.random.IntN(len(choices))] }

func newDrift(w *world, seed uint64) *drift {
	d := &drift{world: w, random: rand.New(rand.NewPCG(seed, 0))}
	for range 5 {
		claim := newClaim()
		instance := newInstance(w.source, claim)
		reading := newReading(instance, pick(d, w.ada, w.ben))
		w.put(claim, instance, reading)
		d.claims, d.instances, d.readings = append(d.claims, claim), append(d.instances, instance), append(d.readings, reading)
	}
	return d
}

func (d *drift) edit() {
	at := d.random.IntN(len(d.claims))
	claim, instance, reading := d.claims[at], pick(d, d.instances...), pick(d, d.readings...)
	standing, text := pick(d, graph.Suggested, graph.Accepted, graph.Accepted, graph.Dismissed), pick(d, "v1", "v2", "v3")
	// Merging only into an earlier claim makes no ring.
	earlier := append(graph.Keys(d.claims[:at], func(claim *graph.Claim) graph.Key { return claim.Key }), "")
	d.put(pick(d,
		func() graph.Record { claim.Steward = pick(d, "", d.ada, d.ben); return claim },
		func() graph.Record { claim.Wording = pick(d, "Ferns like shade.", "Ferns like sun."); return claim },
		func() graph.Record { claim.Outdated = !claim.Outdated; return claim },
		func() graph.Record { claim.MergedInto = pick(d, earlier...); return claim },
		func() graph.Record { instance.Standing = standing; return instance },
		func() graph.Record { instance.Claim = claim.Key; return instance },
		func() graph.Record { instance.Voice = pick(d, graph.Own, graph.Own, graph.Reported); return instance },
		func() graph.Record { instance.Anchors = []segment.Anchor{{Text: text}}; return instance },
		func() graph.Record { reading.Standing = standing; return reading },
		func() graph.Record {
			reading.State = pick(d, graph.ReadingCurrent, graph.ReadingRevised)
			return reading
		},
		func() graph.Record { d.source.CurrentText = text; return d.source },
	)())
}

// lines leaves out the order, which holds times.
func lines(tasks []*graph.Task) []string {
	var all []string
	for _, task := range tasks {
		all = append(all, fmt.Sprint(task.Subject, " ", task.For, " ", task.Kind, " ", task.Reason, " ", task.Cause, " ", task.Source))
	}
	slices.Sort(all)
	return all
}

// expectRebuilt copies the world's records into an empty graph in one change, and compares the two queues.
func (d *drift) expectRebuilt(when string) {
	d.Helper()
	store := testenv.Embedded(d).OpenStore(d)
	defer store.Close()
	g := graph.New(store, d.graph.Now)
	scratch := &world{TB: d.TB, graph: g, follower: newFollower(g)}
	source := *d.source
	source.Meta = graph.Meta{Key: source.Key}
	records := []graph.Record{&source, &graph.Account{Meta: graph.Meta{Key: d.ada}, Role: graph.RoleSteward}, &graph.Account{Meta: graph.Meta{Key: d.ben}, Role: graph.RoleSteward}}
	for i := range d.claims {
		claim, instance, reading := *d.claims[i], *d.instances[i], *d.readings[i]
		claim.Meta, instance.Meta, reading.Meta = graph.Meta{Key: claim.Key}, graph.Meta{Key: instance.Key}, graph.Meta{Key: reading.Key}
		records = append(records, &claim, &instance, &reading)
	}
	scratch.put(records...)
	if got, want := lines(d.tasks()), lines(scratch.tasks()); !slices.Equal(got, want) {
		d.Fatalf("%s, following gave\n%q\nand rebuilding\n%q", when, got, want)
	}
}

func TestFollowingEqualsRebuilding(t *testing.T) {
	eachWorld(t, func(w *world) {
		d := newDrift(w, 1)
		for step := range 150 {
			if d.edit(); d.random.IntN(2) == 0 {
				d.expectRebuilt(fmt.Sprint("at step ", step))
			}
		}
	})
}

func TestSeveralFollowersAgree(t *testing.T) {
	eachWorld(t, func(w *world) {
		d := newDrift(w, 2)
		var group errgroup.Group
		for range 60 {
			d.edit()
			for range 2 {
				group.Go(func() error { return newFollower(w.graph).CatchUp(w.Context()) })
			}
		}
		w.must(group.Wait())
		d.expectRebuilt("after racing")
	})
}

func TestNewRulesReadTheLogAgain(t *testing.T) {
	eachWorld(t, func(w *world) {
		for range 120 {
			w.suggest(w.source, 1)
		}
		before := w.tasks()
		w.must(w.graph.Update(w.Context(), "", func(tx *graph.Tx) error {
			cursor, err := graph.Load[graph.Cursor](w.Context(), w.graph, graph.QueueCursorKey())
			w.must(err)
			cursor.Rules = 0
			cursor.Tasks.Add(before[0], -1)
			tx.Put(cursor)
			tx.Delete(before[0])
			return nil
		}))
		w.follower = newFollower(w.graph) // new rules come with a new process
		after := w.tasks()
		if len(after) != 120 || !slices.Equal(lines(before), lines(after)) {
			w.Fatalf("%d tasks became %d", len(before), len(after))
		}
		if slices.ContainsFunc(after, func(task *graph.Task) bool { return task.Revision != 1 }) {
			w.Error("a task that had not changed was written again")
		}
	})
}

func TestARecordThatCannotBeReadHoldsUpNoOtherTask(t *testing.T) {
	eachWorld(t, func(w *world) {
		w.suggest(w.source, 1)
		broken := graph.Node{Key: graph.NewKey(graph.LabelInstance), Data: []byte(`{"anchors": 7}`)}
		w.must(w.graph.Store().Apply(w.Context(), graph.Change{ID: "damage", Puts: []graph.Node{broken}, Events: []graph.Event{{Wrote: []graph.Key{broken.Key}}}}))
		w.suggest(w.source, 1)
		tasks := w.tasks()
		failures, err := w.follower.Failures(w.Context())
		if w.must(err); len(tasks) != 2 || len(failures) != 1 {
			w.Errorf("got %d tasks and %d failures, want 2 and 1", len(tasks), len(failures))
		}
	})
}
