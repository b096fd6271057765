package reflist

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment/tex"
)

var (
	texToken    = regexp.MustCompile("\\$[^$]+\\$|\\\\[A-Za-z]+\\s*|\\\\.|---?|``|''|[{}~]|[^\\\\$`'{}~-]+|(?s:.)")
	texLigature = map[string]string{"{": "", "}": "", "~": " ", "--": "–", "---": "—", "``": "“", "''": "”", `\\`: " ", `\,`: " ", `\-`: "", `\/`: ""}
)

// fromTeX gives the text that TeX would print. Maths stays TeX, as does a command that it does not know.
func fromTeX(source string) string {
	var out strings.Builder
	accent := ""
	for source != "" {
		token := texToken.FindString(source)
		source = source[len(token):]
		text := printed(token, strings.HasPrefix(source, "{"))
		first, size := utf8.DecodeRuneInString(text)
		switch {
		case token[0] == '\\' && unicode.Is(unicode.Mn, first):
			accent, source = text, strings.TrimLeft(source, " ")
		case accent != "" && token == "}": // \~{} prints the accent alone
			out.WriteString(map[string]string{"\u0303": "~", "\u0302": "^"}[accent])
			accent = ""
		case accent != "" && text != "":
			out.WriteString(strings.Replace(text[:size], "ı", "i", 1) + accent + text[size:])
			accent = ""
		default:
			out.WriteString(text)
		}
	}
	return strings.TrimSpace(out.String())
}

func printed(token string, hasArgument bool) string {
	if text, ok := texLigature[token]; ok {
		return text
	}
	name, isCommand := strings.CutPrefix(token, `\`)
	text, known := tex.Letter(strings.TrimSpace(name))
	switch {
	case !isCommand || name == "":
		return token
	case known:
		return text
	case !unicode.IsLetter(rune(name[0])):
		return name
	case hasArgument: // \emph and its like
		return ""
	default:
		return token
	}
}

var verbatimMarkup = strings.NewReplacer(
	`\url`, "", `\doi`, "doi:", `\textunderscore `, "_", `\textunderscore`, "_", `\textasciitilde`, "~", `\textless`, "<", `\textgreater`, ">",
	`\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", `\~`, "~", "{", "", "}", "",
)

// verbatim reads a link or an id, in which a tilde or two hyphens are just that.
func verbatim(source string) string { return verbatimMarkup.Replace(source) }
