package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"stemma/cmd/testenv"
)

// statusAs asks for an address under another name, as a proxy or a rebound page would.
func statusAs(t *testing.T, address, host string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	check(t, err)
	request.Host = host
	reply, err := new(http.Client).Do(request)
	check(t, err)
	defer reply.Body.Close()
	return reply.StatusCode
}

func TestAServerAnswersOnlyToTheNamesItWasGiven(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	for _, test := range []struct{ flags, answered, refused []string }{
		{nil, nil, []string{"stemma.example.org", "stemma:8080"}},
		{[]string{"--listen", "0.0.0.0:0"}, nil, []string{"stemma.example.org", "stemma:8080"}},
		{
			[]string{"--listen", "0.0.0.0:0", "--allow-host", "Lab.Example.org:8080, stemma,https://bücher.example/"},
			[]string{"lab.example.org", "LAB.example.org.:80", "stemma:8080", "xn--bcher-kva.example"}, []string{"a.lab.example.org", "other"},
		},
		{[]string{"--public-url", publicURL}, []string{"stemma.example.org", "upstream:8080"}, []string{"example.org"}},
	} {
		s := l.serve(test.flags...)
		for _, path := range []string{"/", "/api/v1/sources"} {
			for _, host := range append(test.answered, "LocalHost:8080", "[::1]:8080", "192.0.2.7") {
				equal(t, fmt.Sprint("the status as ", host, test.flags), statusAs(t, s.url+path, host), http.StatusOK)
			}
			for _, host := range append(test.refused, "rebound.example:8080", "localhost.example.org") {
				equal(t, fmt.Sprint("the status as ", host, test.flags), statusAs(t, s.url+path, host), http.StatusForbidden)
			}
		}
		equal(t, "health under any name", statusAs(t, s.url+"/healthz", "stemma.svc.example"), http.StatusOK)
		s.stop()
	}
	for _, bad := range []string{"*", "*.example.org", "a b", ":8080"} {
		contains(t, l.run("serve", "--allow-host", bad).stderr, "--allow-host takes whole names")
	}
}

func TestMetricsAnswerOnlyToTheNamesGiven(t *testing.T) {
	address, err := testenv.FreeAddress()
	check(t, err)
	newLab(t, testenv.Embedded(t)).serve("--metrics-listen", address, "--allow-host", "web1.example.org")
	for host, status := range map[string]int{"web1.example.org": http.StatusOK, "stemma:9090": http.StatusOK, "rebound.example": http.StatusForbidden} {
		for _, path := range []string{"/metrics", "/debug/pprof/"} {
			equal(t, path+" as "+host, statusAs(t, "http://"+address+path, host), status)
		}
	}
}
