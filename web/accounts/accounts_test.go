package accounts

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const password = "correct horse"

var owner = readings.Caller{Owner: true}

// office is a registry whose clock the test moves.
type office struct {
	*Registry
	t   *testing.T
	now time.Time
}

func eachOffice(t *testing.T, test func(t *testing.T, o *office)) {
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		o := &office{t: t, now: time.Date(2026, time.March, 1, 9, 0, 0, 0, time.UTC)}
		o.Registry = New(graph.New(backend.OpenStore(t), func() time.Time { return o.now }))
		test(t, o)
	})
}

func (o *office) expect(what string, got, want error) {
	o.t.Helper()
	if !errors.Is(got, want) {
		o.t.Fatalf("%s gave %v, want %v", what, got, want)
	}
}

func (o *office) invitation(days int) string {
	made, err := o.Invite(o.t.Context(), owner, NewInvitation{Role: graph.RoleAdmin, Days: days})
	o.expect("inviting", err, nil)
	return path.Base(made.Path)
}

func (o *office) admin(handle string) (caller readings.Caller, signIn string) {
	signIn, err := o.Join(o.t.Context(), o.invitation(1), Joining{Handle: handle, Name: handle, Password: password})
	o.expect("joining", err, nil)
	caller.Account, err = o.Authenticate(o.t.Context(), signIn, graph.PurposeSignIn)
	o.expect("the first sign-in", err, nil)
	return caller, signIn
}

// secrets gives Ada one secret of each purpose.
func (o *office) secrets() map[graph.Purpose]string {
	ada, signIn := o.admin("ada")
	token, err := o.MakeToken(o.t.Context(), ada, "Script")
	o.expect("making a token", err, nil)
	reset, err := o.MakeResetLink(o.t.Context(), owner, "ada")
	o.expect("making a reset link", err, nil)
	return map[graph.Purpose]string{
		graph.PurposeSignIn: signIn, graph.PurposeToken: token.Secret, graph.PurposeReset: path.Base(reset.Path), graph.PurposeInvitation: o.invitation(0),
	}
}

func TestLinksAndSignInsExpire(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, made, secrets := t.Context(), o.now, o.secrets()
		for _, secret := range []struct {
			days    int
			refusal error
			use     func() (any, error)
		}{
			{2, graph.ErrNotFound, func() (any, error) { return o.Resetting(ctx, secrets[graph.PurposeReset]) }},
			{7, graph.ErrNotFound, func() (any, error) { return o.Invited(ctx, secrets[graph.PurposeInvitation]) }},
			{30, readings.ErrSignIn, func() (any, error) { return o.Authenticate(ctx, secrets[graph.PurposeSignIn], graph.PurposeSignIn) }},
		} {
			o.now = made.Add(time.Duration(secret.days)*day - time.Minute)
			o.expect("clearing", o.ClearExpired(ctx), nil)
			_, err := secret.use()
			o.expect("a secret's last minute", err, nil)
			o.now = o.now.Add(2 * time.Minute)
			_, err = secret.use()
			o.expect("an expired secret", err, secret.refusal)
		}
		o.expect("clearing", o.ClearExpired(ctx), nil)
		left, err := graph.Every[graph.Secret]().All(ctx, o.graph)
		if err != nil || len(left) != 1 || left[0].Purpose != graph.PurposeToken {
			t.Errorf("%d secrets are left (%v), want only the token", len(left), err)
		}
	})
}

func TestSecretsAreStoredHashedAndServeOnePurpose(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, secrets := t.Context(), o.secrets()
		records, err := graph.Every[graph.Secret]().All(ctx, o.graph)
		o.expect("reading secrets", err, nil)
		ada, err := o.graph.FindAccount(ctx, "ada")
		o.expect("finding the account", err, nil)
		login, err := o.login(ctx, ada.Key)
		o.expect("reading the login", err, nil)
		stored, err := json.Marshal([]any{records, login})
		if err != nil || len(records) != len(secrets) || !strings.Contains(string(stored), "$argon2id$") || strings.Contains(string(stored), password) {
			t.Errorf("the store holds %s (%v)", stored, err)
		}
		for purpose, secret := range secrets {
			if strings.Contains(string(stored), strings.TrimPrefix(secret, secretPrefix)) {
				t.Errorf("the store holds the %s as it was given out", purpose)
			}
			if _, err := o.Authenticate(ctx, secret, graph.PurposeToken); (err == nil) != (purpose == graph.PurposeToken) {
				t.Errorf("the %s, sent as a token, gave %v", purpose, err)
			}
		}
	})
}

// onceOf runs steps at the same time, and fails unless just one succeeds.
func onceOf(t *testing.T, steps int, step func(i int) error) {
	t.Helper()
	errs := make([]error, steps)
	var group sync.WaitGroup
	for i := range steps {
		group.Go(func() { errs[i] = step(i) })
	}
	group.Wait()
	for _, err := range errs {
		if _, refused := errors.AsType[*readings.Refusal](err); refused {
			steps--
		}
	}
	if steps != 1 {
		t.Errorf("got %v, want all but one refused", errs)
	}
}

func TestOneInvitationMakesOneAccountUnderARace(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		link := o.invitation(1)
		onceOf(t, 3, func(i int) error {
			_, err := o.Join(t.Context(), link, Joining{Handle: fmt.Sprint("twin", i), Name: "Twin", Password: password})
			return err
		})
	})
}

func TestTwoAdminsCannotBothLeave(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		handles := []string{"ada", "bo"}
		for _, handle := range handles {
			o.admin(handle)
		}
		onceOf(t, len(handles), func(i int) error {
			_, err := o.Change(t.Context(), owner, handles[i], AccountChange{Disabled: new(true)})
			return err
		})
	})
}

func TestGuessesFromManyNetworksDoNotShutTheOwnerOut(t *testing.T) {
	limit, now, ada := newThrottle(), time.Now(), graph.AccountKey("ada")
	home, stranger := attemptOn(ada, "192.0.2.1"), attemptOn(ada, "192.0.2.2")
	limit.forgive(home, now)
	admitted := 0
	for i := range 100 {
		if limit.admit(attemptOn(ada, fmt.Sprintf("2001:db8:%x::1", i)), now) == nil {
			admitted++
		}
	}
	if admitted != limit.byAccount.burst {
		t.Errorf("%d guesses were admitted, want %d", admitted, limit.byAccount.burst)
	}
	if err := limit.admit(home, now); err != nil {
		t.Errorf("the owner's network was told: %v", err)
	}
	slowed, ok := errors.AsType[*ThrottledError](limit.admit(stranger, now))
	if !ok || limit.admit(stranger, now.Add(time.Duration(slowed.Seconds)*time.Second)) != nil {
		t.Errorf("a new network was told %v, want a wait that is enough", slowed)
	}
}
