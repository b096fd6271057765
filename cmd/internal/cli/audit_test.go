package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"stemma/cmd/internal/cli"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/cmd/testenv/thesaurus"
	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/view"
)

const auditBib = `@article{shade, title={Shade and the Growth of Ferns 2403.00001}, author={Quill, Ada and Reed, Tomás}, year=2024, eprint={2403.00001}, archivePrefix={arXiv}}
@article{water, title={Shade and the Growth of Ferns 2403.00002}, author={Quill, Ada and Reed, Tomás}, year=2024, eprint={2403.00002}, archivePrefix={arXiv}}
`

const auditDraft = `# Our Ferns

@shade show that shade increases the growth of ferns by 21% over one season.
@water find that weekly watering reduces leaf loss by 30% compared with daily watering.

We used the pots of earlier trials [@water; @shade].[^1]

[^1]: @shade show that shade increases the growth of ferns by 12% over one season.
`

// auditLab has one cited paper in the library and the other at arXiv, and gives the draft's path.
func auditLab(l *lab.Lab) (draft string) {
	l.AddPaper(arxivtest.Invent("2403.00001"))
	l.Arxiv.Add(arxivtest.Invent("2403.00002"))
	draft = l.File("draft.md", []byte(auditDraft))
	expect.NoError(l.T, os.WriteFile(filepath.Join(filepath.Dir(draft), "refs.bib"), []byte(auditBib), 0o600))
	return draft
}

func audited(l *lab.Lab, args ...string) (report audit.Report) {
	l.T.Helper()
	expect.NoError(l.T, json.Unmarshal([]byte(l.Must(append([]string{"audit", "--json"}, args...)...)), &report))
	return report
}

func verdictsOf(report audit.Report) string {
	keys := map[string]string{}
	for _, ref := range report.References {
		keys[ref.ID] = ref.Key
	}
	return strings.Join(view.Each(report.Citations, func(c audit.Citation) string {
		return fmt.Sprint(c.Line, " ", keys[c.Reference], " ", c.Verdict, map[bool]string{true: " ticked"}[c.Ticked])
	}), ", ")
}

func privateFiles(l *lab.Lab) int {
	files, err := fs.Glob(os.DirFS(l.Env["STEMMA_DATA"]), "*/p-/*")
	expect.NoError(l.T, err)
	return len(files)
}

func TestAnAuditFromFirstRunToDeletion(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		draft := auditLab(l)
		first := audited(l, draft)
		expect.Equal(t, "the verdicts", verdictsOf(first), "3 shade differs, 4 water backed, 6 water unchecked, 6 shade unchecked, 8 shade backed")
		expect.Contains(t, first.Citations[0].Quotes[0].Text, "by 12%")
		expect.Contains(t, strings.Join(first.Caveats, " "), "For 3 of 5 citations only words were compared")
		expect.Equal(t, "the references that were found", first.Counts.References.Found, 2)
		expect.Equal(t, "the exit code of showing the fetched work", l.Run("show", "arxiv:2403.00002").Code, 1)

		html := filepath.Join(t.TempDir(), "report.html")
		strict := l.Run("audit", draft, "--strict", "--report", html)
		expect.Equal(t, "the exit code", strict.Code, 2)
		expect.Equal(t, "the first line", strings.HasPrefix(strict.Stdout, draft+":3: differs: sentence that cites shade"), true)
		written, err := os.ReadFile(html)
		expect.NoError(t, err)
		expect.Contains(t, string(written), "by 21%")

		l.Must("audits", "tick", "draft.md", first.Citations[0].Item.Item, first.Citations[1].Item.Item)
		revised := strings.Replace(strings.Replace(auditDraft, "\n\n", "\n\nFerns are old.\n\n", 1), "by 30%", "by 80%", 1)
		expect.NoError(t, os.WriteFile(draft, []byte(revised), 0o600))
		second := audited(l, draft)
		expect.Equal(t, "the audit of the revised draft", second.ID, first.ID)
		expect.Equal(t, "its verdicts", verdictsOf(second), "5 shade differs ticked, 6 water differs, 8 water unchecked, 8 shade unchecked, 10 shade backed")
		expect.Equal(t, "how often the cited work was fetched", len(l.Arxiv.Requests("/html/2403.00002")), 1)
		l.Must("audits", "tick", string(first.ID), second.Citations[1].Item.Item)
		l.Must("audit", draft, "--strict")

		// A verdict that changes loses its tick.
		copied := l.File("copy.md", []byte("# A Later Version\n\nWe find that weekly watering reduces leaf loss by 80% compared with daily watering.\n"))
		third := audited(l, draft, "--pdf", "water="+copied)
		expect.Contains(t, verdictsOf(third), "5 shade differs ticked, 6 water backed, ")
		expect.Equal(t, "what was read", third.Citations[1].Read, audit.ReadSupplied)

		l.Must("remove", "arxiv:2403.00001", "--yes")
		l.Must("export", filepath.Join(t.TempDir(), "backup.zip"))
		expect.Equal(t, "the faults", len(l.Faults()), 0)
		expect.Equal(t, "the audit has files", privateFiles(l) > 0, true)
		l.Must("audits", "delete", "draft.md")
		expect.Equal(t, "the files that are left", privateFiles(l), 0)
		expect.Equal(t, "the list", l.Must("audits"), "")
	})
}

