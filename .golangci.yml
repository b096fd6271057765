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
          files: ["**/internal/segment/**", "!$test"]
          deny:
            - { pkg: stemma/internal/graph, desc: segment is below graph }
        below-readings-and-search:
          files: ["**/internal/segment/**", "**/internal/graph/**", "!$test"]
          deny:
            - { pkg: stemma/internal/readings, desc: readings is above graph }
            - { pkg: stemma/internal/search, desc: search is above graph }
        readings:
          files: ["**/internal/readings/**", "!$test"]
          deny:
            - { pkg: stemma/internal/search, desc: declare a small interface and let cmd wire it }
        search:
          files: ["**/internal/search/**", "!$test"]
          deny:
            - { pkg: stemma/internal/readings, desc: search and readings do not know each other }
        below-ingest:
          files: ["**/internal/segment/**", "**/internal/graph/**", "**/internal/readings/**", "**/internal/search/**", "!$test"]
          deny:
            - { pkg: stemma/internal/ingest, desc: ingest is above this package }
        below-web:
          files: ["**/internal/segment/**", "**/internal/graph/**", "**/internal/readings/**", "**/internal/search/**", "**/internal/ingest/**", "!$test"]
          deny:
            - { pkg: stemma/internal/web, desc: web is above this package }
        stores:
          files: ["$all", "!$test", "!**/cmd/**", "!**/internal/testenv/**", "!**/internal/measure/scale/**"]
          deny:
            - { pkg: stemma/internal/graph/sqlite, desc: "only cmd, testenv and tests name a store" }
            - { pkg: stemma/internal/graph/neo4j, desc: "only cmd, testenv and tests name a store" }
        echo:
          files: ["$all", "!$test", "!**/internal/web/**"] # The tests of roles list Echo's routes.
          deny:
            - { pkg: github.com/labstack/echo, desc: Echo stays in web }
        bleve:
          files: ["$all", "!$test", "!**/internal/search/**", "!**/internal/measure/scale/**"] # Benchmarks compare with bare bleve.
          deny:
            - { pkg: github.com/blevesearch, desc: bleve stays in search }
        river:
          files: ["$all", "!**/internal/ingest/**"]
          deny:
            - { pkg: github.com/riverqueue, desc: River stays in ingest }
        neo4j:
          files: ["$all", "!**/internal/graph/neo4j/**", "!**/internal/testenv/**"] # testenv empties the server.
          deny:
            - { pkg: github.com/neo4j, desc: the Neo4j driver stays in its store }

  exclusions:
    generated: strict # templ's output.
    presets:
      - std-error-handling # Close, Flush and printing, whose errors nobody can act on.
    rules:
      # Tests and their servers use seeded randomness, made-up passwords and programs of their own choosing.
      - path: (_test\.go|internal/testenv/|internal/graph/storetest/)
        linters: [gosec]
      # Test helpers take t first, and close bodies in t.Cleanup.
      - path: _test\.go
        linters: [revive]
        text: context-as-argument
      - path: _test\.go
        linters: [bodyclose]
      # Local model servers know only max_tokens.
      - path: internal/ingest/model/
        linters: [staticcheck]
        text: MaxTokens is deprecated
      # These count a model's tokens, which are no credentials.
      - path: internal/ingest/queue/ledger\.go
        linters: [gosec]
        text: G101
