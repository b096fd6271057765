package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/app"
	"stemma/cmd/internal/folder"
	"stemma/cmd/internal/terminal"
	"stemma/graph/archive"
)

func importCommand() *cobra.Command {
	s := withoutWorkers()
	var onlyCheck, onlyFiles, wait bool
	command := &cobra.Command{
		Use:   "import FILE",
		Short: "Load an archive into an empty graph, on either store",
		Long: "Check an archive that `stemma export` wrote, and load it into an empty graph. No server may be using that graph.\n" +
			"A damaged archive is refused before anything changes. An import that was cut off goes on when it is run again.\n" +
			"A data folder whose graph.db is missing or damaged counts as empty; a damaged file is kept under another name.",
		Example: "  stemma import backup.zip --data ~/restored\n" +
			"  stemma import laptop.zip --data /srv/stemma --neo4j bolt://localhost --postgres postgres://localhost/stemma",
		Args: one("the archive to load"),
		RunE: func(command *cobra.Command, args []string) error {
			checked, err := openChecked(command.Context(), args[0])
			if err != nil {
				return fmt.Errorf("%s: %w", terminal.Printable(args[0]), err)
			}
			defer checked.Close()
			if lost := len(checked.Manifest.Lost); lost > 0 {
				command.PrintErrf("Stored files that were already lost when the archive was written: %d. Add their documents again.\n", lost)
			}
			if onlyCheck {
				command.Printf("The archive is sound: %s\n", describeArchive(checked))
				return nil
			}
			if onlyFiles {
				return mendFiles(command, s, checked)
			}
			if err := load(command, s, checked); err != nil || !wait {
				return err
			}
			return waitForLibrary(command, s)
		},
	}
	s.registerLocal(command.Flags())
	command.Flags().BoolVar(&onlyCheck, "check", false, "only check the archive")
	command.Flags().BoolVar(&onlyFiles, "files", false, "only put back the stored files that the graph has lost, and change no record")
	command.Flags().BoolVar(&wait, waitForModelsFlag, false, "also make the sentence vectors, which an archive does not hold, and which the next 'stemma serve' would make")
	return command
}

func openChecked(ctx context.Context, path string) (*archive.Checked, error) {
	reader, err := archive.Open(path)
	if err != nil {
		return nil, err
	}
	checked, err := reader.Check(ctx)
	if err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	return checked, nil
}

func describeArchive(a *archive.Checked) string {
	return fmt.Sprintf("sources %d, records %d, events %d, stored files %d", a.Sources, a.Records, a.Manifest.Events, a.Manifest.Blobs)
}

// load fills the graph before anything that follows its log has started.
func load(command *cobra.Command, s settings, checked *archive.Checked) (err error) {
	ctx := command.Context()
	s.Fill, s.Creates = checked.Load, true
	a, err := app.Open(ctx, s.Config, command.ErrOrStderr())
	switch {
	case errors.Is(err, folder.ErrInUse):
		return fmt.Errorf("%w; stop it first, or import into another folder", err)
	case ctx.Err() != nil && err != nil:
		return errors.New("interrupted; run the same command again to finish the import")
	case err != nil:
		return err
	}
	defer func() { err = errors.Join(err, a.Close(ctx)) }()
	// The queue is made from the stored alarms, so those come first.
	if err := errors.Join(a.Followers.CatchUp(ctx), a.Followers.Outlines.CatchUp(ctx), a.Followers.Tasks.CatchUp(ctx), a.Followers.ClaimList.CatchUp(ctx)); err != nil {
		return err
	}
	command.Printf("Loaded %s\n", describeArchive(checked))
	return nil
}

// mendFiles needs the folder to itself, because the index reads the texts that it had missed when it is next opened.
func mendFiles(command *cobra.Command, s settings, checked *archive.Checked) (err error) {
	ctx := command.Context()
	s.StoresOnly = true
	a, err := app.Open(ctx, s.Config, command.ErrOrStderr())
	if errors.Is(err, folder.ErrInUse) {
		return fmt.Errorf("%w; stop it first", err)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close(ctx)) }()
	mended, left, err := checked.Mend(ctx, a.Graph, a.Blobs)
	if err != nil {
		return err
	}
	if command.Printf("Stored files put back: %d\n", mended); left > 0 {
		return fmt.Errorf("stored files that the archive lacks too: %d; stemma check names their sources, which you can add again", left)
	}
	return nil
}
