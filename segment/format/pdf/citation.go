package pdf

import (
	"stemma/segment"
	"stemma/segment/citemark"
	"stemma/segment/format/pdf/layout"
)

// citations finds the marks that name a document's references, in the style that it cites in.
type citations struct {
	finder citemark.Finder
	style  citemark.Style
}

func citationsOf(references []segment.Reference, document *layout.Document) citations {
	finder := citemark.NewFinder(references)
	var tally citemark.Tally
	for _, b := range document.Blocks {
		if b.Kind == layout.Paragraph && finder.HasLabels() {
			text := document.Join(b.Lines)
			tally.Count(finder, text.String, raised(text))
		}
	}
	return citations{finder, tally.Style()}
}

func (c citations) find(text layout.Text) []citemark.Mark {
	return c.finder.Find(text.String, raised(text), c.style)
}
