package e2e

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"stemma/cmd/internal/cli"

	"stemma/cmd/testenv"
	"stemma/web/client"
)

// asProgram makes the test binary be Stemma.
const asProgram = "STEMMA_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		cli.Main()
	}
	testenv.Main(m)
}

// spawn starts a command in a process of its own, which is killed when the test ends. A test that fails shows its log.
func (l *lab) spawn(args ...string) *testenv.Process {
	l.t.Helper()
	program, err := os.Executable()
	check(l.t, err)
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Env = []string{asProgram + "=1"}
	for name, value := range l.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	process, err := testenv.StartProcess(cmd)
	check(l.t, err)
	l.t.Cleanup(func() {
		if process.Kill(); l.t.Failed() {
			l.t.Logf("stemma %s printed:\n%s", strings.Join(args, " "), process.Output())
		}
	})
	return process
}

func (l *lab) await(process *testenv.Process, pattern string) string {
	l.t.Helper()
	found, err := process.Await(l.t.Context(), pattern)
	check(l.t, err)
	return found
}

// spawnServer starts a server on an address that later ones take too, and makes its first account.
func (l *lab) spawnServer() (*testenv.Process, *user) {
	l.t.Helper()
	address, err := testenv.FreeAddress()
	check(l.t, err)
	l.env["STEMMA_LISTEN"] = address
	process := l.spawn("serve")
	return process, (&server{lab: l, url: "http://" + address, joinLink: l.await(process, `/join/\S+`)}).admin()
}

// elsewhere is the same installation on another machine, with a data folder of its own.
func (l *lab) elsewhere() *lab {
	other := &lab{t: l.t, arxiv: l.arxiv, env: maps.Clone(l.env)}
	other.env["STEMMA_DATA"] = l.t.TempDir()
	return other
}

// at is the same account, on another server.
func (u *user) at(s *server) *user {
	jar, _ := cookiejar.New(nil)
	return &user{t: u.t, http: &http.Client{Jar: jar}, api: &client.Client{URL: s.url, Token: u.api.Token, HTTP: &http.Client{}}}
}

// eventually gives up only so that a test which would hang says where.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if t.Failed() {
			t.Fatalf("the test has failed, and does not wait until %s", what)
		} else if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// logged gives the records of a JSON log that have a message.
func logged(t *testing.T, output, message string) (records []fields) {
	t.Helper()
	for _, line := range regexp.MustCompile(`(?m)^\{.*$`).FindAllString(output, -1) {
		var record fields
		if check(t, json.Unmarshal([]byte(line), &record)); record["msg"] == message {
			records = append(records, record)
		}
	}
	return records
}
