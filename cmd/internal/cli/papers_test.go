package cli_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

// withReferences gives a paper a bibliography, each entry in parts between bars. A [1] in its text becomes a citation mark.
func withReferences(paper arxivtest.Paper, entries ...string) arxivtest.Paper {
	list := `<section class="ltx_bibliography" id="bib"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul class="ltx_biblist">`
	for i, entry := range entries {
		list += fmt.Sprintf(`<li class="ltx_bibitem" id="bib.bib%d"><span class="ltx_tag ltx_tag_bibitem">[%[1]d]</span><span class="ltx_bibblock">%s</span></li>`,
			i+1, strings.ReplaceAll(entry, "|", `</span> <span class="ltx_bibblock">`))
	}
	page := regexp.MustCompile(`\[(\d)\]`).ReplaceAll(paper.Page(), []byte(`<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib$1">$1</a>]</cite>`))
	paper.HTML = bytes.Replace(page, []byte("</article>"), []byte(list+"</ul></section></article>"), 1)
	return paper
}
