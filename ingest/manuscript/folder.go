package manuscript

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stemma/segment/project"
)

var (
	paperExtensions = []string{".pdf", ".html", ".htm", ".xml", ".nxml", ".docx", ".md", ".qmd", ".txt", ".zip"}
	// apparatus matches the folders and notes that come with a project, by their paths within it.
	apparatus = regexp.MustCompile(`(?i)(?:^|/)(?:(?:fig(?:ure)?s?|images?|imgs?|plots?|graphics|pics?|logos?)/|(?:\d*readme|licen[cs]e|manifest)[^/]*$)|-eps-converted-to\.pdf$|\.run\.xml$`)
	namedFile = regexp.MustCompile(`\\(?:include|input|lstinput|verbatiminput)\w*\*?\s*(?:\[[^\]]*\])?\s*\{([^}]+)\}`)
)

// PartsAmong finds, among a folder's files, those that only serve a LaTeX document beside or above them: its chapters,
// bibliography, styles, figures and compiled PDF. The documents themselves, and papers that merely lie there, are no parts.
func PartsAmong(paths []string) map[string]bool {
	documents, folders, named := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		if !project.IsTeX(path) {
			continue
		}
		source := readSource(path)
		if project.IsDocument(source) {
			documents[path], folders[filepath.Dir(path)], named[stem(path)] = true, true, true
		}
		for _, match := range namedFile.FindAllStringSubmatch(source, -1) {
			named[stem(match[1])], named[filepath.Base(match[1])] = true, true
		}
	}
	parts := map[string]bool{}
	for _, path := range paths {
		if within, ok := pathInProject(path, folders); ok && !documents[path] {
			isPaper := slices.Contains(paperExtensions, strings.ToLower(filepath.Ext(path)))
			parts[path] = !isPaper || named[stem(path)] || apparatus.MatchString(within)
		}
	}
	return parts
}

// readSource gives nothing for a file that cannot be read, which whoever adds it then reports.
func readSource(path string) string {
	files, err := project.New(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return ""
	}
	source, _ := files.ReadText(files.Main)
	return source
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func pathInProject(path string, folders map[string]bool) (within string, ok bool) {
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		if folders[folder] {
			within, err := filepath.Rel(folder, path)
			return filepath.ToSlash(within), err == nil
		}
		if folder == filepath.Dir(folder) {
			return "", false
		}
	}
}
