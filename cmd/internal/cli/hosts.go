package cli

import (
	"fmt"
	"net"
	"net/url"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/net/idna"
)

func registerHosts(flags *pflag.FlagSet, allowed *[]string) {
	flags.StringSliceVar(allowed, "allow-host", nil, "answer to these host `names` too, besides localhost and IP addresses; part them by commas")
}

// hostNames gives the names that were allowed, as a Host header spells them, and those in the addresses that are listened on.
func hostNames(allowed []string, addresses ...string) (names []string, err error) {
	for _, typed := range allowed {
		if typed = strings.TrimSpace(typed); typed == "" {
			continue
		}
		name, ok := hostName(typed)
		if !ok {
			return nil, fmt.Errorf("--allow-host takes whole names, as in stemma.example.org, and %q is none", typed)
		}
		names = append(names, name)
	}
	for _, address := range addresses {
		if name, ok := hostName(address); ok {
			names = append(names, name)
		}
	}
	return names, nil
}

// hostName takes a name alone, with a port, or in a URL.
func hostName(typed string) (name string, ok bool) {
	if net.ParseIP(typed) != nil {
		return typed, true
	}
	if !strings.Contains(typed, "://") {
		typed = "//" + typed
	}
	address, err := url.Parse(typed)
	if err != nil {
		return "", false
	}
	name, err = idna.ToASCII(strings.TrimSuffix(strings.ToLower(address.Hostname()), "."))
	return name, err == nil && name != "" && name[0] != '.' && !strings.ContainsAny(name, "*;")
}
