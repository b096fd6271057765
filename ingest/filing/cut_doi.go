package filing

import (
	"slices"
	"strings"

	"stemma/graph"
)

// cutDOI gives a source's id if that is only the start of the DOI which its current copy gives when it is divided again,
// or else "". An older segmenter cut a DOI where it wrapped. One that anything but the document vouches for is whole.
func cutDOI(source *graph.Source, divided *Document) string {
	current, _ := source.Text(source.CurrentText)
	whole := graph.OwnID(divided.Facts)
	vouches := func(said graph.Statement) bool { return said.Origin != graph.FromDocument && said.Facts.DOI != "" }
	if current.Copy != divided.Info.Copy || !strings.HasPrefix(whole, graph.SchemeDOI) || !strings.HasPrefix(whole, source.ID) ||
		slices.Contains(source.Aliases, whole) || slices.ContainsFunc(source.Statements, vouches) {
		return ""
	}
	return source.ID
}
