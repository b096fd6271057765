package cli_test

import (
	"fmt"
	"net/http"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
)

// statusAs asks for an address under another name, as a proxy or a rebound page would.
func statusAs(t *testing.T, address, host string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	expect.NoError(t, err)
	request.Host = host
	reply, err := new(http.Client).Do(request)
	expect.NoError(t, err)
	defer reply.Body.Close()
	return reply.StatusCode
}

func TestAServerAnswersOnlyToTheNamesItWasGiven(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	for _, test := range []struct{ flags, answered, refused []string }{
		{nil, nil, []string{"stemma.example.org", "stemma:8080"}},
		{[]string{"--listen", "0.0.0.0:0"}, nil, []string{"stemma.example.org", "stemma:8080"}},
		{
			[]string{"--listen", "0.0.0.0:0", "--allow-host", "Lab.Example.org:8080, stemma,https://bücher.example/"},
			[]string{"lab.example.org", "LAB.example.org.:80", "stemma:8080", "xn--bcher-kva.example"}, []string{"a.lab.example.org", "other"},
		},
		{[]string{"--public-url", lab.PublicURL}, []string{"stemma.example.org", "upstream:8080"}, []string{"example.org"}},
	} {
		s := l.Serve(test.flags...)
		for _, path := range []string{"/", "/api/v1/sources"} {
			for _, host := range append(test.answered, "LocalHost:8080", "[::1]:8080", "192.0.2.7") {
				expect.Equal(t, fmt.Sprint("the status as ", host, test.flags), statusAs(t, s.URL+path, host), http.StatusOK)
			}
			for _, host := range append(test.refused, "rebound.example:8080", "localhost.example.org") {
				expect.Equal(t, fmt.Sprint("the status as ", host, test.flags), statusAs(t, s.URL+path, host), http.StatusForbidden)
			}
		}
		expect.Equal(t, "health under any name", statusAs(t, s.URL+"/healthz", "stemma.svc.example"), http.StatusOK)
		s.Stop()
	}
	for _, bad := range []string{"*", "*.example.org", "a b", ":8080"} {
		expect.Contains(t, l.Run("serve", "--allow-host", bad).Stderr, "--allow-host takes whole names")
	}
}

func TestMetricsAnswerOnlyToTheNamesGiven(t *testing.T) {
	address, err := testenv.FreeAddress()
	expect.NoError(t, err)
	lab.New(t, testenv.Embedded(t)).Serve("--metrics-listen", address, "--allow-host", "web1.example.org")
	for host, status := range map[string]int{"web1.example.org": http.StatusOK, "stemma:9090": http.StatusOK, "rebound.example": http.StatusForbidden} {
		for _, path := range []string{"/metrics", "/debug/pprof/"} {
			expect.Equal(t, path+" as "+host, statusAs(t, "http://"+address+path, host), status)
		}
	}
}
