package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stemma/cmd/internal/app"
	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
)

func registerModelPlaces(flags *pflag.FlagSet, s *app.ModelSettings) {
	flags.StringVar(&s.Dir, "models-dir", string(download.UserCache()), "the `folder` that keeps the local models")
	flags.StringVar(&s.From, "models-from", download.DefaultHub, "get the local models from a mirror's `URL`, or from a folder")
}

func registerNoModels(flags *pflag.FlagSet, s *app.ModelSettings) {
	flags.BoolVar(&s.Off, "no-models", false, "neither download nor use the local models, and go by words alone")
}

// standInKey finds Process.Models in a command's context.
type standInKey struct{}

func standIn(command *cobra.Command) model.Reader {
	reader, _ := command.Context().Value(standInKey{}).(model.Reader)
	return reader
}

// modelFlags are those of a command that needs the local models, and no server.
type modelFlags struct {
	app.ModelSettings
	offline bool
}

func (f *modelFlags) register(flags *pflag.FlagSet) {
	f.registerPull(flags)
	registerNoModels(flags, &f.ModelSettings)
}

func (f *modelFlags) registerPull(flags *pflag.FlagSet) {
	registerModelPlaces(flags, &f.ModelSettings)
	flags.BoolVar(&f.offline, "offline", false, "download nothing, and use the local models only if they are there")
}

// withModels runs work with all three models, and first pulls any that is missing.
// If they cannot be had it says why, and work gets models that give model.ErrUnavailable.
func withModels(command *cobra.Command, f modelFlags, work func(context.Context, *local.Models) error) (err error) {
	f.StandIn = standIn(command)
	models, err := f.Open(f.offline, warningsOf(command))
	if err != nil {
		return err
	}
	if models == nil {
		return work(command.Context(), nil)
	}
	defer func() { err = errors.Join(err, models.Close()) }()
	if err := pullModels(command, models); command.Context().Err() != nil {
		return err
	} else if err != nil {
		command.PrintErrln("warning:", err)
	}
	return work(command.Context(), models)
}

// pullModels verifies the models, and fetches what is missing or damaged, with a progress bar.
func pullModels(command *cobra.Command, models *local.Models) error {
	bar := showDownload(command, models)
	err := models.Pull(command.Context())
	bar.stop()
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted; the next download goes on from here")
	case errors.Is(err, model.ErrUnavailable):
		return fmt.Errorf("%w. Run `stemma models pull` without --offline, or give it a folder with --models-from", err)
	}
	return fmt.Errorf("%w. Try again, or choose another source with --models-from or another place with --models-dir", err)
}

func modelsCommand() *cobra.Command {
	var f modelFlags
	command := &cobra.Command{
		Use:   "models",
		Short: "List the local models, and say which are on this machine",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return listModels(command, f, func(*local.Models) error { return nil })
		},
	}
	f.registerPull(command.PersistentFlags())
	command.AddCommand(&cobra.Command{
		Use:     "pull",
		Short:   "Download and verify the local models",
		Long:    "Download and verify the local models. It goes on where an earlier download stopped, and replaces damaged files.",
		Example: "  stemma models pull\n  stemma models pull --models-from /media/stick/models",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return listModels(command, f, func(models *local.Models) error { return pullModels(command, models) })
		},
	})
	return command
}

func listModels(command *cobra.Command, f modelFlags, first func(*local.Models) error) error {
	models, err := f.Open(f.offline, nil)
	if err != nil {
		return err
	}
	if err := first(models); err != nil {
		return err
	}
	rows := newTable(command.OutOrStdout())
	rows.row("JOB", "MODEL", "COMMIT", "LICENCE", "SIZE", "STATE")
	for _, one := range models.Status().Models {
		state := "missing"
		if one.Ready {
			state = "ready"
		} else if one.Held > 0 {
			state = fmt.Sprintf("%d%% here", 100*one.Held/one.Size)
		}
		rows.row(one.Job, one.Repo, one.Commit[:7], one.Licence, download.Megabytes(one.Size), state)
	}
	rows.row()
	rows.row("Their folder is " + string(f.Cache()))
	return rows.Flush()
}
