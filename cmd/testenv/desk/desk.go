// Package desk is the fixture for tests of the subjects' rules: one paper and some accounts, over a real store.
// A test calls a subject's Service directly, with no server and no command between.
package desk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"stemma/cmd/internal/app"
	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/web/operations"
)

// PaperID is the arXiv id of the paper that every Desk has.
const PaperID = "2403.00001"

// Desk has the subjects' services, and the pipeline that files documents for them.
type Desk struct {
	*operations.Site
	T   *testing.T
	Ctx context.Context
	// Paper is the id of the paper's source.
	Paper string
	// Ada is an admin, Rey a reader and Robo a model. The others are stewards.
	Ada, Bo, Cy, Di, Ed, Rey, Robo readings.Caller
}

// Each runs a test on both kinds of store, with the usual invented paper.
func Each(t *testing.T, test func(t *testing.T, d *Desk)) {
	EachWith(t, arxivtest.Invent(PaperID), test)
}

// EachWith is Each with another paper.
func EachWith(t *testing.T, paper arxivtest.Paper, test func(t *testing.T, d *Desk)) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		a, err := app.Open(t.Context(), app.Config{Data: t.TempDir(), Neo4j: b.Neo4jURI, Postgres: b.PostgresURL, Offline: true, Creates: true}, io.Discard)
		expect.NoError(t, err)
		t.Cleanup(func() { expect.NoError(t, a.Close(t.Context())) })
		d := &Desk{Site: a.Site, T: t, Ctx: t.Context()}
		d.Ada, d.Rey = d.Join(graph.Account{Handle: "ada", Name: "Ada Quill", Role: graph.RoleAdmin}), d.Join(graph.Account{Handle: "rey", Name: "Rey Holt", Role: graph.RoleReader})
		d.Bo, d.Cy, d.Di, d.Ed = d.Steward("bo", "Bo Marsh"), d.Steward("cy", "Cy Dunn"), d.Steward("di", "Di Frost"), d.Steward("ed", "Ed Rush")
		d.Robo = d.Join(graph.Account{Handle: "robo", Name: "Robo", Role: graph.RoleSteward, Model: true})
		d.Paper = d.AddPaper(paper)
		test(t, d)
	})
}

// Join stores an account, which has no password.
func (d *Desk) Join(account graph.Account) readings.Caller {
	account.Key = graph.AccountKey(account.Handle)
	d.OK(d.Graph.Update(d.Ctx, account.Key, func(tx *graph.Tx) error {
		tx.Put(&account)
		tx.Log(graph.Event{Kind: graph.EventAccountMade, Value: string(account.Role), About: []graph.Key{account.Key}})
		return nil
	}))
	return readings.Caller{Account: &account}
}

// Steward stores a steward's account.
func (d *Desk) Steward(handle, name string) readings.Caller {
	return d.Join(graph.Account{Handle: handle, Name: name, Role: graph.RoleSteward})
}

// Add files a document, waits for all that is derived from it, and gives its source's id.
func (d *Desk) Add(file intake.Upload) string {
	d.T.Helper()
	owner := readings.Caller{Owner: true}
	added, err := d.AddFile(d.Ctx, owner, file)
	if err == nil {
		added, err = d.Submission(d.Ctx, owner, added.ID, 2*time.Minute)
	}
	if d.OK(err); added.State != graph.SubmissionDone {
		d.T.Fatalf("%s is %s: %s", file.Name, added.State, added.Problem)
	}
	return added.Source.ID
}

// AddPaper adds a paper, or a later version of one.
func (d *Desk) AddPaper(paper arxivtest.Paper) string {
	d.T.Helper()
	return d.Add(intake.Upload{Name: "paper.html", Data: paper.Page()})
}

// AddProse adds a paper that says little but the paragraphs.
func (d *Desk) AddProse(id, title string, paragraphs ...string) string {
	d.T.Helper()
	paper := arxivtest.Invent(id)
	paper.Title, paper.Abstract, paper.Paragraphs = title, "A note on "+title+".", paragraphs
	return d.AddPaper(paper)
}

// OK ends the test if there is an error.
func (d *Desk) OK(err error) {
	d.T.Helper()
	expect.NoError(d.T, err)
}

// Made gives the key from a call that has to succeed.
func (d *Desk) Made(key graph.Key, err error) graph.Key {
	d.T.Helper()
	d.OK(err)
	return key
}

// Err gives a call's error alone.
func Err[T any](_ T, err error) error { return err }

// Refused ends the test unless the error is a refusal for the given cause, and fails it unless that says all the words.
func (d *Desk) Refused(why, err error, words ...string) readings.Refusal {
	d.T.Helper()
	refusal, ok := errors.AsType[*readings.Refusal](err)
	if !ok || !errors.Is(err, why) {
		d.T.Fatalf("got %v, want a refusal: %v", err, why)
	}
	expect.Contains(d.T, refusal.Message, words...)
	return *refusal
}

// Sound fails the test if the check of the whole graph finds a fault.
func (d *Desk) Sound() {
	d.T.Helper()
	report, err := d.Check(d.Ctx, d.Ada)
	d.OK(err)
	expect.Equal(d.T, "the faults", fmt.Sprint(report.Faults), "[]")
}
