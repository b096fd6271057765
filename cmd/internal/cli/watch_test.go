package cli_test

import (
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/readings/watches"
)

func TestWatchCommandWithoutAServer(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Arxiv.Add(samples.SubmittedDaysAgo("2403.00001", 2), samples.SubmittedDaysAgo("2403.00002", 40))
		watch := l.Watch("add", "--offline", "--category", "CS.ai", "--author", "Tomás Reed", "growth of ferns", "shade")
		expect.Equal(t, "name", watch.Name, "Papers in cs.AI by Tomás Reed with “growth of ferns” and “shade”")
		expect.Contains(t, l.Run("watch", "run", "--offline").Stderr, "cannot look", "--offline")
		expect.Equal(t, "requests while offline", len(l.Arxiv.Requests("/")), 0)

		expect.Contains(t, l.Must("watch", "run"), string(watch.ID)+"\tidle\t1\t")
		expect.Contains(t, l.Must("add", "--offline", "2403.00001"), "known")

		again := l.Watch("add", "--wait", "--category", "cs.AI", "--author", "tomás reed", "--query", `Shade “growth of ferns”`, "--since", "2020")
		expect.Equal(t, "the watch with the same subject", again.ID, watch.ID)
		expect.Equal(t, "papers since 2020", again.Listed, 2)

		id := string(watch.ID)
		expect.Equal(t, "state", l.Watch("pause", id).State, watches.WatchPaused)
		expect.Contains(t, l.Run("watch", "run", id).Stderr, "is paused")
		expect.Equal(t, "output of running no watch", l.Must("watch", "run"), "")
		l.Must("watch", "resume", id)
		expect.Equal(t, "the one listed", l.Watch("list").ID, watch.ID)

		removed := l.Run("watch", "remove", "wch_none", id)
		expect.Equal(t, "exit code", removed.Code, 1)
		expect.Contains(t, removed.Stderr, "wch_none", "not found")
		expect.Equal(t, "the list", l.Must("watch", "list"), "")
		expect.Contains(t, l.Must("add", "--offline", "2403.00002"), "known")
	})
}
