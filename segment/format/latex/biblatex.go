package latex

import (
	"regexp"
	"strings"

	"stemma/segment/reflist"
)

var (
	biblatexEntry = regexp.MustCompile(`(?s)\\entry\{([^{}]+)\}(.*?)\\endentry`)
	// Each pattern ends at the brace that opens a value.
	biblatexField = regexp.MustCompile(`\\field\{(\w+)\}\{|\\list\{(\w+)\}\{\d+\}\{|\\name\{(\w+)\}\{\d+\}\{[^{}]*\}\{`)
	namePart      = regexp.MustCompile(`\b(family|given|prefix|suffix)=\{`)
	verbatimField = regexp.MustCompile(`(?s)\\verb\{(\w+)\}(.*?)\\endverb`)
	biblatexMarks = strings.NewReplacer(
		`\bibnamedelima`, " ", `\bibnamedelimb`, " ", `\bibnamedelimi`, " ", `\bibinitperiod`, ".", `\bibrangedash `, "--", `\bibrangedash`, "--", "%\n", "",
	)
)

// readBiblatex reads the .bbl that Biber writes, which holds fields and no printed entries.
func readBiblatex(file, text string, into *entries) {
	line, counted := 1, 0
	for _, at := range biblatexEntry.FindAllStringSubmatchIndex(text, MaxReferences+1) {
		line, counted = line+strings.Count(text[counted:at[0]], "\n"), at[0]
		into.add(text[at[2]:at[3]], file, line, reflist.ReferenceOf(biblatexFields(text[at[4]:at[5]])))
	}
}

func biblatexFields(entry string) map[string]string {
	fields := map[string]string{}
	for _, match := range verbatimField.FindAllStringSubmatch(entry, -1) {
		fields[match[1]] = strings.Join(strings.Fields(strings.ReplaceAll(match[2], `\verb`, "")), "")
	}
	eachValue(biblatexField, biblatexMarks.Replace(entry), func(name, value string) {
		if name == "author" || name == "editor" {
			value = biblatexNames(value)
		}
		fields[name] = value
	})
	if strings.Contains(entry, `\true{moreauthor}`) {
		fields["author"] += " and others"
	}
	return fields
}

// biblatexNames writes a list of names as BibTeX has it. A name's parts start with its family name.
func biblatexNames(list string) string {
	var people []map[string]string
	eachValue(namePart, list, func(part, value string) {
		if part == "family" || people == nil {
			people = append(people, map[string]string{})
		}
		people[len(people)-1][part] = value
	})
	written := make([]string, len(people))
	for i, p := range people {
		written[i] = "{" + strings.Join([]string{p["given"], p["prefix"], p["family"], p["suffix"]}, " ") + "}"
	}
	return strings.Join(written, " and ")
}

// eachValue gives the name that a pattern captures, and what the braces that it opens hold.
func eachValue(pattern *regexp.Regexp, text string, take func(name, value string)) {
	for at := pattern.FindStringIndex(text); at != nil; at = pattern.FindStringIndex(text) {
		name := strings.Join(pattern.FindStringSubmatch(text[at[0]:at[1]])[1:], "")
		end := at[1]
		for depth := 1; end < len(text); end++ {
			if text[end] == '{' {
				depth++
			} else if text[end] == '}' {
				if depth--; depth == 0 {
					break
				}
			}
		}
		take(name, text[at[1]:end])
		text = text[end:]
	}
}
