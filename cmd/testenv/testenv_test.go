//go:build unix

package testenv

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestMain(m *testing.M) { Main(m) }

const (
	childSetting = "STEMMA_TEST_CHILD"
	needSetting  = "STEMMA_TEST_NEED"
)

// child runs the calling test again, in a process of its own.
func child(t *testing.T, settings ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(append(os.Environ(), childSetting+"=1"), settings...)
	return cmd
}

func TestAServerDiesWithAKilledTest(t *testing.T) {
	server := sharedPostgres.get(t)
	if os.Getenv(childSetting) != "" {
		fmt.Println(server.address, server.folder)
		time.Sleep(time.Minute)
		return
	}
	cmd := child(t)
	output, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("the child did not start", err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	address, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
	if !exists(folder) {
		t.Fatalf("the child said %q", line)
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for exists(folder) && ctx.Err() == nil {
		time.Sleep(probeInterval)
	}
	if _, err := net.Dial("tcp", address); err == nil || exists(folder) {
		t.Errorf("the server at %s or its folder is still there", address)
	}
}

func TestWhatIsMissingFailsOnlyWhenRequired(t *testing.T) {
	needs := map[string]func(){
		"a server":  func() { Postgres(t) },
		"a browser": func() { Browser(t) },
		"a file":    func() { Shared(t, "no-such-file") },
	}
	if need := needs[os.Getenv(needSetting)]; need != nil {
		need()
		return
	}
	for need := range needs {
		for require, fails := range map[string]bool{"": false, "1": true} {
			cmd := child(t, needSetting+"="+need, backendsSetting+"=embedded", chromiumSetting+"=no-such-program", requireSetting+"="+require)
			if output, err := cmd.CombinedOutput(); (err != nil) != fails {
				t.Errorf("without %s, and with %s=%q: error %v\n%s", need, requireSetting, require, err, output)
			}
		}
	}
}

func TestShortStartsNothing(t *testing.T) {
	if os.Getenv(childSetting) != "" {
		for _, start := range []func(testing.TB){
			func(t testing.TB) { Neo4j(t) }, func(t testing.TB) { Postgres(t) }, func(t testing.TB) { S3(t) }, func(t testing.TB) { Browser(t) },
		} {
			t.Run("", func(t *testing.T) {
				start(t)
				t.Error("it was started")
			})
		}
		return
	}
	cmd := child(t, "PATH=", requireSetting+"=1")
	cmd.Args = append(cmd.Args, "-test.short")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestBrowserResolvesNoOtherName(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<title>here</title>") }))
	defer site.Close()
	ctx := Browser(t)
	if err := chromedp.Do(ctx, chromedp.Navigate(site.URL)); err != nil {
		t.Fatal(err)
	}
	// Without the rule, Chromium itself takes this name to be loopback, and reaches the same site.
	err := chromedp.Do(ctx, chromedp.Navigate(strings.Replace(site.URL, "127.0.0.1", "other.localhost", 1)))
	if err == nil || !strings.Contains(err.Error(), "NAME_NOT_RESOLVED") {
		t.Errorf("got %v, want a name that does not resolve", err)
	}
}
