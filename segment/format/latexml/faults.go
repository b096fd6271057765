package latexml

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
)

// namedCommands bounds how many unknown commands a warning names.
const namedCommands = 3

// faults are the signs that the page is not the whole paper.
type faults struct {
	fatal                           bool
	commands                        []string
	missingCitations, missingLabels int
	missingImages, savedImages      int
}

func (f *faults) citation(n *html.Node) {
	if findClass(n, "ltx_missing_citation") != nil {
		f.missingCitations++
	}
}

// conversionError handles TeX that LaTeXML did not know. Within a sentence a command may
// stand for words, so it stays in sight. Elsewhere, and on the title page, it is layout.
func (r *reader) conversionError(n *html.Node) {
	command := plain(n)
	if strings.Contains(command, "Fatal error") {
		r.faults.fatal = true
	}
	if !strings.HasPrefix(command, `\`) || strings.ContainsAny(command, "@ ") || !inSentence(n) || len(r.text.Sections) == 0 {
		return
	}
	if len(r.faults.commands) < namedCommands && !slices.Contains(r.faults.commands, command) {
		r.faults.commands = append(r.faults.commands, command)
	}
	r.wrap(n, segment.Span{Kind: segment.SpanCode})
	r.out.Write(" ")
}

func inSentence(n *html.Node) bool {
	for outer := range n.Ancestors() {
		if p := partOf(outer); p != partInline {
			return p == partParagraph || p == partCaption || p == partTitle
		}
	}
	return false
}

func (f *faults) warnings(source []byte, text *segment.Text) []string {
	var warnings []string
	warn := func(holds bool, format string, values ...any) {
		if holds {
			warnings = append(warnings, fmt.Sprintf(format, values...))
		}
	}
	cited, listed := f.missingCitations > 0, len(text.References) > 0
	warn(stopsMidway(source), "The page stops midway, so the end of the paper is missing. Fetch or save it again.")
	warn(isShell(text), "The page holds next to nothing of the paper, which may be only a PDF that its TeX includes.")
	warn(!isShell(text) && slices.ContainsFunc(text.Passages, pointsToPDF), "The page lacks a part of the paper that its TeX includes as a PDF.")
	warn(f.fatal, "The conversion from TeX failed partway, so the end of the paper may be missing.")
	warn(cited && !listed, "The page has citations but no bibliography: the conversion from TeX lost it, or stopped early.")
	warn(cited && listed, "The conversion from TeX lost the references of %s.", count(f.missingCitations, "citation"))
	warn(f.missingLabels > 0, "The page lacks the target of %s, so part of the paper may be missing.", count(f.missingLabels, "cross-reference"))
	warn(len(f.commands) > 0, "The conversion from TeX left commands such as %s in the text, and words may be missing there.", strings.Join(f.commands, ", "))
	warn(f.missingImages > 0, "The conversion from TeX lost %s.", count(f.missingImages, "image"))
	warn(f.savedImages > 0, "The browser that saved this page replaced the address of %s. Add the paper by its arXiv id to see every figure.", count(f.savedImages, "image"))
	warn(text.HasUnreadable(), "Some characters could not be read, and are shown as \ufffd. The page may not have been saved as UTF-8.")
	return warnings
}

// partial reports whether so much is missing that the paper's PDF is worth having.
func (f *faults) partial(source []byte, text *segment.Text) bool {
	return stopsMidway(source) || isShell(text) || f.fatal || (f.missingCitations > 0 && len(text.References) == 0)
}

func stopsMidway(source []byte) bool {
	return bytes.LastIndex(source, []byte("</body>")) < 0 && bytes.LastIndex(source, []byte("</article>")) < 0
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
