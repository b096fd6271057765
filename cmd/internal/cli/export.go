package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"stemma/cmd/internal/app"
	"stemma/cmd/internal/terminal"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/folder"
	"stemma/graph/archive"
	"stemma/web/api"
	"stemma/web/client"
)

func exportCommand() *cobra.Command {
	s := settings{Config: app.Config{Idle: true, StoresOnly: true}}
	var force bool
	command := &cobra.Command{
		Use:   "export FILE",
		Short: "Write the whole graph as an archive, for a backup or a move",
		Long: "Write the graph, its history, its accounts and its stored copies as one zip file, also while a server runs.\n" +
			"It takes the place of an earlier archive only if it has all that the earlier one has, apart from what was removed\n" +
			"on purpose. Otherwise it is written beside it, and the command fails. It holds the hashes of passwords and tokens.",
		Example: "  stemma export backup.zip",
		Args:    one("the file to write"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := mayReplace(args[0]); err != nil {
				return err
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return export(ctx, command, server, args[0], force)
			})
		},
	}
	s.register(command.Flags())
	command.Flags().BoolVar(&force, "force", false, "replace an earlier archive even if the new one lacks some of it")
	return command
}

// mayReplace keeps a mistyped name from costing a file that is not an earlier archive.
func mayReplace(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Mode().IsRegular() && info.Size() == 0:
		return nil
	case info.Mode().IsRegular():
		if earlier, err := archive.Open(path); err == nil {
			return earlier.Close()
		}
	}
	return fmt.Errorf("%s is there already, and is not an archive; name another file, or remove it", terminal.Printable(path))
}

func export(ctx context.Context, command *cobra.Command, server *client.Client, path string, force bool) (err error) {
	scratch, err := folder.NewScratch(filepath.Dir(path), ".stemma-export-")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", terminal.Printable(filepath.Dir(path)), errors.Unwrap(err))
	}
	defer func() { err = errors.Join(err, scratch.Remove()) }()
	draft := scratch.Path("archive")
	if err := saveDownload(ctx, server, draft); err != nil {
		return fmt.Errorf("the export failed, and %s is as it was: %w", terminal.Printable(path), err)
	}
	written, err := openChecked(ctx, draft)
	if err != nil {
		return err
	}
	place, objection := path, error(nil)
	if !force {
		place, objection = placeFor(written, path)
	}
	if err := errors.Join(written.Close(), os.Rename(draft, place)); err != nil {
		return err
	}
	command.Printf("Wrote %s: %s\n", terminal.Printable(place), describeArchive(written))
	if objection != nil {
		err = fmt.Errorf("%s was kept: %w. The new archive is beside it, as %s; --force would replace it", terminal.Printable(path), objection, terminal.Printable(place))
	}
	if lost := written.Manifest.Lost; len(lost) > 0 {
		err = errors.Join(err, fmt.Errorf("the archive lacks stored files that are missing or damaged in the data folder (%d, listed in its manifest.json); stemma check says how to mend them", len(lost)))
	}
	return err
}

func saveDownload(ctx context.Context, server *client.Client, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(server.Download(ctx, api.ArchivePath, file), file.Sync(), file.Close())
}

// placeFor gives path, or else the first name beside it at which nothing would be lost, with the objection to path.
func placeFor(written *archive.Checked, path string) (string, error) {
	objection := objectionTo(written, path)
	if objection == nil {
		return path, nil
	}
	extension, tag := filepath.Ext(path), ".new"
	if len(written.Manifest.Lost) > 0 {
		tag = ".partial"
	}
	stem := strings.TrimSuffix(path, extension) + tag
	place := stem + extension
	for n := 2; isThere(place) && objectionTo(written, place) != nil; n++ {
		place = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return place, objection
}

func isThere(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// objectionTo says what putting an archive at path would cost, if anything.
func objectionTo(written *archive.Checked, path string) error {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	earlier, err := archive.Open(path)
	if err != nil {
		return err
	}
	defer earlier.Close()
	switch lacks, err := written.Lacks(earlier); {
	case err != nil:
		return fmt.Errorf("what it holds cannot be told (%w)", err)
	case len(lacks) > 0:
		return fmt.Errorf("it holds what the new archive lacks (%s)", strings.Join(lacks, ", "))
	case len(written.Manifest.Lost) > 0 && len(earlier.Manifest.Lost) == 0:
		return errors.New("it is whole, and the new archive is not")
	}
	return nil
}
