// Package samples has the invented documents that tests of several packages use.
package samples

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

// ShadeEntry is a BibTeX entry.
const ShadeEntry = `@article{shade, title = {Beans at {N}oon}, author = {M\"uller, Zo\"e}, year = 2021, doi = {10.1000/Shade}}`

// Minutes is a text that is no paper.
const Minutes = "# Minutes of the Kettle Committee\n\nThe committee met on Tuesday. We find that the new kettle boils 20% faster than the old one.\n"

// CitingPaper writes [1] and [2] as marks of the fern paper and of a work that is not stored.
func CitingPaper(id string, version int, paragraphs ...string) arxivtest.Paper {
	paper := arxivtest.Invent(id)
	paper.Title, paper.Abstract, paper.Version, paper.Paragraphs = "A Review of Pot Plants", "We review pot plants.", version, paragraphs
	paper.HTML = []byte(strings.NewReplacer(
		"[1]", `<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib1">1</a>]</cite>`,
		"[2]", `<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib2">2</a>]</cite>`,
		"</article>", `<section class="ltx_bibliography" id="bib"><h2 class="ltx_title">References</h2><ul class="ltx_biblist">
<li class="ltx_bibitem" id="bib.bib1"><span class="ltx_bibblock">A. Quill.</span> <span class="ltx_bibblock">Shade and ferns.</span> <span class="ltx_bibblock">arXiv:2403.00001, 2024.</span></li>
<li class="ltx_bibitem" id="bib.bib2"><span class="ltx_bibblock">B. Marsh.</span> <span class="ltx_bibblock">Moss on northern walls.</span> <span class="ltx_bibblock">arXiv:2301.00002, 2023.</span></li>
</ul></section></article>`,
	).Replace(string(paper.Page())))
	return paper
}

// Ferns is a paper with findings on both sides, and characters beyond ASCII.
func Ferns() arxivtest.Paper {
	paper := arxivtest.Invent("2403.00001")
	paper.Title = "Shade Helps Ferns, but Mist Does Not"
	paper.Paragraphs = []string{
		"🌿 𝒜 蕨类植物 stood in forty pots. Growth rose under shade, whereas mist did nothing for it. Each pot was weighed.",
		"We find that weekly watering reduces leaf loss by 30% compared with daily watering.",
		"In the north bed, shaded ferns grew no faster than the rest.",
		"Mist gave a gain of 9%, with a wide interval.",
	}
	return paper
}

// AsMarkdown is a paper without its id, as its authors might post it.
func AsMarkdown(paper arxivtest.Paper, more ...string) []byte {
	return []byte("---\ntitle: \"" + paper.Title + "\"\nauthors: [" + strings.Join(paper.Authors, ", ") + "]\n---\n\n## Abstract\n\n" + paper.Abstract +
		"\n\n## Results\n\n" + strings.Join(slices.Concat(paper.Paragraphs, more), "\n\n") + "\n")
}

// BeyondShortQuotes matches the words of LicensedPaper that lie beyond a short quote: the end of a long finding, and what stands around a marked phrase.
var BeyondShortQuotes = regexp.MustCompile(`(?i)zygote|quillwort|xylem`)

// LicensedPaper is a paper whose words the tests of licences look for.
func LicensedPaper() arxivtest.Paper {
	paper := arxivtest.Invent("2403.00001")
	paper.Paragraphs = []string{
		"We find that weekly watering reduces leaf loss by 30% compared with daily watering in pots that stood along the northern wall of the " +
			"glasshouse throughout the autumn and the following winter, whatever their substrate, their diameter, their drainage, their " +
			"distance from the heating and their exposure to draughts, and whatever the age of each zygote.",
		"Beside a quillwort, forty pots held xylem samples.",
	}
	return paper
}

// Article is long enough to have a fingerprint, and shares little with one on another topic.
func Article(topic string) string {
	var text strings.Builder
	for day := range 30 {
		fmt.Fprintf(&text, "On day %d the %s bed held %d fronds of %s fern. ", day, topic, 3*day+7, topic)
	}
	return text.String()
}

// SubmittedDaysAgo invents a recent paper.
func SubmittedDaysAgo(id string, days int) arxivtest.Paper {
	paper := arxivtest.Invent(id)
	paper.Submitted = time.Now().AddDate(0, 0, -days)
	return paper
}

// WithReferences gives a paper a bibliography, each entry in parts between bars. A [1] in its text becomes a citation mark.
func WithReferences(paper arxivtest.Paper, entries ...string) arxivtest.Paper {
	list := `<section class="ltx_bibliography" id="bib"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul class="ltx_biblist">`
	for i, entry := range entries {
		list += fmt.Sprintf(`<li class="ltx_bibitem" id="bib.bib%d"><span class="ltx_tag ltx_tag_bibitem">[%[1]d]</span><span class="ltx_bibblock">%s</span></li>`,
			i+1, strings.ReplaceAll(entry, "|", `</span> <span class="ltx_bibblock">`))
	}
	page := regexp.MustCompile(`\[(\d)\]`).ReplaceAll(paper.Page(), []byte(`<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib$1">$1</a>]</cite>`))
	paper.HTML = bytes.Replace(page, []byte("</article>"), []byte(list+"</ul></section></article>"), 1)
	return paper
}

// WithSubsection is the usual paper, with a subsection that tells of cracked pots.
func WithSubsection() arxivtest.Paper {
	const subsection = `<section class="ltx_subsection" id="S1.SS1"><h3 class="ltx_title ltx_title_subsection"><span class="ltx_tag">1.1 </span>Losses</h3>` +
		`<div class="ltx_para" id="S1.SS1.p1"><p class="ltx_p">Six pots cracked in the frost and were left out.</p></div></section>`
	paper := arxivtest.Invent("2403.00001")
	paper.HTML = bytes.Replace(paper.Page(), []byte("</section>"), []byte(subsection+"</section>"), 1)
	return paper
}
