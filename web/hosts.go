package web

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/web/operations"
)

// Hosts says under which names a listener answers, besides localhost and IP addresses. Refusing
// the rest keeps out a web page whose own name has been pointed at this machine (DNS rebinding).
// The address that is listened on makes no difference: a container's 0.0.0.0 is often its host's loopback.
type Hosts struct {
	// Names are in lower case and ASCII, and have no port.
	Names []string
	// Dotless admits names such as "stemma", by which proxies and scrapers call a service, and which no web site has.
	Dotless bool
}

// refusal is nil for a request that may pass. Health checks pass under any name, since they tell nothing private.
func (h Hosts) refusal(request *http.Request) error {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: request.Host}).Hostname()), ".")
	switch {
	case request.URL.Path == alivePath, request.URL.Path == readyPath:
	case host == "localhost", net.ParseIP(host) != nil, slices.Contains(h.Names, host):
	case h.Dotless && !strings.Contains(host, "."):
	default:
		return operations.NewProblem(http.StatusForbidden,
			fmt.Sprintf("This Stemma does not answer to the name %q. To serve it under that name, start it with --allow-host or --public-url.", host))
	}
	return nil
}

func (h Hosts) middleware(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := h.refusal(c.Request()); err != nil {
			return err
		}
		return next(c)
	}
}

// Guard puts the same check before a handler that is outside the router.
func (h Hosts) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := h.refusal(r); err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
