package graph

import "regexp"

// openLicence matches Creative Commons licences and public domain marks, by name or address.
var openLicence = regexp.MustCompile(`(?i)\b(?:creative\s*commons|cc[\s_-]*(?:by|0|zero)|public[\s-]*domain)\b`)

// OpenlyLicensed reports whether the source's full text may be shown to the public.
// Under arXiv's own licence, or an unknown one, it may not.
func (s *Source) OpenlyLicensed() bool {
	return s.Sample || openLicence.MatchString(s.Facts().Licence)
}
