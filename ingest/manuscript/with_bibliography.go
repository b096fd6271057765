package manuscript

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"stemma/segment"
	"stemma/segment/divide"
	"stemma/segment/project"
)

var errTakesNoBibliography = fmt.Errorf("%w: only LaTeX and Markdown take a .bib", segment.ErrUnsupported)

// WithBibliography gives the manuscript with a .bib that stands for any bibliography file of its own.
func WithBibliography(ctx context.Context, manuscript, bib Document) (Document, error) {
	main, files, err := filesOf(ctx, manuscript)
	if err != nil {
		return Document{}, err
	} else if !project.IsTeX(main) && !project.IsMarkdown(main) {
		return Document{}, errTakesNoBibliography
	}
	files[path.Join(project.SuppliedFolder, strings.TrimSuffix(bib.Name, path.Ext(bib.Name))+".bib")] = &fstest.MapFile{Data: bib.Data}
	whole, err := project.New(files, main)
	if err != nil {
		return Document{}, err
	}
	manuscript.Data, err = packNeeded(ctx, whole)
	return manuscript, err
}

// filesOf unpacks the files that a manuscript needs.
func filesOf(ctx context.Context, manuscript Document) (main string, files fstest.MapFS, err error) {
	if !project.Recognises(manuscript.Data) {
		return manuscript.Name, fstest.MapFS{manuscript.Name: {Data: manuscript.Data}}, nil
	}
	opened, err := project.Open(manuscript.Data)
	if err != nil && strings.EqualFold(path.Ext(manuscript.Name), ".docx") {
		return "", nil, errTakesNoBibliography
	} else if err != nil {
		return "", nil, err
	}
	// What is packed again has kept to the limits on expansion.
	packed, err := packNeeded(ctx, opened)
	if err != nil {
		return "", nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return "", nil, err
	}
	files = fstest.MapFS{}
	for _, member := range archive.File {
		data, err := fs.ReadFile(archive, member.Name)
		if err != nil {
			return "", nil, err
		}
		files[member.Name] = &fstest.MapFile{Data: data}
	}
	return opened.Main, files, nil
}

func packNeeded(ctx context.Context, files *project.Project) ([]byte, error) {
	if _, err := divide.Project(ctx, files); err != nil {
		return nil, err
	}
	return files.Pack()
}
