package cli_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/sources"
)

func TestSearchShowAndReadOnAFolderAndOnAServer(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		token, paper := s.Admin().API.Token, arxivtest.Invent("2403.00001")
		id := l.AddPaper(paper)
		elsewhere := &lab.Lab{T: t, Env: map[string]string{"STEMMA_SERVER": s.URL + "/", "STEMMA_DATA": l.File("not-a-folder", nil)}}

		expect.Contains(t, elsewhere.Must("search", "forty", "pots"), id, paper.Title, "forty pots")
		instance := regexp.MustCompile(`ins_\w+`).FindString(elsewhere.Must("show", paper.ID))
		expect.Contains(t, elsewhere.Run("read", instance, "supports").Stderr, "STEMMA_TOKEN")
		expect.Contains(t, elsewhere.Run("read", instance, "supports", "--token", "wrong").Stderr, "token")
		expect.Contains(t, elsewhere.Run("read", instance, "great", "--token", token).Stderr, "overstates")
		note := "One season\x1b[2J only."
		expect.Contains(t, elsewhere.Must("read", instance, "Asserts without evidence", "--note", note, "--token", token+"\r\n"), "asserts this without evidence, by Ada Quill")
		expect.Contains(t, elsewhere.Run("export", l.File("backup.zip", nil)).Stderr, "token")
		expect.Contains(t, elsewhere.Run("show", "2403.99999").Stderr, "not found")
		expect.Contains(t, elsewhere.Run("show", id, "--server", "localhost:8080").Stderr, "--server needs http://")

		s.Stop()
		expect.Contains(t, l.Run("read", instance, "supports", "--token", token).Stderr, "reason")
		l.Must("read", instance, "overstates", "--whole", "--note", note, "--reason", "Read again.", "--token", token)
		shown := l.Must("show", id)
		expect.Contains(t, shown, "1 × Affirms the claim, but overstates its evidence", "Ada Quill, Tomás Reed", "One season")
		expect.Equal(t, "a control character is printed", strings.Contains(shown, "\x1b"), false)
		var source struct {
			sources.Source
			Instances []instances.Instance
		}
		expect.NoError(t, json.Unmarshal([]byte(l.Must("show", id, "--json")), &source))
		expect.Equal(t, "readings of the whole", source.Totals.ReadWhole, 1)
		expect.Contains(t, l.Must("show", string(source.Instances[0].Claim.ID)), id, source.Instances[0].Quote)
		expect.Contains(t, l.Must("show", instance), "overstates its evidence, by Ada Quill")
		expect.Contains(t, l.Must("search", "--json", "--kind", "passage", "forty"), `"kind":"passage","source":"`+id)
	})
}

func TestVersionAndCompletion(t *testing.T) {
	l := &lab.Lab{T: t}
	expect.Equal(t, "the version", l.Must("version"), l.Must("--version"))
	expect.Contains(t, l.Must("completion", "bash"), "__start_stemma")
	expect.Contains(t, l.Must("__complete", "read", "ins_a", ""), "overstates\n")
}