func TestAnAuditGoesOnWhereItStopped(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		draft := auditLab(l)
		ctx, interrupt := context.WithCancel(t.Context())
		var stalls atomic.Bool
		stalls.Store(true)
		reader := &thesaurus.Sided{}
		reader.Before = func(work context.Context, _ []string) error {
			// The first work is done with by the time that the second has been fetched.
			if stalls.Load() && len(l.Arxiv.Requests("/html/2403.00002")) > 0 {
				interrupt()
				<-work.Done()
			}
			return work.Err()
		}
		l.WithReader(reader)
		expect.Equal(t, "the exit code", cli.Run(ctx, l.Process("", lab.NewOutput(), lab.NewOutput(), []string{"audit", draft})), 1)
		expect.Contains(t, l.Must("audits"), "running  5/7")
		l.Must("audits", "cancel", "draft.md")
		expect.Contains(t, l.Must("audits"), "cancelled  5/7")

		read := reader.Times("21%")
		stalls.Store(false)
		report := audited(l, draft)
		expect.Equal(t, "the progress", report.Progress, audit.Progress{Done: 7, Total: 7})
		expect.Equal(t, "the citations that were judged by words", report.Counts.Citations.ByWords, 0)
		expect.Equal(t, "the models read the first sentence", read > 0, true)
		expect.Equal(t, "how often they read it", reader.Times("21%"), read)
		expect.Equal(t, "how often the second work was fetched", len(l.Arxiv.Requests("/html/2403.00002")), 1)
	})
}

func TestAnAuditBesideAServerTellsWhatStewardsFound(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		draft := auditLab(l)
		s := l.Serve()
		ada := s.Admin()
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(ada.Instance("arxiv:2403.00001", "by 12%"))+"/readings", lab.Fields{"verdict": "overstates"})
		asked := len(l.Arxiv.Requests("/"))
		report := audited(l, draft, "--offline")
		expect.Equal(t, "the requests of an offline audit", len(l.Arxiv.Requests("/")), asked)
		expect.Equal(t, "the references that are unchecked", report.Counts.References.Unchecked, 1)
		expect.Contains(t, strings.Join(report.Caveats, " "), "1 of 5 citations could not be checked")
		expect.Equal(t, "the steward's verdict", report.Citations[4].Notes[0].Verdict, graph.Overstates)
		expect.Equal(t, "the references that are found online", audited(l, draft).Counts.References.Found, 2)
	})
}

func TestAnAuditSaysWhenItReadOnlyAnAbstract(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		paper := arxivtest.Invent("2403.00002")
		paper.NoHTML, paper.Summary = true, paper.Abstract
		l.Arxiv.Add(paper)
		l.WithReader(&thesaurus.Sided{})
		done := l.Pipe("@water find that moonlight halves the size of snails.", "audit", "-", "--json", "--bib", l.File("library.bib", []byte(auditBib)))
		var report audit.Report
		expect.Equal(t, "the exit code, with "+done.Stderr, done.Code, 0)
		expect.NoError(t, json.Unmarshal([]byte(done.Stdout), &report))
		expect.Equal(t, "the verdicts", verdictsOf(report), "1 water unsure")
		expect.Contains(t, report.Citations[0].Reason, "Only the abstract")
		expect.Contains(t, strings.Join(report.Caveats, " "), "For 1 of 1 citations only the work's abstract was read")
	})
}

func TestAuditRefusesWhatItCannotCheck(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		draft := auditLab(l)
		var many strings.Builder
		for i := range audit.MaxReferences + 1 {
			fmt.Fprintf(&many, "Ferns grow [@key%d].\n\n", i)
		}
		for why, args := range map[string][]string{
			"The manuscript has no citations": {l.File("plain.md", []byte("# Ferns\n\nThey grow.\n"))},
			"an audit takes at most 1000":     {l.File("many.md", []byte(many.String()))},
			"over 5000 citations":             {l.File("long.md", []byte(strings.Repeat("Ferns grow [@shade].\n\n", audit.MaxCitations+1)))},
			"is the manuscript itself":        {draft, "--report", draft},
			"must end in .html":               {draft, "--report", "report.pdf"},
			`has no reference "moss"`:         {draft, "--pdf", "moss=" + draft},
			"the work of another reference":   {draft, "--pdf", "shade=" + l.File("water.html", arxivtest.Invent("2403.00002").Page())},
		} {
			done := l.Run(append([]string{"audit"}, args...)...)
			expect.Equal(t, "the exit code", done.Code, 1)
			expect.Contains(t, done.Stderr, why)
		}
	})
}

func TestASuppliedBibliographyStandsForTheManuscriptsOwn(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		bib := filepath.Join(filepath.Dir(auditLab(l)), "refs.bib")
		for name, text := range map[string]string{
			"draft.tex": `\documentclass{article}\begin{document}Ferns like shade \citep{shade}.\bibliography{../far/mine}\end{document}`,
			"draft.md":  "---\nbibliography: mine.bib\n---\n\nFerns like shade [@shade].\n",
		} {
			draft := l.File(name, []byte(text))
			expect.Equal(t, "the exit code for a key with no entry", l.Run("audit", draft, "--strict").Code, 2)
			report := audited(l, draft, "--bib", bib)
			expect.Equal(t, "the work that "+name+" cites", report.References[0].Source, "arxiv:2403.00001")
			expect.Equal(t, "the warnings", strings.Join(report.Warnings, " "), "")
		}
	})
}
