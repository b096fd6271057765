package operations

import (
	"context"
	"io"
	"iter"
	"mime"
	"strings"
	"unicode"

	"stemma/readings/texts"
	"stemma/segment"
	"stemma/segment/project"

	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/web/accounts"
	"stemma/web/exchange"
)

// Origin gives the address at which the caller reached this Stemma.
func Origin(ctx context.Context) exchange.Origin {
	return exchange.Origin(accounts.VisitOf(ctx).Origin)
}

// Writer writes a file whose records have been found, so that it can fail only midway.
type Writer func(io.Writer) error

// Each gives items that are at hand as a sequence.
func Each[T any](items ...T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

const sourcesPerRead = 200

// AllSources gives every source of a collection, or of the library if none is named, the latest first.
func (s *Site) AllSources(ctx context.Context, collection string) exchange.Sources {
	return func(yield func(sources.SourceSummary, error) bool) {
		for cursor, more := "", true; more; more = cursor != "" {
			page, err := s.ListSources(ctx, collection, cursor, sourcesPerRead)
			if err != nil {
				yield(sources.SourceSummary{}, err)
				return
			}
			for _, source := range page.Items {
				if !yield(source, nil) {
					return
				}
			}
			cursor = page.Next
		}
	}
}

// AllInstances gives the instances of AllSources.
func (s *Site) AllInstances(ctx context.Context, collection string) exchange.Instances {
	return func(yield func(instances.Instance, error) bool) {
		for source, err := range s.AllSources(ctx, collection) {
			var listed []instances.Instance
			if err == nil && source.Instances > 0 {
				listed, err = s.Sources.SourceInstances(ctx, source.ID)
			}
			if err != nil {
				yield(instances.Instance{}, err)
				return
			}
			for _, instance := range listed {
				if !yield(instance, nil) {
					return
				}
			}
		}
	}
}

// CopyType is the media type of every stored copy. With CopyDisposition, it keeps
// a browser from running a document's own markup as one of our pages.
const CopyType = "application/octet-stream"

// CopyDisposition makes a stored copy a download, named after its source.
func CopyDisposition(stored texts.Copy) string {
	extension := stored.Format.Extension()
	// A manuscript with several files is stored as a zip. Word's own format is one too.
	if stored.Format != segment.FormatWord && project.Recognises(stored.Data) {
		extension = ".zip"
	}
	return mime.FormatMediaType("attachment", map[string]string{"filename": FileName(stored.Source, extension)})
}

// FileName makes of an id a name that any file system takes.
func FileName(id, ending string) string {
	name := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' {
			return '-'
		}
		return r
	}, id)
	return name[:min(len(name), 100)] + ending
}
