// Package divide is the one way from a document's bytes to its Text. It holds
// the limits, and picks the format.
package divide

import (
	"bytes"
	"context"
	"fmt"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stemma/internal/segment"
	"stemma/internal/segment/latexml"
)

// Origin says where a document came from. Both fields may be empty.
type Origin struct {
	// Name is the file's name. It helps to say what a refused file is, and never identifies a paper.
	Name string
	// URL is the address that the document was fetched from. It resolves images,
	// and names the paper if the page does not.
	URL string
	// MediaType is what the server called the document, with its character set if it named one.
	MediaType string
}

// Document divides data. If the document is at fault, segment.Refused reports true for the error.
func Document(ctx context.Context, data []byte, from Origin) (*segment.Text, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(data) > segment.MaxBytes {
		return nil, fmt.Errorf("%w: the limit is %d MB", segment.ErrTooLarge, segment.MaxBytes>>20)
	}
	// LaTeXML writes UTF-8 and browsers keep it. Only an editor saves otherwise, and leaves a byte order mark.
	page, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("%w: its text cannot be decoded: %w", segment.ErrUnsupported, err)
	}
	if err := refuseOtherFile(data, page, from.Name); err != nil {
		return nil, err
	}
	if err := checkTags(page); err != nil {
		return nil, err
	}
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(page))
	if err != nil {
		// Reading from memory, the parser fails only at its limit on nesting.
		return nil, fmt.Errorf("%w: its tags are nested too deeply: %w", segment.ErrTooLarge, err)
	}
	if !latexml.Recognises(document) {
		return nil, refuseOtherPage(document)
	}
	return latexml.Divide(ctx, latexml.Page{Source: page, Document: document, URL: from.URL})
}
