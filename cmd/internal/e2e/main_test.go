package e2e

import (
	"os"
	"testing"

	"stemma/cmd/internal/cli"
	"stemma/cmd/testenv"
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		cli.Main()
	}
	testenv.Main(m)
}
