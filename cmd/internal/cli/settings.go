package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/spf13/pflag"
	"golang.org/x/net/idna"

	"stemma/cmd/internal/folder"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest"
)

// settings are the flags of every command that opens the graph.
type settings struct {
	data                string
	offline             bool
	neo4j, postgres     string
	s3                  string
	server, token       string
	logFormat, logLevel string
	// metrics is set only by serve and work.
	metrics string
	// worker answers no search, and so indexes no passages.
	worker bool
	// outside holds the settings of the services that the pipeline asks.
	outside ingest.Config
	// publicURL is set only by serve, and by commands that print links.
	publicURL string
	// idle starts no workers, for a server that leaves them to others, and for commands that need none.
	idle bool
	// creates is set by the commands that may start a data folder. Any other needs one that is there.
	creates bool
	// storesOnly opens neither the jobs nor the index, so that no damage to them can stand in the way.
	storesOnly bool
	// fill is set only by import, and runs before anything else uses the graph.
	fill func(context.Context, *graph.Graph, *blob.Store) error
}

// register adds the flags of a command that works on a data folder or on a server.
func (s *settings) register(flags *pflag.FlagSet) {
	flags.StringVar(&s.server, "server", "", "work on the server at this `URL`, in place of a data folder")
	flags.StringVar(&s.token, "token", "", "act as the account that has this `token`; STEMMA_TOKEN keeps it off the command line")
	s.registerLocal(flags)
}

func (s *settings) registerLocal(flags *pflag.FlagSet) {
	flags.StringVar(&s.data, "data", filepath.Join(xdg.DataHome, "stemma"), "the data `folder`")
	flags.BoolVar(&s.offline, "offline", false, "make no outside look-ups")
	flags.StringVar(&s.neo4j, "neo4j", "", "keep the graph in Neo4j, at a `URI` like bolt://user:password@host:7687")
	flags.StringVar(&s.postgres, "postgres", "", "keep the jobs in PostgreSQL, at this `URL`; goes with --neo4j")
	flags.StringVar(&s.s3, "s3", "", "keep the documents in a bucket, at a `URL` like https://key:secret@host/bucket")
	flags.StringVar(&s.logFormat, "log-format", "text", "write the log as `text` or json")
	flags.StringVar(&s.logLevel, "log-level", "warn", "the least `level` to log: debug, info (each request and job), warn or error")
	flags.StringVar(&s.outside.Contact, "contact", "", "an e-mail `address` that outside services can write to")
	flags.StringVar(&s.outside.ArxivURL, "arxiv-url", "https://export.arxiv.org", "the `URL` of arXiv's host for programs")
	flags.DurationVar(&s.outside.ArxivInterval, "arxiv-interval", 3*time.Second, "the least time between requests to arXiv")
	flags.StringVar(&s.outside.CrossrefURL, "crossref-url", "https://api.crossref.org", "the `URL` of Crossref's API")
	flags.StringVar(&s.outside.DataCiteURL, "datacite-url", "https://api.datacite.org", "the `URL` of DataCite's API")
	flags.StringVar(&s.outside.WaybackURL, "wayback-url", "https://archive.org", "the `URL` of the Wayback Machine's API")
	flags.StringVar(&s.outside.DOIURL, "doi-url", "https://doi.org", "the `URL` that leads from a DOI to its work")
	flags.DurationVar(&s.outside.HostInterval, "host-interval", time.Second, "the least time between requests to any other host")
	flags.BoolVar(&s.outside.AllowPrivate, "allow-private", false, "fetch links to private, loopback and link-local addresses too")
	flags.DurationVar(&s.outside.CheckEvery, "check-every", 7*24*time.Hour, "how old a source's facts get before they are looked up again")
	flags.DurationVar(&s.outside.WatchEvery, "watch-every", 6*time.Hour, "how often a watch looks for new papers")
	registerModel(flags, &s.outside.Model)
}

// registerLasting adds the flags of a command that runs until it is stopped.
func (s *settings) registerLasting(flags *pflag.FlagSet) {
	s.registerLocal(flags)
	flags.StringVar(&s.metrics, "metrics-listen", "", "serve metrics, health and profiles at this private `address`")
}

func (s *settings) logger(to io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(cmp.Or(strings.TrimSpace(s.logLevel), "warn"))) != nil {
		return nil, fmt.Errorf("--log-level is %q, and must be debug, info, warn or error", s.logLevel)
	}
	switch options := (&slog.HandlerOptions{Level: level}); strings.ToLower(strings.TrimSpace(s.logFormat)) {
	case "text", "":
		return slog.New(slog.NewTextHandler(to, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(to, options)), nil
	}
	return nil, fmt.Errorf("--log-format is %q, and must be text or json", s.logFormat)
}

func (s *settings) stores() (folder.Stores, error) {
	switch {
	case s.neo4j == "" && s.postgres == "":
		return folder.Embedded, nil
	case s.neo4j == "" || s.postgres == "":
		return "", errors.New("--neo4j and --postgres go together: give both, or neither")
	}
	return folder.Server, nil
}

// isShared reports whether the graph, the jobs and the documents all lie outside the data folder.
func (s *settings) isShared() bool { return s.neo4j != "" && s.postgres != "" && s.s3 != "" }

// origin checks a flag's URL, and spells it as a browser's Origin header does.
func origin(flag, typed string) (string, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", nil
	}
	address, err := url.Parse(typed)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return "", errors.New(flag + " needs http:// or https:// and a host, as in https://stemma.example.org")
	}
	if address.User != nil || strings.Trim(address.Path, "/")+address.RawQuery+address.Fragment != "" {
		return "", errors.New(flag + " takes a scheme, a host and a port, and no user, path or query: Stemma is served from the root of its host")
	}
	name := address.Hostname()
	ascii, err := idna.ToASCII(strings.ToLower(name))
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	host := strings.Replace(address.Host, name, ascii, 1)
	usualPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return address.Scheme + "://" + strings.TrimSuffix(host, usualPort), nil
}

// flagsFromEnvironment gives each flag that the command line left out its STEMMA_ variable.
func flagsFromEnvironment(flags *pflag.FlagSet, env func(string) string) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "STEMMA_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := env(name); value != "" && !flag.Changed && flag.Name != "version" && flag.Name != "help" {
			if flag.Value.Set(value) != nil {
				err = errors.Join(err, fmt.Errorf("%s is %q, which is no %s", name, value, flag.Value.Type()))
			}
		}
	})
	return err
}
