package segment

import (
	"net/url"
	"strings"
)

// IsWebAddress reports whether s is an absolute http or https address.
func IsWebAddress(s string) bool {
	if !strings.HasPrefix(s, "https://") && !strings.HasPrefix(s, "http://") {
		return false
	}
	address, err := url.Parse(s)
	return err == nil && address.Host != ""
}

// IsImageAddress reports whether s may be the target of a SpanImage.
func IsImageAddress(s string) bool {
	return strings.HasPrefix(s, "data:image/") || IsWebAddress(s)
}
