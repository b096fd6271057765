package e2e

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"stemma/cmd/internal/app"
	"stemma/cmd/internal/terminal"
	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/removal"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/claims"
	"stemma/readings/disputes"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/sources"
	"stemma/web/operations"
)

// telltale is a word that only the paper which is to be removed has: in its title, abstract, body and bibliography.
const telltale = "quokka"

const telltaleFinding = "We show that shade increases the growth of quokka ferns by 12% over one season."

func telltalePaper() arxivtest.Paper {
	paper := citingPaper("2403.00001", 1,
		"The quokka ferns stood in forty pots along a north wall, and were measured each Monday [2].",
		"We find that weekly watering reduces quokka leaf loss by 30% compared with daily watering.")
	paper.Title, paper.Abstract = "Shade and the Growth of Quokka Ferns", telltaleFinding
	paper.HTML = []byte(strings.NewReplacer(
		"A Review of Pot Plants", paper.Title, "We review pot plants.", paper.Abstract,
		"Moss on northern walls", "Moss on quokka walls", "2301.00002", "2301.00077",
	).Replace(string(paper.HTML)))
	return paper
}

// telltalesIn lists the files of a folder, and the members of archives there, that hold the telltale.
func telltalesIn(t *testing.T, dir string) string {
	t.Helper()
	unpacker, err := zstd.NewReader(nil)
	check(t, err)
	defer unpacker.Close()
	var found []string
	look := func(name string, data []byte) {
		if strings.HasSuffix(name, ".zst") {
			data, err = unpacker.DecodeAll(data, nil)
			check(t, err)
		}
		if at := bytes.Index(bytes.ToLower(data), []byte(telltale)); at >= 0 {
			found = append(found, name+": "+terminal.Printable(string(data[max(0, at-120):min(len(data), at+40)])))
		}
	}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if os.IsNotExist(err) {
			return nil // the index has merged it away
		} else if look(name, data); filepath.Ext(name) != ".zip" {
			return err
		}
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		check(t, err)
		for _, member := range archive.File {
			data, err := fs.ReadFile(archive, member.Name)
			check(t, err)
			look(member.Name, data)
		}
		return nil
	}))
	return strings.Join(found, "\n")
}

func postedID(u *user, path string, body fields) string {
	u.t.Helper()
	return send[struct{ ID string }](u, http.MethodPost, path, body).ID
}

// exported gives a folder with a new archive.
func (l *lab) exported() string {
	l.t.Helper()
	dir := l.t.TempDir()
	l.must("export", filepath.Join(dir, "all.zip"))
	return dir
}

func (l *lab) hasNoTelltale() {
	l.t.Helper()
	equal(l.t, "what a new archive has of the source", telltalesIn(l.t, l.exported()), "")
	if checked := l.run("check"); checked.code != 0 {
		l.t.Errorf("check failed:\n%s%s", checked.stdout, checked.stderr)
	}
	equal(l.t, "what the data folder has of the source", telltalesIn(l.t, l.env["STEMMA_DATA"]), "")
}

