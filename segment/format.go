package segment

import "slices"

// Format names the kind of file that a text was divided from.
type Format string

// The formats.
const (
	// FormatLaTeXML is the HTML that arXiv and ar5iv make from TeX.
	FormatLaTeXML  Format = "latexml"
	FormatJATS     Format = "jats"
	FormatLaTeX    Format = "latex"
	FormatWord     Format = "docx"
	FormatPDF      Format = "pdf"
	FormatWeb      Format = "web"
	FormatMarkdown Format = "markdown"
	FormatPlain    Format = "plain"
)

type formatInfo struct {
	format                     Format
	name, mediaType, extension string
}

// formats lists the best first. A web page comes after a PDF, since a publisher's page often holds only the abstract.
var formats = []formatInfo{
	{FormatLaTeXML, "arXiv's HTML", "text/html", ".html"},
	{FormatJATS, "JATS XML", "application/xml", ".xml"},
	{FormatPDF, "PDF", "application/pdf", ".pdf"},
	{FormatLaTeX, "LaTeX", "application/x-tex", ".tex"},
	{FormatWord, "Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", ".docx"},
	{FormatWeb, "Web page", "text/html", ".html"},
	{FormatMarkdown, "Markdown", "text/markdown", ".md"},
	{FormatPlain, "Plain text", "text/plain", ".txt"},
}

// Rank is lower for a format that keeps more of a work. An unknown format ranks last.
func (f Format) Rank() int {
	if at := slices.IndexFunc(formats, func(info formatInfo) bool { return info.format == f }); at >= 0 {
		return at
	}
	return len(formats)
}

func (f Format) info() formatInfo {
	if at := f.Rank(); at < len(formats) {
		return formats[at]
	}
	return formatInfo{f, string(f), "application/octet-stream", ""}
}

// Name is what a reader calls the format.
func (f Format) Name() string { return f.info().name }

// MediaType is the type of a file in this format.
func (f Format) MediaType() string { return f.info().mediaType }

// Extension ends the name of a file in this format.
func (f Format) Extension() string { return f.info().extension }

// IsProse reports whether texts of the format name works by link or title, as posts do, and may have no bibliography.
func (f Format) IsProse() bool { return f == FormatWeb || f == FormatMarkdown || f == FormatPlain }
