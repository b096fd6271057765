// Package cli has Stemma's commands and their flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"

	"stemma/segment"
)

// process is what a run takes from outside, so that tests can start one.
type process struct {
	args           []string
	env            func(name string) string
	stdin          io.Reader
	stdout, stderr io.Writer
}

// Main runs the command line, and ends the process.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	tuneCollector()
	os.Exit(run(ctx, process{args: os.Args[1:], env: os.Getenv, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}))
}

// tuneCollector spends memory to save time while the heap is small, and the reverse near its bound. Go's own variables overrule it.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(448 << 20)
	}
}

func run(ctx context.Context, p process) (exitCode int) {
	root := &cobra.Command{
		Use:           "stemma",
		Short:         "Stemma tracks which source says what, and whether its evidence carries it",
		Long:          "Stemma tracks which source says what, and whether its evidence carries it.\nEach flag is also a variable: --data is STEMMA_DATA.",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			return flagsFromEnvironment(command.Flags(), p.env)
		},
	}
	root.AddCommand(serveCommand(), workCommand(), addCommand(), parseCommand(), locateCommand(), compareCommand())
	root.AddCommand(accountCommand())
	root.AddCommand(jobsCommand(), reprocessCommand(), mergeCommand())
	root.AddCommand(watchCommand(), removeCommand())
	root.AddCommand(exportCommand(), importCommand(), checkCommand())
	root.AddCommand(searchCommand(), reindexCommand(), showCommand(), readCommand(), mcpCommand(), versionCommand())
	root.SetArgs(p.args)
	root.SetIn(p.stdin)
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; what was handed over goes on at the next start")
	}
	fmt.Fprintln(p.stderr, "stemma:", err)
	return 1
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print Stemma's version", Args: cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) { command.Println("stemma version", version()) },
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// printable keeps a title or a file's name from moving a terminal's cursor, or breaking or reordering a line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, segment.WithoutReordering(text))
}

// needs refuses a command line without arguments, and says what is wanted.
func needs(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("give %s; see %s --help", what, command.CommandPath())
		}
		return nil
	}
}

// one is needs for a command that takes exactly one argument.
func one(what string) cobra.PositionalArgs {
	return cobra.MatchAll(needs(what), cobra.ExactArgs(1))
}
