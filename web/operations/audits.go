package operations

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/ingest/audit"
	"stemma/ingest/manuscript"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/segment/project"
)

// OneManuscript makes one document of pasted text, a file, or the files of a project.
func OneManuscript(pasted string, files []manuscript.Document) (manuscript.Document, error) {
	switch isPasted := strings.TrimSpace(pasted) != ""; {
	case isPasted && len(files) > 0:
		return manuscript.Document{}, readings.Invalid("text", "Give files or pasted text, not both.")
	case isPasted:
		return manuscript.Document{Data: []byte(pasted)}, nil
	case len(files) == 0:
		return manuscript.Document{}, readings.Invalid("text", "Choose a manuscript's file, or paste its text.")
	case len(files) == 1:
		return files[0], nil
	}
	if !slices.ContainsFunc(files, func(file manuscript.Document) bool { return project.IsTeX(file.Name) || project.IsMarkdown(file.Name) }) {
		return manuscript.Document{}, readings.Invalid("files", "Several files are taken only as one LaTeX or Markdown manuscript, and none of these is one. Audit them one at a time.")
	}
	packed, err := zipOf(files)
	if err != nil {
		return manuscript.Document{}, err
	}
	opened, err := project.Open(packed)
	if err != nil {
		return manuscript.Document{}, err
	}
	return manuscript.Document{Name: path.Base(opened.Main), Data: packed}, nil
}

func zipOf(files []manuscript.Document) ([]byte, error) {
	var packed bytes.Buffer
	archive, seen := zip.NewWriter(&packed), map[string]bool{}
	for _, file := range files {
		// A Word file is a zip too. Either would be passed over for the notes beside it.
		if project.Recognises(file.Data) {
			return nil, readings.Invalid("files", "%s is a manuscript by itself, so give it alone.", file.Name)
		} else if seen[file.Name] {
			return nil, readings.Invalid("files", "Two of the files are named %s. Zip the project's folder, and give the zip.", file.Name)
		}
		seen[file.Name] = true
		member, err := archive.Create(file.Name)
		if err == nil {
			_, err = member.Write(file.Data)
		}
		if err != nil {
			return nil, errors.Join(err, archive.Close())
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// AddAuditedWorks adds the works of some of an audit's references to the library. If one has no work, none is added.
func (s *Site) AddAuditedWorks(ctx context.Context, caller readings.Caller, key graph.Key, references []string) ([]background.Submission, error) {
	report, err := s.Audits.Get(ctx, caller, key, 0)
	if err != nil {
		return nil, err
	} else if len(references) == 0 {
		return nil, readings.Invalid("references", "Choose the works to add.")
	}
	for _, id := range references {
		if !slices.ContainsFunc(report.References, func(r audit.Reference) bool { return r.ID == id && r.Source != "" }) {
			return nil, readings.Invalid("references", "This audit has found no work for the reference %.80q.", id)
		}
	}
	var added []*graph.Submission
	for _, id := range references {
		submission, err := s.Audits.AddToLibrary(ctx, caller, key, id)
		if err != nil {
			return nil, err
		}
		added = append(added, submission)
	}
	return s.showAll(ctx, added...)
}
