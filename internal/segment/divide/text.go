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

// markupOrText divides what no format knew by its first bytes.
func markupOrText(ctx context.Context, data []byte, from Origin) (*segment.Text, error) {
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