func TestRemovalLeavesNoWordOfASource(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		bo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		paper := telltalePaper()
		source := l.addPaper(paper)
		const restated = "Shade makes any fern grow faster [1]."
		review := l.addPaper(citingPaper("2404.00002", 1, restated, "Quill [1] found that weekly watering reduces leaf loss by 30%."))
		// Another saving of the page brings nothing new, and leaves a text that no record names.
		contains(t, l.must("add", l.file("again.html", bytes.Replace(paper.HTML, []byte("north wall"), []byte(`<em class="ltx_emph">north</em> wall`), 1))), "known")

		finding, lone := ada.instance(source, "shade increases"), ada.instance(source, "weekly watering")
		reading := postedID(bo, "/instances/"+string(finding.ID)+"/readings", fields{"verdict": "supports", "note": "The quokka pots suffice."})
		postedID(ada, "/disputes", fields{"subject": reading, "verdict": "overstates", "reason": `It says "quokka ferns stood in forty pots".`})
		link := send[links.Link](bo, http.MethodPost, "/sources/"+review+"/links", fields{
			"quote": "Shade makes any fern grow faster", "on": source, "on_instance": finding.ID, "relation": "repeats", "fidelity": "strengthened", "reason": "Only quokka ferns.",
		})
		shared := "/claims/" + string(finding.Claim.ID)
		postedID(bo, "/instances/"+string(lone.ID)+"/accept", nil)
		send[any](ada, http.MethodPut, shared+"/steward", fields{"handle": "ada"})
		postedID(ada, shared+"/relations", fields{"kind": "supports", "to": lone.Claim.ID})
		postedID(ada, shared+"/assessments", fields{"status": "supported", "reasoning": "Sound. " + telltaleFinding})
		assessment := get[claims.Claim](ada, shared).Assessments[0].ID
		staying := "/disputes/" + postedID(bo, "/disputes", fields{"subject": assessment, "verdict": "doubtful", "reason": `Few: "quokka ferns stood in forty pots".`})
		examination := postedID(ada, "/requests/"+postedID(bo, "/sources/"+source+"/requests", fields{"brief": "Count the quokka pots."})+"/take-up", fields{})
		postedID(ada, "/examinations/"+examination+"/findings", fields{"quote": "quokka ferns stood", "note": "Few quokka pots."})
		send[any](ada, http.MethodPut, "/sources/"+source+"/facts/venue", fields{"value": "Quokka Letters"})
		contains(t, l.must("search", telltale), source)
		contains(t, telltalesIn(t, l.env["STEMMA_DATA"]), "blobs/", "index/")

		shown := l.run("remove", source)
		equal(t, "exit code without --yes", shown.code, 1)
		contains(t, shown.stdout, "would remove\t"+source, "readings: 1", "disputes: 1", "lineage links: 2", "findings: 1", "claims that stay in other words: 1", "cite it, and stay: 1")
		contains(t, shown.stderr, "--yes")
		ada.open("/sources/"+source).shows("h1", "Quokka")

		equal(t, "what went", l.must("remove", source, "--yes"), strings.Replace(shown.stdout, "would remove", "removed", 1))
		l.hasNoTelltale()
		work := get[sources.Source](ada, "/sources/"+source)
		equal(t, "the cited work is stored", work.Stored, false)
		equal(t, "its title, from the reference", work.Title, "Shade and ferns")
		equal(t, "its citers", work.CitedBy, 1)
		ada.refused(http.StatusNotFound, http.MethodGet, "/links/"+string(link.ID), nil)
		ada.refused(http.StatusNotFound, http.MethodGet, "/claims/"+string(lone.Claim.ID), nil)
		equal(t, "the claim that the review keeps alive", get[claims.Claim](ada, shared).Wording, restated)
		ada.open(shared).shows("main", "Sound. [removed]")
		turn := turnOf("doubtful", false)
		turn["kind"], turn["text"] = "turn", `It says "any fern grow faster".`
		send[disputes.Dispute](bo, http.MethodPost, staying+"/moves", turn)
		ada.open("/activity").shows("main", "Source removed", "Links removed")
		for _, path := range []string{"/", "/queue", "/jobs", "/disputes", staying, "/cited-works", "/sources/" + source, "/sources/" + review, "/sources/" + review + "/history"} {
			equal(t, path+" has the telltale", strings.Contains(strings.ToLower(ada.open(path).text("html")), telltale), false)
		}
		contains(t, l.run("remove", source, "--yes").stderr, "not found")

		// A person can add it again, and it is then checked against its citers afresh.
		contains(t, l.must("add", source), "added")
		ada.instance(source, "shade increases")
		_, said := ada.attributions(source, "")
		contains(t, said, "Quill [1] found")
		contains(t, l.must("search", telltale), source)
		l.must("check")
	})
}

func TestOnlyAPersonBringsARemovedSourceBack(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		paper := telltalePaper()
		source, review := l.addPaper(paper), l.addPaper(citingPaper("2404.00002", 1, "We use the pots of [1]."))
		l.must("remove", source, "--yes")
		fetched := len(l.arxiv.Requests("/html/" + paper.ID))

		l.watch("add", "--wait", "--category", "cs.AI", "--since", "2020")
		s := l.serve()
		ada := s.admin()
		asked := send[operations.FetchedReferences](ada, http.MethodPost, "/sources/"+review+"/references/fetch", fields{"limit": 5})
		equal(t, "references asked for", len(asked.Items), 1)
		equal(t, "the one", asked.Items[0].Name, "arxiv:2301.00002")
		equal(t, "fetches of the removed paper", len(l.arxiv.Requests("/html/"+paper.ID)), fetched)
		ada.open("/jobs").shows("main", "comes back only if a person adds it")
		l.hasNoTelltale()
		contains(t, l.must("add", paper.VersionedID()), "added")
	})
}

