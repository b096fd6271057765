package segment

import (
	"cmp"
	"sort"
)

// LineStart says that a passage's text, from the code point Start on, stands in another line of the manuscript.
type LineStart struct {
	Start int `json:"start"`
	Line  int `json:"line"`
	// File is set where it is not the passage's own.
	File string `json:"file,omitempty"`
}

// PlaceAt gives the file and line of a code point of the passage. The line is zero in formats that have none.
func (p Passage) PlaceAt(offset int) (file string, line int) {
	after := sort.Search(len(p.Lines), func(i int) bool { return p.Lines[i].Start > offset })
	if after == 0 {
		return p.File, p.Line
	}
	return cmp.Or(p.Lines[after-1].File, p.File), p.Lines[after-1].Line
}

// MarkPlace records that the text from offset on stands at a file's line. Offsets must not decrease from call to call.
func (p *Passage) MarkPlace(offset int, file string, line int) {
	if p.Line == 0 || offset == 0 {
		p.File, p.Line = file, line
		return
	}
	if last := len(p.Lines) - 1; last >= 0 && p.Lines[last].Start == offset {
		p.Lines = p.Lines[:last]
	}
	if wasFile, wasLine := p.PlaceAt(offset); wasFile == file && wasLine == line {
		return
	}
	if file == p.File {
		file = ""
	}
	p.Lines = append(p.Lines, LineStart{Start: offset, Line: line, File: file})
}
