package jats

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
)

// maxEntities is above the number that the JATS DTD names.
const maxEntities = 5000

var (
	entityUse = regexp.MustCompile(`^([A-Za-z_][\w.-]{0,40});`)
	// entityDeclaration matches an entity that stands for plain text. One that names a file or holds markup does not match.
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]*)"|'([^'<]*)')\s*>`)
)

// entities gives the text of each named entity in source, without loading a DTD: those of JATS are nearly all HTML's too.
// An entity is never expanded within another, and one that is unknown stays as it was written.
func entities(source []byte) (texts map[string]string, unknown []string, err error) {
	texts = map[string]string{}
	for _, match := range entityDeclaration.FindAllSubmatch(source[:min(len(source), prologLength)], -1) {
		texts[string(match[1])] = html.UnescapeString(string(match[2]) + string(match[3]))
	}
	size := len(source)
	_, rest, _ := bytes.Cut(source, []byte("&"))
	for after := range bytes.SplitSeq(rest, []byte("&")) {
		match := entityUse.FindSubmatch(after)
		if match == nil {
			continue
		}
		name := string(match[1])
		if _, known := texts[name]; !known {
			written := "&" + name + ";"
			text := html.UnescapeString(written)
			// HTML reads "&notes;" as "&not" and "es;".
			if len(text) > 1 && strings.HasSuffix(text, ";") {
				text, unknown = written, append(unknown, written)
			}
			texts[name] = text
		}
		if size += len(texts[name]); size > 2*segment.MaxBytes || len(texts) > maxEntities {
			return nil, nil, fmt.Errorf("%w: its entities are too many, or stand for too much text", segment.ErrTooLarge)
		}
	}
	return texts, unknown, nil
}
