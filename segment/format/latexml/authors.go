package latexml

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/names"
)

// Authors often set a whole title block in one \author, so names must be told from
// affiliations by layout. These stand for that layout in a byline's text.
const (
	nextAuthor = "\x01" // \And, after which names start again
	nextLine   = "\x02"
	mark       = "\x03" // a superscript or a note
	bold       = "\x04"
)

var (
	// The \And of conference styles comes out as an ampersand with no space after it.
	gluedAmpersand = regexp.MustCompile(`(^|[\s\x02\x03])&([^\s\x{a0}])`)
	// Names are parted by punctuation, by marks, or by space wider than a word's.
	betweenNames = regexp.MustCompile(`[,;·•\x03*∗†‡§¶⋆★♠♣♡♢✉\x{2001}-\x{2003}]|[ \x{a0}\x{2004}-\x{200a}]{2,}|(?:^|\s)(?:and|&)(?:\s|$)`)
)

// authors reads the names in the title block, and keeps its notes.
func (r *reader) authors(block *html.Node) {
	dom.Visit(block, func(n *html.Node) bool {
		switch {
		case hasClass(n, "ltx_personname"):
			r.Text.Facts.Authors = append(r.Text.Facts.Authors, namesIn(byline(n))...)
		case hasClass(n, "ltx_role_thanks") && partOf(n) != partNote:
			r.queueNote(n, "", n)
			return false
		case partOf(n) == partNote:
			if content := findClass(n, "ltx_note_content"); content != nil {
				r.queueNote(n, plain(childWithClass(n, "ltx_note_mark")), content)
			}
			return false
		}
		return true
	})
	r.EmitNotes()
}

func byline(person *html.Node) string {
	var out strings.Builder
	dom.Visit(person, func(n *html.Node) bool {
		switch p := partOf(n); {
		case p == partText:
			out.WriteString(strings.ReplaceAll(strings.ReplaceAll(n.Data, " \n", " "), "\n", " "))
		case p == partError && strings.EqualFold(plain(n), `\and`):
			out.WriteString(nextAuthor)
		case p == partBreak:
			out.WriteString(nextLine)
		case p == partMath, p == partNote, p == partImage, p == partPicture, p == partError, n.Data == "sup":
			out.WriteString(mark)
		case p == partHidden:
		case p == partRow, p == partParagraph:
			out.WriteString(nextLine)
			return true
		case p == partCell:
			out.WriteString(",")
			return true
		default:
			if hasClass(n, "ltx_font_bold") {
				out.WriteString(bold)
			}
			return true
		}
		return false
	})
	return gluedAmpersand.ReplaceAllString(out.String(), "$1"+nextAuthor+"$2")
}

func namesIn(byline string) []string {
	var all []string
	for group := range strings.SplitSeq(byline, nextAuthor) {
		all = append(all, namesInGroup(group)...)
	}
	if len(all) > 0 {
		return all
	}
	// A team signs with a name that is no person's.
	for line := range strings.SplitSeq(strings.ReplaceAll(byline, nextAuthor, nextLine), nextLine) {
		if pieces := piecesOf(line); len(pieces) > 0 {
			if isTeam(pieces[0]) {
				return pieces[:1]
			}
			break
		}
	}
	return nil
}

func isTeam(name string) bool {
	return names.IsCapitalised(name) && (!strings.Contains(name, " ") ||
		strings.HasSuffix(name, " Team") || strings.HasSuffix(name, " Collaboration") || strings.HasSuffix(name, " Consortium"))
}

// namesInGroup takes names from the first line, and from each next one until the affiliations begin.
func namesInGroup(group string) []string {
	var found []string
	runsOn := false
	for line := range strings.SplitSeq(group, nextLine) {
		pieces := piecesOf(line)
		if len(pieces) == 0 {
			continue
		}
		people := slices.IndexFunc(pieces, func(piece string) bool { return !names.IsPerson(piece) })
		if people < 0 {
			people = len(pieces)
		}
		bare := strings.TrimSpace(strings.ReplaceAll(line, bold, ""))
		setAsNames := runsOn || people > 1 || strings.Contains(line, bold) || strings.Contains(bare, mark) || strings.HasPrefix(bare, "and ")
		if len(found) > 0 && (strings.HasPrefix(bare, mark) || !setAsNames) {
			break
		}
		found = append(found, pieces[:people]...)
		if people < len(pieces) {
			break
		}
		bare = strings.TrimRight(bare, mark+" ")
		runsOn = strings.HasSuffix(bare, ",") || strings.HasSuffix(bare, " and")
	}
	return found
}

func piecesOf(line string) []string {
	var pieces []string
	for _, piece := range betweenNames.Split(line, -1) {
		piece = strings.Trim(segment.Clean(piece), " 0123456789")
		switch {
		case piece == "":
		case names.IsSuffix(piece) && len(pieces) > 0:
			pieces[len(pieces)-1] += " " + piece
		default:
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
