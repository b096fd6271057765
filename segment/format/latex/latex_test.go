package latex_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"stemma/segment"
	"stemma/segment/english"
	"stemma/segment/format/latex"
	"stemma/segment/project"
)

const bib = `@string{tea = "Tea Letters"}
@article{smith, author = {Smith, Ann and Wu, Bo and Roy, Cy}, title = {Green {T}ea}, journal = tea, year = 2020, doi = {10.1000/TEA}}
@misc{lee_19, author = {Dee L{\'e}e and Ed van Dam}, title = {Black tea}, year = 2019, eprint = {1901.00001}}
@book{unused, author = {Fay Ito}, title = {Cups}, year = 2001}
`

type files map[string]string

func divide(t testing.TB, given files) (*segment.Text, error) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range given {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	p, err := project.New(folder, "main.tex")
	if err != nil {
		t.Fatal(err)
	}
	text, err := latex.Divide(t.Context(), p)
	if err == nil {
		if err := text.Validate(); err != nil {
			t.Fatalf("%v, from %q", err, given)
		}
	}
	return text, err
}

func read(t *testing.T, given files) *segment.Text {
	t.Helper()
	text, err := divide(t, given)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// document puts the body on line 2.
func document(preamble, body string) files {
	return files{"refs.bib": bib, "main.tex": `\documentclass{article}` + preamble + "\\begin{document}\n" + body + "\n\\bibliography{refs}\\end{document} Notes \\cite{unused}"}
}

func words(text *segment.Text) string {
	var parts []string
	for _, p := range text.Passages {
		parts = append(parts, p.Text)
	}
	return strings.Join(parts, " | ")
}

// citations gives "file:line key sentence" for each mark.
func citations(text *segment.Text) (found []string) {
	keys := map[string]string{}
	for _, r := range text.References {
		keys[r.ID] = r.Key
	}
	for _, p := range text.Passages {
		for _, sentence := range english.Sentences(p) {
			for _, span := range p.Spans {
				if span.Kind == segment.SpanReference && span.Start >= sentence.Start && span.Start < sentence.End {
					file, line := p.PlaceAt(span.Start)
					found = append(found, fmt.Sprintf("%s:%d %s %s", file, line, keys[span.Target], string([]rune(p.Text)[sentence.Start:sentence.End])))
				}
			}
		}
	}
	return found
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

var readings = []struct{ preamble, body, want string }{
	{``, `\citet{smith} and \textcite[p.~3]{lee_19} agree.`, "Smith et al. (2020) and Lée and van Dam (2019, p. 3) agree."},
	{``, `Hot~\citep[see][ch.~2]{smith, lee_19}.`, "Hot (see Smith et al., 2020; Lée and van Dam, 2019, ch. 2)."},
	{``, `Hot \parencites(cf.)()[1]{smith}[also][2]{lee_19}.`, "Hot (cf. Smith et al., 2020, 1; also Lée and van Dam, 2019, 2)."},
	{``, `\Citeauthor*{smith} \citeyearpar{smith}, in \citeyear{smith} (\citealp{smith}).`, "Smith et al. (2020), in 2020 (Smith et al., 2020)."},
	{``, `Hot.\footcite{smith} Wet\autocite{SMITH}.`, "Hot. (Smith et al., 2020) Wet (Smith et al., 2020)."},
	{``, `\cite{smith} found it, as shown by \cite{smith} (tea, \cite{smith}) too \cite{smith}.`, "Smith et al. (2020) found it, as shown by Smith et al. (2020) (tea, Smith et al., 2020) too (Smith et al., 2020)."},
	{``, "Hot \\citep{smith,% lee_19,\n}. Wet \\ownCite{smith}.", "Hot (Smith et al., 2020). Wet (Smith et al., 2020)."},
	{`\newcommand{\see}[2][see]{\citep[#1][]{#2}}\def\tea{Tea\xspace}`, `\tea is hot \see{smith}, like \tea.`, "Tea is hot (see Smith et al., 2020), like Tea."},
	{`\let\old\emph\renewcommand\emph[1]{\old{#1!}}\def\pair(#1,#2){#2#1}`, `\emph{Hot} \pair(a,b)`, "Hot! ba"},
	{`\NewDocumentCommand{\by}{O{x} m}{#1#2}\newenvironment{aside}[1]{#1: }{.}`, `\begin{aside}{Note}\by{y}\end{aside}`, "Note: xy."},
	{`\def\be{\begin{equation}}\def\ee{\end{equation}}\def\R{\mathbb R}`, `See \eqref{e}, $x \in \R$: \be a=b \label{e}\ee`, `See (1), x \in\mathbb R: | a=b`},
	{``, "5\\% hot % \\cite{unused}\nand wet%\n  ter%\n\nNew", "5% hot and wetter | New"},
	{``, `A\iffalse \cite{unused} \ifx a b \fi $\iff$ \else B\fi \if0 no \fi C`, "ABC"},
	{`\newif\ifdraft\draftfalse\def\v{2}`, `\ifdraft no\else A\fi \ifnum\v=1 no\fi \ifdefined\gone no\fi`, "A"},
	{`\excludecomment{old}\newcommand{\hide}[1]{}`, "A\n\\begin{comment}\n\\cite{unused} {\n\\end{comment}\n\\begin{old}x\\end{old}\\hide{\\cite{unused}}\\todo{x}B", "A B"},
	{``, "\\verb|\\cite{unused}%| \\url{https://t.example/a%20b~c}\n\\begin{verbatim}\n% \\cite{unused}\n\\end{verbatim}", `\cite{unused}% https://t.example/a%20b~c | % \cite{unused}`},
	{``, "Erd\\H{o}s, na\\\"\\i ve, \\c ca, Stra\\ss e --- ``3--4''", "Erdős, naïve, ça, Straße — “3–4”"},
	{``, `\looseness=-1 Up \SI{12.5}{\percent} \vspace{-2pt}\textcolor{red}{today} [sic]`, "Up 12.5% today [sic]"},
	{``, `\author[1]{Ann Smith}[orcid=1]Hot~\footnote{Says \citet{smith}.}, tea.`, "Hot, tea. | Says Smith et al. (2020)."},
	{``, `\begin{itemize}[nosep]\item One \item[\citet{smith}] two\end{itemize}`, "One | Smith et al. (2020) two"},
	{``, `\autoref{t}. \begin{table}[t]\caption{Cups.}\label{t}\begin{tabular}{l|r}\toprule A \citep{smith} & 1\\[2pt] \multicolumn{2}{c}{B}\\ \hline\end{tabular}\end{table}`, "Table 1. | Cups.\nA (Smith et al., 2020) 1\nB"},
	{``, `Hot$^{\cite{smith}}$. \[ a \text{ \citep{smith}} \]`, `Hot (Smith et al., 2020). | a \text{ } (Smith et al., 2020)`},
}

func TestSourceReadsAsItWouldBePrinted(t *testing.T) {
	for _, c := range readings {
		text := read(t, document(c.preamble, c.body))
		if got := words(text); got != c.want || len(text.Warnings) > 0 {
			t.Errorf("%s\n got %q, with warnings %q\nwant %q", c.body, got, text.Warnings, c.want)
		}
		for _, r := range text.References {
			if r.Key == "unused" {
				t.Errorf("%s: a hidden citation counted", c.body)
			}
		}
	}
}

func TestReferencesAreTheCitedEntriesInOrderOfCitation(t *testing.T) {
	expect(t, read(t, document("", `Hot \cite{lee_19}\nocite{smith}.`)).References, []segment.Reference{
		{
			ID: "bib.bib1", Label: "Lée and van Dam (2019)", Text: "Dee Lée, Ed van Dam. Black tea. 2019. arXiv:1901.00001", Title: "Black tea",
			Authors: []string{"Dee Lée", "Ed van Dam"}, Year: 2019, ArxivID: "1901.00001", Key: "lee_19", File: "refs.bib", Line: 3,
		},
		{
			ID: "bib.bib2", Label: "Smith et al. (2020)", Text: "Ann Smith, Bo Wu, Cy Roy. Green Tea. Tea Letters, 2020. doi:10.1000/tea", Title: "Green Tea",
			Authors: []string{"Ann Smith", "Bo Wu", "Cy Roy"}, Year: 2020, DOI: "10.1000/tea", Key: "smith", File: "refs.bib", Line: 2,
		},
	})
	expect(t, len(read(t, document("", `Hot\nocite{*}.`)).References), 3)
}

var bibliographies = map[string]string{
	"plain": "\\begin{thebibliography}{9}\n\\bibitem{k}\nAnn Smith and Bo~Wu.\n\\newblock Green tea.\n\\newblock {\\em Tea}, 2020.\n\\newblock \\doi{10.1000/a_b}.\n\\bibitem{x} Fay Ito. Cups. 2001.\\end{thebibliography}",
	"revtex": `\makeatletter\providecommand \bibinfo [0]{\@secondoftwo}\providecommand \bibnamefont [1]{#1}\begin{thebibliography}{1}
\bibitem [{\citenamefont {Smith}\ and\ \citenamefont {Wu}(2020)}]{k}\BibitemOpen
\bibfield {author} {\bibinfo {author} {\bibfnamefont {Ann}~\bibnamefont {Smith}}\ and\ \bibinfo {author} {Bo Wu},\ }\bibfield {title} {\bibinfo {title} {Green tea},\ }
\href {\doibase 10.1000/a_b} {\bibinfo {journal} {Tea} (\bibinfo {year} {2020})}\BibitemShut {NoStop}\end{thebibliography}`,
	"biblatex": `\refsection{0}
\entry{k}{article}{}
  \name{author}{2}{}{%
    {{hash=1}{%
       family={Smith}, familyi={S\bibinitperiod}, given={Ann}, giveni={A\bibinitperiod}}}%
    {{hash=2}{family={Wu}, given={Bo}}}%
  }
  \field{title}{Green {tea}}
  \field{year}{2020}
  \verb{doi}
  \verb 10.1000/a_b
  \endverb
\endentry`,
}

func TestEveryKindOfBibliographyGivesTheSameWork(t *testing.T) {
	projects := map[string]files{
		"typed": {"main.tex": `Hot \citep{k}.` + bibliographies["plain"]},
		"filecontents": {"main.tex": "\\begin{filecontents*}{\\jobname.bib}\n@article{k, author={Ann Smith and Bo Wu}, title={Green tea}, year=2020, doi={10.1000/a\\_b}}\n" +
			`\end{filecontents*}\addbibresource{\jobname.bib}\begin{document}Hot \citep{k}.\end{document}`},
	}
	for name, bbl := range bibliographies {
		projects[name] = files{"main.tex": `Hot \citep{k}.\bibliography{gone}`, "main.bbl": bbl}
	}
	for name, given := range projects {
		text := read(t, given)
		r := text.References[0]
		got := fmt.Sprintln(name, words(text), len(text.References), r.Authors, r.Title, r.Year, r.DOI, text.Warnings)
		expect(t, got, name+" Hot (Smith and Wu, 2020). 1 [Ann Smith Bo Wu] Green tea 2020 10.1000/a_b []\n")
	}
}

func TestSentencesKeepTheirFilesAndLines(t *testing.T) {
	given := document(`\usepackage{own}`, "\\input{parts/One}\n\\subfile{parts/two}\n\\import{parts/}{three}\n\\include{four.tex}\n\\wrap{First.\nLast \\citep{smith}.}")
	given["own.sty"] = `\newcommand{\wrap}[1]{\textbf{#1}}`
	given["parts/one.tex"] = "\ufeff% note\r\nPlain.\r\nOne\r\n\\citep{smith}.\r\n"
	given["parts/two.tex"] = "\\documentclass[../main]{subfiles}\nPreamble\n\\begin{document}\nTwo \\citep{smith}.\n\\end{document}\nAfter"
	given["parts/three.tex"] = `\input deep`
	given["parts/deep.tex"] = `Three \citep{smith}.`
	given["four.tex"] = "\n\nFour \\citep{smith}.\\endinput\n\\citep{unused}"
	text := read(t, given)
	expect(t, text.Warnings, nil)
	expect(t, citations(text), []string{
		"parts/One.tex:4 smith One (Smith et al., 2020).", "parts/two.tex:4 smith Two (Smith et al., 2020).",
		"parts/deep.tex:1 smith Three (Smith et al., 2020).", "four.tex:3 smith Four (Smith et al., 2020).", "main.tex:7 smith Last (Smith et al., 2020).",
	})
	expect(t, strings.Contains(words(text), "Preamble") || strings.Contains(words(text), "After"), false)
}

func TestFrontMatterAndSections(t *testing.T) {
	text := read(t, document(`\title{On\\ Tea\thanks{Paid.}}\author{Ann Smith$^1$, Bo Wu\\ Leaf University\\ New York \and Cy Roy, Di Ek, Ed de las y Fo, Gil Ho}`,
		`\maketitle\begin{abstract}Tea is hot.\end{abstract}\section{Cups}See \ref{a}.\subsection*{Lids}B\appendix\section{More}\label{a}C`))
	expect(t, text.Facts, segment.Facts{Title: "On Tea", Authors: []string{"Ann Smith", "Bo Wu", "Cy Roy", "Di Ek", "Gil Ho"}, Abstract: "Tea is hot."})
	var sections []string
	for _, s := range text.Sections {
		sections = append(sections, fmt.Sprint(s.Number, "/", s.Title, "/", s.Parent, "/", s.Role))
	}
	expect(t, sections, []string{"/Abstract//abstract", "1/Cups//", "/Lids/S1/", "A/More//appendix"})
	expect(t, words(text), "On Tea | Tea is hot. | See A. | B | C")
}

func TestProblemsAreNamedAndLoseNoSentence(t *testing.T) {
	const cites = `Hot \citep{k}.`
	for want, given := range map[string]files{
		`The key "k", cited on line 2 of main.tex, has no entry in refs.bib.`:       document("", cites),
		`The bibliography "gone.bib", named on line 1 of main.tex, is not among`:    {"main.tex": cites + `\bibliography{gone}`},
		`The bibliography "../refs.bib", named on line 1 of main.tex, lies outside`: {"main.tex": cites + `\bibliography{../refs}`},
		`cites works, but has no bibliography`:                                      {"main.tex": cites},
		`The entry for the key "k", on line 1 of r.bib, cannot be read`:             {"main.tex": cites, "r.bib": "@book{k, title = {Tea"},
		`The file "gone", included on line 1 of main.tex, is not among`:             {"main.tex": cites + `\input{gone}`},
		`The file "/notes/a", included on line 1 of main.tex, lies outside`:         {"main.tex": cites + `\input{/notes/a}`, "notes/a.tex": "Secret"},
		`The file ".private/a", included on line 1 of main.tex, lies outside`:       {"main.tex": cites + `\input{.private/a}`, ".private/a.tex": "Secret"},
		`The file "main.tex" includes itself`:                                       {"main.tex": cites + `\input{main}`},
		`The maths that starts on line 1 of main.tex is never closed`:               {"main.tex": "For $5. " + cites},
		`\iffalse on line 1 of main.tex has no \fi`:                                 {"main.tex": cites + `\iffalse`},
		`The brace on line 1 of main.tex is never closed`:                           {"main.tex": `\emph{` + cites},
		`Some characters, first on line 2 of main.tex, are not UTF-8`:               {"main.tex": cites + "\nCaf\xe9"},
	} {
		text := read(t, given)
		if !strings.Contains(strings.Join(text.Warnings, "\n"), want) {
			t.Errorf("got %q, want %s", text.Warnings, want)
		}
		if len(citations(text)) != 1 || !text.References[0].NoEntry || strings.Contains(words(text), "Secret") {
			t.Errorf("%s: got %q and %+v", want, words(text), text.References)
		}
	}
}

func TestADeclaredEncodingIsFollowed(t *testing.T) {
	expect(t, words(read(t, document(`\usepackage[latin1]{inputenc}`, "Caf\xe9"))), "Café")
}

func TestLimits(t *testing.T) {
	chain := files{"main.tex": `\input{0}`}
	for i := range 30 {
		chain[fmt.Sprint(i, ".tex")] = fmt.Sprintf(`\input{%d}`, i+1)
	}
	var keys []string
	for i := range latex.MaxReferences + 1 {
		keys = append(keys, fmt.Sprint("k", i))
	}
	for want, given := range map[string]files{
		`\a may call itself`:       {"main.tex": `\def\a{x\a}\a`},
		"macros come to more than": {"main.tex": `\def\a#1{\a{#1#1}}\a{` + strings.Repeat("x", 1000) + `}`},
		"braces are nested":        {"main.tex": `\emph` + strings.Repeat("{", 300)},
		"environments are nested":  {"main.tex": strings.Repeat(`\begin{quote}`, 300) + "x"},
		"include each other":       chain,
		"asks for files":           {"main.tex": strings.Repeat(`\input{a}`, 6000), "a.tex": "x"},
		"cites more than":          {"main.tex": `\cite{` + strings.Join(keys, ",") + `}`},
	} {
		if _, err := divide(t, given); !errors.Is(err, segment.ErrTooLarge) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzSource(f *testing.F) {
	for _, c := range readings {
		f.Add(c.preamble + c.body)
	}
	f.Add(`\title{T}\author{A B\and C D}\section{S\footnote{n}\cite{smith}}\input{main}\begin{align}a\\b\end{align}\begin{proof}[x]y\end{proof}`)
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := divide(t, files{"main.tex": source, "refs.bib": bib}); err != nil && !segment.Refused(err) {
			t.Fatal(err)
		}
	})
}

func FuzzBibliography(f *testing.F) {
	f.Add(bib)
	for _, bbl := range bibliographies {
		f.Add(bbl)
	}
	f.Fuzz(func(t *testing.T, entries string) {
		given := files{"main.tex": `Hot \citet{k,smith}\nocite{*}\bibliography{refs}`, "refs.bib": entries, "main.bbl": entries}
		if _, err := divide(t, given); err != nil && !segment.Refused(err) {
			t.Fatal(err)
		}
	})
}
