package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/web/client"
)

// asProgram makes the test binary be Stemma.
const asProgram = "STEMMA_TEST_AS_PROGRAM"

// spawn starts a command in a process of its own, which is killed when the test ends. A test that fails shows its log.
func spawn(l *lab.Lab, args ...string) *testenv.Process {
	l.T.Helper()
	program, err := os.Executable()
	expect.NoError(l.T, err)
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Env = []string{asProgram + "=1"}
	for name, value := range l.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	process, err := testenv.StartProcess(cmd)
	expect.NoError(l.T, err)
	l.T.Cleanup(func() {
		if process.Kill(); l.T.Failed() {
			l.T.Logf("stemma %s printed:\n%s", strings.Join(args, " "), process.Output())
		}
	})
	return process
}

func await(l *lab.Lab, process *testenv.Process, pattern string) string {
	l.T.Helper()
	found, err := process.Await(l.T.Context(), pattern)
	expect.NoError(l.T, err)
	return found
}

// spawnServer starts a server on an address that later ones take too, and makes its first account.
func spawnServer(l *lab.Lab) (*testenv.Process, *lab.User) {
	l.T.Helper()
	address, err := testenv.FreeAddress()
	expect.NoError(l.T, err)
	l.Env["STEMMA_LISTEN"] = address
	process := spawn(l, "serve")
	return process, (&lab.Server{Lab: l, URL: "http://" + address, JoinLink: await(l, process, `/join/\S+`)}).Admin()
}

// at is the same account, on another server.
func at(u *lab.User, s *lab.Server) *lab.User {
	jar, _ := cookiejar.New(nil)
	return &lab.User{T: u.T, HTTP: &http.Client{Jar: jar}, API: &client.Client{URL: s.URL, Token: u.API.Token, HTTP: &http.Client{}}}
}

// logged gives the records of a JSON log that have a message.
func logged(t *testing.T, output, message string) (records []lab.Fields) {
	t.Helper()
	for _, line := range regexp.MustCompile(`(?m)^\{.*$`).FindAllString(output, -1) {
		var record lab.Fields
		if expect.NoError(t, json.Unmarshal([]byte(line), &record)); record["msg"] == message {
			records = append(records, record)
		}
	}
	return records
}
