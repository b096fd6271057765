package segment

import "strings"

// Name tells a reader which passage is meant: "Table 2", or its section and first words.
func (t *Text) Name(passage Passage) string {
	switch {
	case passage.Kind == KindEquation && passage.Label != "":
		return "Equation " + passage.Label
	case passage.Label != "" && passage.Kind != KindListItem && passage.Kind != KindNote:
		return Shorten(passage.Label, nameLength)
	}
	start := "“" + Shorten(passage.Text, nameLength) + "”"
	for _, section := range t.Sections {
		if section.ID == passage.Section && section.Number != "" {
			return "§" + section.Number + " " + start
		}
	}
	return start
}

const nameLength = 36

// Shorten cuts text to about so many characters, at a space if one is near, and marks the cut.
func Shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	cut := string(runes[:most])
	if space := strings.LastIndex(cut, " "); space > len(cut)/2 {
		cut = cut[:space]
	}
	return cut + "…"
}
