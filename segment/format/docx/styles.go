package docx

import (
	"cmp"
	"strconv"
	"strings"
)

// styles are a document's, by id. An id is in the writer's language, but a built-in style's name is in English.
type styles map[string]*element

func stylesIn(part *element) styles {
	all := styles{}
	for _, style := range part.all("style") {
		all[style.attribute("styleId")] = style
	}
	return all
}

// name is in lower case, without spaces.
func (s styles) name(id string) string {
	return strings.ToLower(strings.ReplaceAll(cmp.Or(s[id].value("name"), id), " ", ""))
}

// setting looks in a style, and then in those that it is based on, which may form a ring.
func (s styles) setting(id string, path ...string) *element {
	const longestChain = 10
	for i := 0; i < longestChain && s[id] != nil; i++ {
		if found := s[id].at(path...); found != nil {
			return found
		}
		id = s[id].value("basedOn")
	}
	return nil
}

// ofParagraph gives a paragraph's own setting, or else its style's.
func (s styles) ofParagraph(p *element, path ...string) *element {
	path = append([]string{"pPr"}, path...)
	return cmp.Or(p.at(path...), s.setting(p.value("pPr", "pStyle"), path...))
}

// ofRun gives a run's own setting, or else its style's.
func (s styles) ofRun(r *element, name string) *element {
	return cmp.Or(r.at("rPr", name), s.setting(r.value("rPr", "rStyle"), "rPr", name))
}

// headingLevel is zero for a paragraph that is not styled as a heading.
func (s styles) headingLevel(p *element) int {
	const bodyText = 9
	if number, ok := strings.CutPrefix(s.name(p.value("pPr", "pStyle")), "heading"); ok {
		if level, err := strconv.Atoi(number); err == nil && level > 0 {
			return min(level, bodyText)
		}
	}
	if level, err := strconv.Atoi(s.ofParagraph(p, "outlineLvl").value()); err == nil && level >= 0 && level < bodyText {
		return level + 1
	}
	return 0
}

const listLevels = 9

// list is one of Word's automatic numberings, whose numbers are not in the text.
type list struct {
	isNumbered    [listLevels]bool
	start, passed [listLevels]int
}

func listsIn(part *element) map[string]*list {
	kinds := map[string]list{}
	for _, abstract := range part.all("abstractNum") {
		var kind list
		for _, level := range abstract.all("lvl") {
			depth := levelOf(level.attribute("ilvl"))
			kind.isNumbered[depth] = level.value("numFmt") == "decimal"
			kind.start[depth], _ = strconv.Atoi(cmp.Or(level.value("start"), "1"))
		}
		kinds[abstract.attribute("abstractNumId")] = kind
	}
	lists := map[string]*list{}
	for _, num := range part.all("num") {
		l := kinds[num.value("abstractNumId")]
		for _, override := range num.all("lvlOverride") {
			if start, err := strconv.Atoi(override.value("startOverride")); err == nil {
				l.start[levelOf(override.attribute("ilvl"))] = start
			}
		}
		lists[num.attribute("numId")] = &l
	}
	return lists
}

func levelOf(written string) int {
	level, _ := strconv.Atoi(written)
	return min(max(level, 0), listLevels-1)
}

// next gives the label of the next item at a level.
func (l *list) next(level int) string {
	clear(l.passed[level+1:])
	if l.passed[level]++; !l.isNumbered[level] {
		return "•"
	}
	return strconv.Itoa(l.start[level]+l.passed[level]-1) + "."
}
