package segment

import (
	"net/url"
	"slices"
	"strings"
)

// IsWebAddress reports whether s is an absolute http or https address.
func IsWebAddress(s string) bool { return ParseWebAddress(s) != nil }

// ParseWebAddress gives nil for anything but an absolute http or https address.
func ParseWebAddress(s string) *url.URL {
	if !strings.HasPrefix(s, "https://") && !strings.HasPrefix(s, "http://") {
		return nil
	}
	if address, err := url.Parse(s); err == nil && address.Host != "" {
		return address
	}
	return nil
}

// IsImageAddress reports whether s may be the target of a SpanImage.
func IsImageAddress(s string) bool {
	return strings.HasPrefix(s, "data:image/") || IsWebAddress(s)
}

// BareAddress cuts from an address all that may hold a secret: its user and password, its query and its fragment.
func BareAddress(address string) string {
	if at := strings.IndexAny(address, "?#"); at >= 0 {
		address = address[:at]
	}
	scheme, rest, _ := strings.Cut(address, "://")
	authority, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return address
}

// WithLinks gives a copy of the text in which edit has rewritten each web address that its passages and references lead to.
func (t *Text) WithLinks(edit func(address string) string) *Text {
	edited := *t
	edited.Sections, edited.Passages, edited.References = slices.Clone(t.Sections), slices.Clone(t.Passages), slices.Clone(t.References)
	inSpans := func(spans []Span) []Span {
		spans = slices.Clone(spans)
		for i, span := range spans {
			if IsWebAddress(span.Target) {
				spans[i].Target = edit(span.Target)
			}
		}
		return spans
	}
	for i, section := range t.Sections {
		edited.Sections[i].Spans = inSpans(section.Spans)
	}
	for i, passage := range t.Passages {
		edited.Passages[i].Spans = inSpans(passage.Spans)
	}
	for i, reference := range t.References {
		if IsWebAddress(reference.URL) {
			address := edit(reference.URL)
			edited.References[i].URL, edited.References[i].Text = address, strings.ReplaceAll(reference.Text, reference.URL, address)
		}
	}
	return &edited
}
