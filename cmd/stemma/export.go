package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"stemma/internal/graph/archive"
	"stemma/internal/web/api"
	"stemma/internal/web/client"
)

func exportCommand() *cobra.Command {
	s := settings{idle: true}
	command := &cobra.Command{
		Use:   "export FILE",
		Short: "Write the whole graph as an archive, for a backup or a move",
		Long: "Write the graph, its history, its accounts and its stored copies as one zip file, also while a server runs.\n" +
			"The archive is checked before it takes the place of an earlier one. It holds the hashes of passwords and tokens.",
		Example: "  stemma export backup.zip",
		Args:    one("the file to write"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := mayReplace(args[0]); err != nil {
				return err
			}
			return withClient(command, s, func(ctx context.Context, server *client.Client) error {
				return export(ctx, command, server, args[0])
			})
		},
	}
	s.register(command.Flags())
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
	return fmt.Errorf("%s is there already, and is not an archive; name another file, or remove it", printable(path))
}

func export(ctx context.Context, command *cobra.Command, server *client.Client, path string) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".stemma-export-")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", printable(filepath.Dir(path)), errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	if err := errors.Join(server.Download(ctx, api.ArchivePath, file), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("the export failed, and %s is as it was: %w", printable(path), err)
	}
	written, err := openChecked(ctx, file.Name())
	if err != nil {
		return err
	}
	if err := errors.Join(written.Close(), os.Rename(file.Name(), path)); err != nil {
		return err
	}
	command.Printf("Wrote %s: %s\n", printable(path), describeArchive(written))
	if lost := written.Manifest.Lost; len(lost) > 0 {
		return fmt.Errorf("the archive lacks stored files that are missing or damaged in the data folder (%d, listed in its manifest.json); add their documents again", len(lost))
	}
	return nil
}
