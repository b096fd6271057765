package remote

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"unicode"
)

// Defaults of the settings. The context is the least that local servers give a model unasked.
const (
	DefaultBudget  = 1_000_000
	DefaultContext = 4096
)

// Settings name an endpoint. Only URL is needed.
type Settings struct {
	URL string
	// Name is the chat model's. Without it, the endpoint is asked what it serves.
	Name string
	Key  string
	// Embedding names the model that embeds. Without it, nothing is embedded.
	Embedding string
	// Budget is the most tokens to use in a day, and Context the most that one request and its reply may hold.
	Budget  int64
	Context int
}

// Checked refuses settings that cannot work, and spells the others one way. No error repeats the URL, which may hold a key.
func (s Settings) Checked() (Settings, error) {
	s.URL, s.Name, s.Key, s.Embedding = strings.TrimSpace(s.URL), strings.TrimSpace(s.Name), strings.TrimSpace(s.Key), strings.TrimSpace(s.Embedding)
	if s.URL == "" {
		if s.Name != "" || s.Embedding != "" {
			return s, errors.New("--model and --embedding-model need --model-url")
		}
		return s, nil
	}
	address, err := url.Parse(s.URL)
	switch {
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "":
		return s, errors.New("--model-url needs http:// or https:// and a host, as in http://localhost:11434/v1")
	case address.User != nil || address.RawQuery != "" || address.Fragment != "":
		return s, errors.New("--model-url takes no user, password or query; give a key as STEMMA_MODEL_KEY")
	case strings.ContainsFunc(s.Key, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsControl(r) }):
		return s, errors.New("--model-key holds a line break or another character that no key has")
	case s.Budget < 0:
		return s, errors.New("--model-budget cannot be negative")
	case s.Context < DefaultContext:
		return s, fmt.Errorf("--model-context must be at least %d tokens", DefaultContext)
	}
	if address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions"); address.Path == "" {
		address.Path = "/v1"
	}
	s.URL = address.String()
	return s, nil
}

// Local reports whether the endpoint is on this machine.
func (s Settings) Local() bool {
	address, err := url.Parse(s.URL)
	return err == nil && (strings.EqualFold(address.Hostname(), "localhost") || net.ParseIP(address.Hostname()).IsLoopback())
}