func TestAnAdderRemovesASourceUntilAnotherWorksOnIt(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		bo, cy := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.invite(ada, "cy", "Cy Wren", graph.RoleSteward, false)
		l.arxiv.Add(arxivtest.Invent("2403.00001"))
		const path = "/sources/arxiv:2403.00001"
		addAndRead := func(reader *user) {
			get[background.Submission](bo, "/submissions/"+string(send[background.Submission](bo, http.MethodPost, "/submissions", fields{"ref": "2403.00001"}).ID)+"?wait=60")
			send[any](reader, http.MethodPost, "/instances/"+string(bo.instance("arxiv:2403.00001", "shade increases").ID)+"/readings", fields{"verdict": "supports"})
		}

		addAndRead(cy)
		s.visitor().refused(http.StatusUnauthorized, http.MethodGet, path+"/removal", nil)
		contains(t, cy.refused(http.StatusForbidden, http.MethodDelete, path, nil).Detail, "the person who added it")
		contains(t, bo.refused(http.StatusForbidden, http.MethodDelete, path, nil).Detail, "Cy Wren has worked")
		equal(t, "forms offered", bo.open(path+"/removal").shows("main", "Cy Wren has worked", "1 reading").Find("main form").Length(), 0)
		equal(t, "readings that went", send[removal.Summary](ada, http.MethodDelete, path, nil).Readings, 1)

		addAndRead(bo)
		bo.open(path).shows("#record", "Remove this source")
		bo.open(path+"/removal").shows("main", "1 reading", "cannot be undone")
		bo.submit(path+"/removal", url.Values{}).expect(http.StatusOK).shows("h1", "The source is removed")
		bo.refused(http.StatusNotFound, http.MethodGet, path, nil)
	})
}

// withStoppedApp runs work in a process whose removals nobody finishes, as if it were then killed.
func (l *lab) withStoppedApp(work func(ctx context.Context, a *app.App, remover *removal.Remover)) {
	l.t.Helper()
	ctx := l.t.Context()
	a, err := app.Open(ctx, app.Config{Data: l.env["STEMMA_DATA"], Neo4j: l.env["STEMMA_NEO4J"], Postgres: l.env["STEMMA_POSTGRES"], Offline: true, Idle: true}, io.Discard)
	check(l.t, err)
	check(l.t, a.Followers.StopRemoving())
	defer func() { check(l.t, a.Close(ctx)) }()
	work(ctx, a, a.Followers.Remover)
}

func TestARemovalGoesOnAfterAKill(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		source := l.addPaper(telltalePaper())
		l.withStoppedApp(func(ctx context.Context, _ *app.App, remover *removal.Remover) {
			_, err := remover.Remove(ctx, readings.Caller{Owner: true}, source)
			check(t, err)
		})
		contains(t, telltalesIn(t, l.env["STEMMA_DATA"]), "blobs/")
		l.hasNoTelltale()
	})
}

func TestARemovalTakesWhatWorkUnderWayWritesAfterIt(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		paper := telltalePaper()
		id := l.addPaper(paper)
		l.withStoppedApp(func(ctx context.Context, a *app.App, remover *removal.Remover) {
			source, err := a.Graph.FindSource(ctx, id)
			check(t, err)
			_, err = remover.Remove(ctx, readings.Caller{Owner: true}, id)
			check(t, err)
			check(t, remover.Finish(ctx))

			// A job stores the copy that it was fetching, and a request the instance that it was marking.
			_, err = a.Blobs.Put(ctx, append(paper.HTML, '\n'))
			check(t, err)
			check(t, a.Graph.Update(ctx, "", func(tx *graph.Tx) error {
				claim := &graph.Claim{Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: telltaleFinding, Standing: graph.Accepted, Created: tx.Now}
				tx.Put(claim, &graph.Instance{
					Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: source.Key, Claim: claim.Key, Quote: telltaleFinding, Standing: graph.Accepted, Created: tx.Now,
				})
				tx.Log(graph.Event{Kind: graph.EventClaimMade, Value: claim.Wording, About: []graph.Key{claim.Key}})
				unfinished, err := graph.RemovalsByDue.All(ctx, a.Graph)
				for _, next := range unfinished {
					next.Due = tx.Now
					tx.Put(next)
				}
				return err
			}))
		})
		contains(t, telltalesIn(t, l.env["STEMMA_DATA"]), "blobs/")
		l.must("jobs")
		l.hasNoTelltale()
	})
}

