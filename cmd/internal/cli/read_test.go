package e2e

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/sources"
)

func TestSearchShowAndReadOnAFolderAndOnAServer(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		token, paper := s.admin().api.Token, arxivtest.Invent("2403.00001")
		id := l.addPaper(paper)
		elsewhere := &lab{t: t, env: map[string]string{"STEMMA_SERVER": s.url + "/", "STEMMA_DATA": l.file("not-a-folder", nil)}}

		contains(t, elsewhere.must("search", "forty", "pots"), id, paper.Title, "forty pots")
		instance := regexp.MustCompile(`ins_\w+`).FindString(elsewhere.must("show", paper.ID))
		contains(t, elsewhere.run("read", instance, "supports").stderr, "STEMMA_TOKEN")
		contains(t, elsewhere.run("read", instance, "supports", "--token", "wrong").stderr, "token")
		contains(t, elsewhere.run("read", instance, "great", "--token", token).stderr, "overstates")
		note := "One season\x1b[2J only."
		contains(t, elsewhere.must("read", instance, "Asserts without evidence", "--note", note, "--token", token+"\r\n"), "asserts this without evidence, by Ada Quill")
		contains(t, elsewhere.run("export", l.file("backup.zip", nil)).stderr, "token")
		contains(t, elsewhere.run("show", "2403.99999").stderr, "not found")
		contains(t, elsewhere.run("show", id, "--server", "localhost:8080").stderr, "--server needs http://")

		s.stop()
		contains(t, l.run("read", instance, "supports", "--token", token).stderr, "reason")
		l.must("read", instance, "overstates", "--whole", "--note", note, "--reason", "Read again.", "--token", token)
		shown := l.must("show", id)
		contains(t, shown, "1 × Affirms the claim, but overstates its evidence", "Ada Quill, Tomás Reed", "One season")
		equal(t, "a control character is printed", strings.Contains(shown, "\x1b"), false)
		var source struct {
			sources.Source
			Instances []instances.Instance
		}
		check(t, json.Unmarshal([]byte(l.must("show", id, "--json")), &source))
		equal(t, "readings of the whole", source.Totals.ReadWhole, 1)
		contains(t, l.must("show", string(source.Instances[0].Claim.ID)), id, source.Instances[0].Quote)
		contains(t, l.must("show", instance), "overstates its evidence, by Ada Quill")
		contains(t, l.must("search", "--json", "--kind", "passage", "forty"), `"kind":"passage","source":"`+id)
	})
}

func TestVersionAndCompletion(t *testing.T) {
	l := &lab{t: t}
	equal(t, "the version", l.must("version"), l.must("--version"))
	contains(t, l.must("completion", "bash"), "__start_stemma")
	contains(t, l.must("__complete", "read", "ins_a", ""), "overstates\n")
}
