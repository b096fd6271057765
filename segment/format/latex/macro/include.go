package macro

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"stemma/segment"
	"stemma/segment/project"
)

// maxSearches bounds the files that are sought, each of which costs calls to the file system.
const maxSearches = 5000

var (
	// systemFiles come with TeX, and hold no text.
	systemFiles    = Set("glyphtounicode epsf psfig xy xypic pdfcolor amssym amssym.def")
	declaresLatin1 = regexp.MustCompile(`(?m)^[^%\n]*\\usepackage\s*\[(?:latin[19]|ansinew|cp1252)\]\s*\{inputenc\}`)
	madeFileName   = regexp.MustCompile(`^\s*(?:\[[^\]]*\])?\s*\{([^}]+)\}`)
)

type openFile struct {
	name string
	// folder is where \import and \subfile make its own paths start.
	folder string
	// start is where its tokens start. Those of a preamble of its own are dropped.
	start       int
	hasPreamble bool
}

func (e *Expander) expandFile(file openFile, text string) {
	file.start = len(e.out)
	e.open = append(e.open, file)
	e.run(e.lex(file.name, text))
	e.open = e.open[:len(e.open)-1]
}

// include reads another file, if t asks for one.
func (e *Expander) include(s *Stream, t Token) bool {
	current := &e.open[len(e.open)-1]
	switch t.Text {
	case "input", "include":
		e.input(t, e.inputName(s), current.folder)
	case "subfile", "subfileinclude":
		written := Name(e.expanded(s))
		e.input(t, written, path.Join(current.folder, path.Dir(written)))
	case "import", "inputfrom", "includefrom", "subimport", "subinputfrom", "subincludefrom":
		s.Takes("*")
		folder := Name(e.expanded(s))
		if strings.HasPrefix(t.Text, "sub") {
			folder = path.Join(current.folder, folder)
		}
		e.input(t, path.Join(folder, Name(e.expanded(s))), folder)
	case "usepackage", "RequirePackage":
		s.Option()
		for _, name := range Names(s.Argument()) {
			e.readPackage(name)
		}
	case "documentclass":
		current.hasPreamble = true
		return false
	case "jobname":
		s.Unread(t.as(Text, e.JobName()))
	default:
		return false
	}
	return true
}

// JobName is the main file's name, without its folder and extension.
func (e *Expander) JobName() string {
	if e.files.Main == "" {
		return "main"
	}
	return strings.TrimSuffix(path.Base(e.files.Main), path.Ext(e.files.Main))
}

// inputName also reads TeX's own form, which has no braces.
func (e *Expander) inputName(s *Stream) string {
	if s.Ahead().Kind != Text {
		return strings.Trim(Name(e.expanded(s)), `"`)
	}
	name := []Token{s.pastSpace()}
	for s.Peek().Kind == Text {
		name = append(name, s.Next())
	}
	return Name(name)
}

func (e *Expander) input(at Token, written, folder string) {
	name, text, err := e.Find(written, ".tex")
	switch {
	case systemFiles[strings.TrimSuffix(written, ".tex")]:
	case err != nil:
		e.budget.Warn("The file %.100q, included on %s, %v, so its text and citations are left out.", written, at.Where(), err)
	case slices.ContainsFunc(e.open, func(file openFile) bool { return file.name == name }):
		e.budget.Warn("The file %q includes itself, on %s. It is read once.", name, at.Where())
	case len(e.open) > MaxFileDepth:
		e.budget.Refuse("on %s, files include each other more than %d deep", at.Where(), MaxFileDepth)
	default:
		ownPage := strings.Contains(at.Text, "include") || at.Text == "subfile"
		if ownPage {
			e.out = append(e.out, at.as(Par, " "))
		}
		e.expandFile(openFile{name: name, folder: folder}, text)
		if ownPage {
			e.out = append(e.out, at.as(Par, " "))
		}
	}
}

// readPackage takes the plain definitions from a style file that lies in the project, where authors often keep their macros.
func (e *Expander) readPackage(written string) {
	name, text, err := e.Find(written+".sty", "")
	if err != nil {
		return
	}
	defer func(was bool) { e.syntax.atIsLetter = was }(e.syntax.atIsLetter)
	e.syntax.atIsLetter = true
	s := e.lex(name, text)
	for t := s.Next(); t.Kind != None; t = s.Next() {
		if t.Kind == Open {
			s.Until(func(t Token) bool { return t.Kind == Close })
		} else if t.Kind == Command && slices.Contains([]string{"newcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator", "def"}, t.Text) {
			e.define(s, t)
		}
	}
}

// Find reads the file that a path names, with the extension added or without. The error's words follow the file's name in a sentence.
func (e *Expander) Find(written, extension string) (name, text string, err error) {
	if e.searches++; e.searches > maxSearches {
		e.budget.Refuse("it asks for files more than %d times", maxSearches)
		return "", "", project.ErrMissing
	}
	home := path.Dir(e.files.Main)
	folders := []string{home, "."}
	if last := len(e.open) - 1; last >= 0 {
		folders = []string{path.Join(home, e.open[last].folder), home, path.Dir(e.open[last].name), "."}
	}
	spellings := []string{written + extension, written}
	if strings.HasSuffix(written, extension) {
		spellings = spellings[1:]
	}
	var first error
	for _, folder := range slices.Compact(folders) {
		for _, spelling := range spellings {
			if made, ok := e.made[spelling]; ok {
				return spelling, made, nil
			}
			if name, err = project.Resolve(folder, spelling); err == nil {
				if text, err = e.ReadFile(name); err == nil {
					return name, text, nil
				}
			}
			if first == nil {
				first = err
			}
		}
	}
	if errors.Is(first, project.ErrOutside) {
		return "", "", project.ErrOutside
	}
	return "", "", project.ErrMissing
}

// ReadFile gives the text of one of the project's files, in the encoding that the manuscript declares.
func (e *Expander) ReadFile(name string) (string, error) {
	text, err := e.files.ReadText(name)
	if segment.Refused(err) {
		e.budget.Fail(err)
	}
	e.latin1 = e.latin1 || strings.Contains(text, "{inputenc}") && declaresLatin1.MatchString(text)
	if data, _ := e.files.Read(name); e.latin1 && strings.ContainsRune(text, utf8.RuneError) && !utf8.Valid(data) {
		text, err = charmap.Windows1252.NewDecoder().String(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))
	}
	return text, err
}

// keepMadeFile keeps what a filecontents environment holds.
func (e *Expander) keepMadeFile(begin Token, body []Token) {
	text := Source(body)
	if match := madeFileName.FindStringSubmatch(text); match != nil && Unstarred(begin.Text) == "filecontents" {
		e.made[strings.TrimSpace(strings.Replace(match[1], `\jobname`, e.JobName(), 1))] = text[len(match[0]):]
	}
}
