version: "2"

run:
  tests: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [stemma]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - gosec
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
      allow-unused: true # Which lines gosec flags differs between its versions.
    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors.
        - G115 # Flags every conversion between integer types, lengths included.
        - G304 # Reading the files that the user names is the program's job.
    depguard:
      rules:
        # cmd → web → ingest → {readings, search} → graph → segment. A test may look upwards.
        segment:
          files: ["${base-path}/segment/**", "!$test"]
          deny:
            - { pkg: stemma/graph, desc: segment is below graph }
        below-readings-and-search:
          files: ["${base-path}/segment/**", "${base-path}/graph/**", "!$test"]
          deny:
            - { pkg: stemma/readings, desc: readings is above graph }
            - { pkg: stemma/search, desc: search is above graph }
        readings:
          files: ["${base-path}/readings/**", "!$test"]
          deny:
            - { pkg: stemma/search, desc: declare a small interface and let cmd wire it }
        search:
          files: ["${base-path}/search/**", "!$test"]
          deny:
            - { pkg: stemma/readings, desc: search and readings do not know each other }
        below-ingest:
          files: ["${base-path}/segment/**", "${base-path}/graph/**", "${base-path}/readings/**", "${base-path}/search/**", "!$test"]
          deny:
            - { pkg: stemma/ingest, desc: ingest is above this package }
        below-web:
          files: ["${base-path}/segment/**", "${base-path}/graph/**", "${base-path}/readings/**", "${base-path}/search/**", "${base-path}/ingest/**", "!$test"]
          deny:
            - { pkg: stemma/web, desc: web is above this package }
        below-cmd:
          files: ["$all", "!$test", "!${base-path}/cmd/**"]
          deny:
            - { pkg: stemma/cmd, desc: cmd is above every other package }
        stores:
          files: ["$all", "!$test", "!${base-path}/cmd/**"]
          deny:
            - { pkg: stemma/graph/store/sqlite, desc: "only cmd, testenv and tests name a store" }
            - { pkg: stemma/graph/store/neo4j, desc: "only cmd, testenv and tests name a store" }
        echo:
          files: ["$all", "!$test", "!${base-path}/web/**"] # The tests of roles list Echo's routes.
          deny:
            - { pkg: github.com/labstack/echo, desc: Echo stays in web }
        bleve:
          files: ["$all", "!$test", "!${base-path}/search/**", "!**/cmd/measure/scale/**"] # Benchmarks compare with bare bleve.
          deny:
            - { pkg: github.com/blevesearch, desc: bleve stays in search }
        river:
          files: ["$all", "!${base-path}/ingest/**"]
          deny:
            - { pkg: github.com/riverqueue, desc: River stays in ingest }
        neo4j:
          files: ["$all", "!${base-path}/graph/store/neo4j/**", "!**/cmd/testenv/**"] # testenv empties the server.
          deny:
            - { pkg: github.com/neo4j, desc: the Neo4j driver stays in its store }

  exclusions:
    generated: strict # templ's output.
    presets:
      - std-error-handling # Close, Flush and printing, whose errors nobody can act on.
    rules:
      # Tests and their servers use seeded randomness, made-up passwords and programs of their own choosing.
      - path: (_test\.go|cmd/testenv/|graph/store/storetest/)
        linters: [gosec]
      # Test helpers take t first, and close bodies in t.Cleanup.
      - path: _test\.go
        linters: [revive]
        text: context-as-argument
      - path: _test\.go
        linters: [bodyclose]
      # Local model servers know only max_tokens.
      - path: readings/assist/model/remote/
        linters: [staticcheck]
        text: MaxTokens is deprecated
      # These count a model's tokens, which are no credentials.
      - path: ingest/jobs/ledger\.go
        linters: [gosec]
        text: G101
