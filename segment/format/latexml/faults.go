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

// conversionError handles TeX that LaTeXML did not know. Within a sentence a command may
// stand for words, so it stays in sight. Elsewhere, and on the title page, it is layout.
func (r *reader) conversionError(n *html.Node) {
	command := plain(n)
	if strings.Contains(command, "Fatal error") {
		r.faults.fatal = true
	}
	if !strings.HasPrefix(command, `\`) || strings.ContainsAny(command, "@ ") || !inSentence(n) || len(r.Text.Sections) == 0 {
		return
	}
	if len(r.faults.commands) < namedCommands && !slices.Contains(r.faults.commands, command) {
		r.faults.commands = append(r.faults.commands, command)
	}
	r.Wrap(n, segment.Span{Kind: segment.SpanCode})
	r.Out.Write(" ")
}

func inSentence(n *html.Node) bool {
	for outer := range n.Ancestors() {
		if p := partOf(outer); p != partInline {
			return p == partParagraph || p == partCaption || p == partTitle
		}
	}
	return false
}

// judge says what the text lacks, and whether that is so much that the paper's PDF is worth having.
func (f *faults) judge(source []byte, text *segment.Text) {
	cited, listed := f.missingCitations > 0, len(text.References) > 0
	text.WarnIf(stopsMidway(source), "The page stops midway, so the end of the paper is missing. Fetch or save it again.")
	text.WarnIf(isShell(text), "The page holds next to nothing of the paper, which may be only a PDF that its TeX includes.")
	text.WarnIf(!isShell(text) && slices.ContainsFunc(text.Passages, pointsToPDF), "The page lacks a part of the paper that its TeX includes as a PDF.")
	text.WarnIf(f.fatal, "The conversion from TeX failed partway, so the end of the paper may be missing.")
	text.WarnIf(cited && !listed, "The page has citations but no bibliography: the conversion from TeX lost it, or stopped early.")
	text.WarnIf(cited && listed, "The conversion from TeX lost the references of %s.", count(f.missingCitations, "citation"))
	text.WarnIf(f.missingLabels > 0, "The page lacks the target of %s, so part of the paper may be missing.", count(f.missingLabels, "cross-reference"))
	text.WarnIf(len(f.commands) > 0, "The conversion from TeX left commands such as %s in the text, and words may be missing there.", strings.Join(f.commands, ", "))
	text.WarnIf(f.missingImages > 0, "The conversion from TeX lost %s.", count(f.missingImages, "image"))
	text.WarnIf(f.savedImages > 0, "The browser that saved this page replaced the address of %s. Add the paper by its arXiv id to see every figure.", count(f.savedImages, "image"))
	text.WarnIf(text.HasUnreadable(), "Some characters could not be read, and are shown as \ufffd. The page may not have been saved as UTF-8.")
	text.Partial = stopsMidway(source) || isShell(text) || f.fatal || (cited && !listed)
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
