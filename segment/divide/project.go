package divide

import (
	"context"
	"fmt"

	"stemma/segment"
	"stemma/segment/project"
)

func zipped(ctx context.Context, data []byte) (*segment.Text, error) {
	files, err := project.Open(data)
	if err != nil {
		return nil, err
	}
	return Project(ctx, files)
}

// Project divides a manuscript that may have several files. It reads only those that the manuscript needs.
func Project(ctx context.Context, files *project.Project) (*segment.Text, error) {
	main, err := files.Read(files.Main)
	if segment.Refused(err) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w: its main file %q %w", segment.ErrUnsupported, files.Main, err)
	}
	return markupOrText(ctx, main, Origin{Name: files.Main, files: files})
}
