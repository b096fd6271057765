package operations

import (
	"mime"
	"strings"
	"unicode"

	"stemma/readings/texts"
)

// CopyType is the media type of every stored copy. With CopyDisposition, it keeps
// a browser from running a document's own markup as one of our pages.
const CopyType = "application/octet-stream"

// CopyDisposition makes a stored copy a download, named after its source.
func CopyDisposition(stored texts.Copy) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": FileName(stored.Source, stored.Format.Extension())})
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
