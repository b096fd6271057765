package follow_test

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/fstest"

	"stemma/graph"
	"stemma/graph/follow"
)

func TestAVersionFollowsCodeAndWordListsButNotTests(t *testing.T) {
	versionWith := func(name, content string) int {
		files := fstest.MapFS{"rule.go": {Data: []byte("code\n")}, "lists/words.txt": {Data: []byte("may\n")}}
		files[name] = &fstest.MapFile{Data: []byte(content)}
		return follow.VersionOf(files)()
	}
	before := versionWith("rule.go", "code\n")
	for _, c := range []struct {
		name, content string
		changes       bool
	}{
		{"rule.go", "other code\n", true},
		{"lists/words.txt", "may might\n", true},
		{"weights.bin", "\x01", true},
		{"rule.go", "code\r\n", false},
		{"rule_test.go", "a test", false},
	} {
		if changed := versionWith(c.name, c.content) != before; changed != c.changes {
			t.Errorf("%s with %q: the version changed is %t", c.name, c.content, changed)
		}
	}
}

func TestEachBuildReplaysOnceAndTheNextStartMendsWhatTheyMixed(t *testing.T) {
	eachRig(t, func(r *rig) {
		start := func(version int) *follow.Follower {
			return follow.New(r.graph, slog.New(slog.DiscardHandler), follow.Rule{
				Name: "look", Version: version,
				Subjects: func(event graph.Event) []graph.Key { return event.Wrote },
				Apply:    func(ctx context.Context, _ *graph.Tx, key graph.Key) (bool, error) { return false, r.look(ctx, key) },
			})
		}
		reads := func(who string, follower *follow.Follower, want ...string) {
			r.Helper()
			r.read = nil
			if r.must(follower.CatchUp(r.Context())); !slices.Equal(r.read, want) {
				r.Errorf("%s read %q, want %q", who, r.read, want)
			}
		}
		first, second := start(20), start(10)
		r.claim("a")
		reads("the first build", first, "a")
		reads("a build with a lower version", second, "a")
		r.claim("b")
		reads("the first, beside it", first, "b")
		r.claim("c")
		reads("the second, beside the first", second, "c")
		reads("the second, started again", start(10), "a", "b", "c")
		reads("and once more", start(10))
	})
}
