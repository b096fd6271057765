package library

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// Size is how long a paper is.
type Size struct{ Passages, References int }

// Usual is the size of a paper on arXiv.
var Usual = Size{Passages: 200, References: 50}

// reference is an entry of a bibliography. Its paper is -1 for a work outside the library.
type reference struct {
	work
	paper int
}

// references gives, of each fifty, three to classics, four to earlier papers, one to a paper that comes later, and the rest to outside works.
func (l *Library) references(p pen, n, count int) (list []reference) {
	for try := 0; len(list) < count; try++ {
		cited := reference{paper: -1}
		switch share := try % 50; {
		case share%16 == 0 && share < 48:
			cited.paper = l.classics.draw(p.Rand, 0)
		case share%12 == 1 && share < 48:
			cited.paper = p.IntN(n + 1)
		case share == 2:
			cited.paper = n + 1 + p.IntN(50)
		}
		if cited.paper >= 0 {
			cited.work = l.paper(cited.paper)
		} else {
			cited.work = l.outsideWork(l.outside.draw(p.Rand, 0))
		}
		if cited.paper != n && !slices.ContainsFunc(list, func(other reference) bool { return other.title == cited.title }) {
			list = append(list, cited)
		}
	}
	return list
}

// page is a paper as it is written, in LaTeXML's markup. Its words need no escaping.
type page struct {
	bytes.Buffer
	pen
	n          int
	references []reference
}

func (p *page) printf(format string, values ...any) { fmt.Fprintf(&p.Buffer, format+"\n", values...) }

// Page gives a paper's HTML.
func (l *Library) Page(n int, size Size) []byte {
	p := &page{pen: l.pen(forBody, n), n: n}
	p.references = l.references(p.pen, n, size.References)
	p.head(l.paper(n))
	sections := []string{"Introduction", "Related Work", "Method", "Experiments", "Results", "Discussion", "Conclusion"}
	for i, title := range sections {
		p.printf(`<section class="ltx_section" id="S%[1]d"><h2 class="ltx_title ltx_title_section"><span class="ltx_tag ltx_tag_section">%[1]d </span>%s</h2>`, i+1, title)
		for at := i * size.Passages / len(sections); at < (i+1)*size.Passages/len(sections); at++ {
			p.printf(`<div class="ltx_para" id="S%d.p%d"><p class="ltx_p">%s</p></div>`, i+1, at, p.paragraph(at, size))
		}
		if title == "Results" {
			p.results()
		}
		p.printf(`</section>`)
	}
	p.bibliography()
	p.printf(`</article></div><footer class="ltx_page_footer"></footer></div></body></html>`)
	return p.Bytes()
}

func (p *page) head(own work) {
	p.printf(`<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>%s</title></head>`, own.title)
	p.printf(`<body><div class="ltx_page_main"><div class="ltx_page_content"><div id="watermark-tr">arXiv:%sv1 [cs.CL] %s</div>`, ID(p.n), published(p.n).Format("02 Jan 2006"))
	p.printf(`<article class="ltx_document"><h1 class="ltx_title ltx_title_document">%s</h1><div class="ltx_authors">`, own.title)
	for _, name := range own.authors {
		p.printf(`<span class="ltx_creator ltx_role_author"><span class="ltx_personname">%s %s</span></span>`, name[0], name[1])
	}
	p.printf(`</div><div class="ltx_abstract"><h6 class="ltx_title ltx_title_abstract">Abstract</h6><p class="ltx_p">%s. %s.`, p.sentence(), p.sentence())
	p.printf(`We show that %s. We find that %s.</p></div>`, p.library.finding(p.n, 0, true), p.library.finding(p.n, 1, true))
}

func (p *page) results() {
	for i := range findingsPerPaper {
		p.printf(`<div class="ltx_para" id="R.p%d"><p class="ltx_p">%s. Our results show that %s.</p></div>`, i, p.sentence(), p.library.finding(p.n, i, true))
	}
}

const formula = `<math class="ltx_Math" alttext="x_{%[1]d}" display="inline"><semantics><msub><mi>x</mi><mn>%[1]d</mn></msub>` +
	`<annotation encoding="application/x-tex">x_{%[1]d}</annotation></semantics></math>`

// paragraph cites each reference in turn, over the whole paper.
func (p *page) paragraph(at int, size Size) string {
	var sentences []string
	for range 1 + p.IntN(4) {
		sentence := p.sentence()
		if p.IntN(4) == 0 {
			sentence += " " + fmt.Sprintf(formula, p.IntN(10))
		}
		sentences = append(sentences, sentence)
	}
	for i := at * size.References / size.Passages; i < (at+1)*size.References/size.Passages; i++ {
		cited, mark := p.references[i], fmt.Sprintf(`<cite class="ltx_cite">[<a href="#bib.bib%[1]d" class="ltx_ref">%[1]d</a>]</cite>`, i+1)
		if cited.paper >= 0 && p.IntN(2) == 0 {
			sentences = append(sentences, fmt.Sprintf("%s et al. %s showed that %s", cited.authors[0][1], mark, p.library.finding(cited.paper, p.IntN(2), p.IntN(3) > 0)))
		} else {
			sentences = append(sentences, p.sentence()+" "+mark)
		}
	}
	return strings.Join(sentences, ". ") + "."
}

func (p *page) bibliography() {
	p.printf(`<section class="ltx_bibliography" id="bib"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul class="ltx_biblist">`)
	for i, cited := range p.references {
		var names []string
		for _, name := range cited.authors {
			names = append(names, name[0]+" "+name[1])
		}
		p.printf(`<li id="bib.bib%[1]d" class="ltx_bibitem"><span class="ltx_tag ltx_tag_bibitem">[%[1]d]</span>`, i+1)
		p.printf(`<span class="ltx_bibblock">%s.</span> <span class="ltx_bibblock">%s.</span>`, strings.Join(names, ", "), cited.title)
		p.printf(`<span class="ltx_bibblock"><em class="ltx_emph">Proceedings</em>, %d. %s</span></li>`, cited.year, cited.id)
	}
	p.printf(`</ul></section>`)
}
