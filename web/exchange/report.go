package exchange

import (
	_ "embed"
	"fmt"
	"io"
	"regexp"
	"strings"
	"text/template"
	"time"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/segment/tex"
)

//go:embed report.md.tmpl
var reportText string

var (
	reportTemplate = template.Must(template.New("report").Funcs(template.FuncMap{
		"text": markdownText, "note": markdownNote, "address": iri, "join": strings.Join, "weighed": weighedNames,
		"verdict": view.VerdictWords, "verdictName": view.VerdictName, "sourcePage": func(origin Origin, id string) string { return iri(origin.source(id)) },
		"plain": func(value any) string { return plain(fmt.Sprint(value)) },
		"day":   func(at graph.Time) string { return at.Std().Format(time.DateOnly) },
	}).Parse(reportText))

	markup     = regexp.MustCompile("[\\\\`*_\\[\\]<>|#&~$]|^[-+=]")
	listNumber = regexp.MustCompile(`^(\d+)([.)])`)
	image      = regexp.MustCompile(`!+\[`)
)

func markdownText(text string) string {
	return listNumber.ReplaceAllString(markup.ReplaceAllString(strings.Join(strings.Fields(tex.Readable(text)), " "), `\$0`), `$1\$2`)
}

// markdownNote keeps a note's Markdown, but no HTML and no images, as on a page. The quotation ends whatever it leaves open.
func markdownNote(note string) string {
	return "> " + strings.NewReplacer("<", "&lt;", "\n", "\n> ").Replace(image.ReplaceAllString(note, "["))
}

type report struct {
	sources.Source
	Origin              Origin
	Work, Page          string
	Accepted, Suggested []instances.Instance
}

// Report writes a source's claims and readings as Markdown.
func (o Origin) Report(to io.Writer, source sources.Source, instances []instances.Instance) error {
	made := report{Source: source, Origin: o, Work: o.work(source.SourceName), Page: o.source(source.ID)}
	for _, instance := range instances {
		if instance.Standing == graph.Accepted {
			made.Accepted = append(made.Accepted, instance)
		} else if instance.Standing == graph.Suggested && (instance.Restates == "" || len(instance.Readings) > 0) {
			made.Suggested = append(made.Suggested, instance)
		}
	}
	return reportTemplate.Execute(to, made)
}
