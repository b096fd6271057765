package accounts

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"stemma/graph"
	"stemma/readings"
)

// everything gives all records and events as text.
func (o *office) everything() string {
	var all strings.Builder
	for _, kind := range graph.Kinds() {
		nodes, err := o.graph.Store().List(o.t.Context(), graph.Query{Index: graph.ByKey(kind.Label), Limit: 100})
		o.expect("listing", err, nil)
		for _, node := range nodes {
			fmt.Fprintln(&all, node.Key, string(node.Data))
		}
	}
	page, err := o.graph.Store().Events(o.t.Context(), graph.EventQuery{Limit: 100})
	o.expect("reading the log", err, nil)
	return fmt.Sprint(&all, page.Events)
}

func TestErasureLeavesNoNameInRecordsOrEvents(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx := t.Context()
		zed, signIn := o.admin("zedekiah")
		_, err := o.EraseOwn(ctx, zed, password)
		o.expect("erasing the last admin", err, readings.ErrInvalid)
		o.admin("ada")
		_, err = o.Assistant(ctx, zed)
		o.expect("making an assistant", err, nil)
		_, err = o.MakeToken(ctx, zed, "Zedekiah's laptop")
		o.expect("making a token", err, nil)
		for _, name := range []string{"Zed Oldname", "Zed Newname"} {
			_, err = o.Rename(ctx, zed, name)
			o.expect("renaming", err, nil)
		}
		o.expect("logging names without their accounts", o.graph.Update(ctx, "", func(tx *graph.Tx) error {
			tx.Log(graph.Event{Kind: graph.EventStewardChanged, Value: "Zed Oldname"})
			tx.Log(graph.Event{Kind: graph.EventStewardChanged, Value: "Other Person"})
			tx.Log(graph.Event{Kind: graph.EventExaminationCommissioned, Value: "Zed Newname to examine data"})
			return nil
		}), nil)

		_, err = o.EraseOwn(ctx, zed, "another password")
		o.expect("erasing with a wrong password", err, readings.ErrInvalid)
		erased, err := o.EraseOwn(ctx, zed, password)
		o.expect("erasing", err, nil)

		left := o.everything()
		for _, gone := range []string{"zedekiah", "Zedekiah", "Oldname", "Newname", string(graph.AccountKey("zedekiah")), string(graph.HandleKey("zedekiah"))} {
			if strings.Contains(left, gone) {
				t.Errorf("%q is left in:\n%s", gone, left)
			}
		}
		for _, kept := range []string{"Other Person", erased.Name + " to examine data", erased.Name + "’s assistant"} {
			if !strings.Contains(left, kept) {
				t.Errorf("%q is missing from:\n%s", kept, left)
			}
		}
		_, err = o.Authenticate(ctx, signIn, graph.PurposeSignIn)
		o.expect("the old sign-in", err, readings.ErrSignIn)
		_, err = o.SignIn(ctx, erased.Handle, password)
		o.expect("signing in under the label", err, readings.ErrSignIn)
		_, err = o.Change(ctx, owner, erased.Handle, AccountChange{Disabled: new(false)})
		o.expect("enabling", err, graph.ErrNotFound)
		if next, _ := o.admin("zedekiah"); next.Key() == zed.Key() {
			t.Error("whoever takes the handle next gets the erased account's work")
		}
	})
}

func TestOneOfThoseWhoJoinAtOnceGetsTheHandle(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		var joined atomic.Int32
		var group sync.WaitGroup
		for _, link := range []string{o.invitation(1), o.invitation(1), o.invitation(1)} {
			group.Go(func() {
				if _, err := o.Join(t.Context(), link, Joining{Handle: "ada", Name: "Ada", Password: password}); err == nil {
					joined.Add(1)
				}
			})
		}
		if group.Wait(); joined.Load() != 1 {
			t.Errorf("%d accounts have one handle", joined.Load())
		}
	})
}

func TestNamesCannotReorderTheTextAroundThem(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx := t.Context()
		ada, _ := o.admin("ada")
		for typed, want := range map[string]string{"Ada\u202e Quill": "Ada Quill", "\u2067Ada\u202b": "Ada", "ليلى حسن": "ليلى حسن", "\u200b\u202e": ""} {
			if got, err := o.Rename(ctx, ada, typed); got.Name != want || (err != nil) != (want == "") {
				t.Errorf("%+q became %+q, %v; want %+q", typed, got.Name, err, want)
			}
		}
		stored := &graph.Account{Meta: graph.Meta{Key: graph.AccountKey("bo")}, Handle: "bo", Name: "Bo\u202e"}
		o.expect("storing a name unchecked", o.graph.Update(ctx, "", func(tx *graph.Tx) error {
			putWith(tx, stored, graph.Event{Kind: graph.EventAccountMade})
			return nil
		}), nil)
		if bo, err := o.graph.FindAccount(ctx, " @Bo"); err != nil || bo.Name != "Bo" {
			t.Errorf("a stored name reads as %+v, %v", bo, err)
		}
	})
}
