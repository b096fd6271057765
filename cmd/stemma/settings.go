package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/spf13/pflag"

	"stemma/internal/folder"
)

// settings are the flags of every command that opens the graph.
type settings struct {
	data            string
	offline         bool
	neo4j, postgres string
	arxivURL        string
	arxivInterval   time.Duration
	// publicURL is set only by serve.
	publicURL string
	contact   string
}

func (s *settings) register(flags *pflag.FlagSet) {
	flags.StringVar(&s.data, "data", filepath.Join(xdg.DataHome, "stemma"), "the data `folder`")
	flags.BoolVar(&s.offline, "offline", false, "make no outside look-ups")
	flags.StringVar(&s.neo4j, "neo4j", "", "keep the graph in Neo4j, at a `URI` like bolt://user:password@host:7687")
	flags.StringVar(&s.postgres, "postgres", "", "keep the jobs in PostgreSQL, at this `URL`; goes with --neo4j")
	flags.StringVar(&s.contact, "contact", "", "an e-mail `address` that outside services can write to")
	flags.StringVar(&s.arxivURL, "arxiv-url", "https://export.arxiv.org", "the `URL` of arXiv's host for programs")
	flags.DurationVar(&s.arxivInterval, "arxiv-interval", 3*time.Second, "the least time between requests to arXiv")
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