func TestRemovingOneOfSeveralAlikeLeavesTheOthersWhole(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		text := article("moss")
		original, early, late := l.addArticle("Original", "2024-01-01", text), l.addArticle("Early", "2024-02-01", text), l.addArticle("Late", "2024-03-01", text)
		const note = "But “On day 3 the moss bed held 16 fronds of moss fern”."
		instance := send[instances.Instance](ada, http.MethodPost, "/sources/"+early+"/instances", fields{"quote": "On day 20 the moss bed held 67 fronds"})
		send[any](ada, http.MethodPost, "/instances/"+string(instance.ID)+"/readings", fields{"verdict": "supports", "note": note})
		l.must("remove", original, "--yes")
		equal(t, "the note", ada.instance(early, "On day 20").Readings[0].Note, note)
		equal(t, "what the latest is a copy of", ada.copies(late)[0].On.Title, "Early")
	})
}

func TestRemovalTakesWhatWasMergedInOrDetached(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		bo := s.invite(ada, "bo", "Bo Marsh", graph.RoleSteward, false)
		paper := telltalePaper()
		source, twin := l.addPaper(paper), l.addArticle(paper.Title, "2024-01-01", "## Abstract\n\n"+paper.Abstract+"\n\n## Results\n\n"+strings.Join(paper.Paragraphs, "\n\n"))
		postedID(ada, "/instances/"+string(ada.instance(twin, "shade increases").ID)+"/readings", fields{"verdict": "supports", "note": "Quokka pots."})
		l.must("merge", twin, source)
		contains(t, l.must("remove", twin, "--yes"), "removed\t"+source, "merged into it: "+twin, "readings: 1")
		l.hasNoTelltale()

		kept := l.addArticle("Moss", "2024-01-01", article("moss"))
		l.must("add", "--to", kept, "--force", l.file("minutes.md", []byte("# Quokka Minutes\n\nThe committee met. We find that the new quokka kettle boils 20% faster than the old one.\n")))
		detached := send[operations.Detached](bo, http.MethodPost, sourceAt(kept)+"/texts/"+get[sources.Source](bo, sourceAt(kept)).Texts[1].Hash+"/detach", nil).Detached.ID
		contains(t, bo.refused(http.StatusForbidden, http.MethodDelete, sourceAt(detached), nil).Detail, "the person who added it")
		l.must("remove", detached, "--yes")
		l.hasNoTelltale()
		ada.open(sourceAt(kept)).shows("main", "moss bed")
	})
}

func TestRemovalKeepsACopyThatAnotherSourceHas(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		text := article(telltale)
		first, second := l.addArticle("Original", "2024-01-01", text), l.addArticle("Repost", "2024-02-01", text+" That is all.")
		shared := l.file("shared.txt", []byte("Notes\n\n"+text+" And a word more.\n"))
		l.must("add", "--to", first, shared)
		l.must("add", "--to", second, shared)
		l.must("remove", first, "--yes")
		l.must("check")
		contains(t, l.must("search", telltale), second)
		l.must("remove", second, "--yes")
		l.hasNoTelltale()
	})
}

func TestRemovalReachesTheBucketAndTheFolderThatFilledIt(t *testing.T) {
	t.Parallel()
	bucket := testenv.S3(t)
	l := newLab(t, testenv.Embedded(t))
	source := l.addPaper(telltalePaper())
	l.env["STEMMA_S3"] = bucket
	contains(t, telltalesIn(t, l.exported()), "blobs/")
	l.must("remove", source, "--yes")
	l.hasNoTelltale()
}
