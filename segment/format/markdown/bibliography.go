package markdown

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"stemma/segment"
	"stemma/segment/csl"
	"stemma/segment/reflist"
)

// settings are what front matter or _quarto.yml says of the bibliography.
type settings struct {
	Bibliography yaml.Node  `yaml:"bibliography"`
	References   []csl.Item `yaml:"references"`
}

// bibliography finds works by key, in BibTeX and CSL.
type bibliography struct {
	bibtex reflist.Bibliography
	items  map[string]segment.Reference
	// named says that the manuscript names or holds a bibliography, and found that it does or one lies beside it.
	named, found bool
}

func (b *bibliography) find(key string) (segment.Reference, bool) {
	if work, ok := b.items[key]; ok {
		return work, true
	}
	return b.bibtex.Find(key)
}

func (b *bibliography) addItems(file string, items []csl.Item) {
	for _, item := range items {
		if _, twice := b.items[string(item.ID)]; !twice {
			work := item.Reference()
			work.File, work.Text = file, cmp.Or(work.Text, segment.Clean(work.Key))
			b.items[work.Key] = work
		}
	}
}

// resolve gives each citation its works. The body, in which they have their offsets, starts at bodyStart.
func (m *manuscript) resolve(citations []*citation, bodyStart int) error {
	if len(citations) == 0 {
		return nil
	}
	b, err := m.readBibliography(m.source[:bodyStart])
	if err != nil {
		return err
	}
	// Where nothing else shows that the document cites by key, "@name" is somebody's handle.
	byKey := b.named || slices.ContainsFunc(citations, func(c *citation) bool {
		_, known := b.find(c.cites[0].key)
		return known || !c.inText
	})
	if !byKey {
		return nil
	}
	if !b.found {
		m.warn("The text cites by key, but names no bibliography, and no single .bib file lies beside it. Name one in the front matter, as in “bibliography: refs.bib”, and give the folder or a zip of it.")
	}
	numbers := map[string]int{}
	for _, c := range citations {
		line := m.lines[sort.SearchInts(m.starts, bodyStart+c.offset+1)-1]
		for i := range c.cites {
			cited := &c.cites[i]
			work, known := b.find(cited.key)
			if !known {
				work = segment.Reference{Key: cited.key, Text: segment.Clean(cited.key), File: line.File, Line: line.Number, NoEntry: true}
			}
			if numbers[work.Key] == 0 {
				m.works = append(m.works, work)
				numbers[work.Key] = len(m.works)
				if file, at, problem := b.bibtex.Damage(cited.key); !known && problem != "" {
					m.warn("The entry for the key “%s”, on line %d of %s, cannot be read: %s.", cited.key, at, file, problem)
				} else if !known {
					m.warn("The key “%s”, cited on %s, has no entry in the bibliography.", cited.key, place(line))
				}
			}
			cited.number, cited.work = numbers[work.Key], work
		}
	}
	return nil
}

// readBibliography looks in the front matter, then in Quarto's project file, and then for the only .bib beside the manuscript.
func (m *manuscript) readBibliography(front []byte) (*bibliography, error) {
	b := &bibliography{items: map[string]segment.Reference{}}
	if supplied := m.files.SuppliedBib(); supplied != "" {
		b.named = true
		return b, m.addFile(b, ".", supplied)
	}
	folder := path.Dir(m.files.Main)
	if match := frontMatter.FindSubmatch(front); match != nil {
		if err := m.applySettings(b, m.files.Main, match[1]); err != nil {
			return nil, err
		}
	}
	for dir := folder; ; dir = path.Dir(dir) {
		name, content, err := m.read(dir, "_quarto.yml")
		if err == nil {
			err = m.applySettings(b, name, []byte(content))
		}
		if segment.Refused(err) {
			return nil, err
		} else if err == nil || dir == path.Dir(dir) {
			break
		}
	}
	if beside := m.files.Beside(".bib"); !b.found && len(beside) == 1 {
		return b, m.addFile(b, folder, path.Base(beside[0]))
	}
	return b, nil
}

func (m *manuscript) applySettings(b *bibliography, file string, written []byte) error {
	var said settings
	var odd *yaml.TypeError
	if err := yaml.Unmarshal(written, &said); err != nil && !errors.As(err, &odd) {
		m.warn("The settings in %s are not valid YAML, so a bibliography that they name was not read.", cmp.Or(file, "the front matter"))
	}
	b.addItems(file, said.References)
	names := values(&said.Bibliography)
	if len(names)+len(said.References) > 0 {
		b.named, b.found = true, true
	}
	for _, name := range names {
		if err := m.addFile(b, path.Dir(file), name); err != nil {
			return err
		}
	}
	return nil
}

// addFile warns of a file that is missing or damaged, and fails only at a limit.
func (m *manuscript) addFile(b *bibliography, folder, written string) error {
	b.found = true
	name, content, err := m.read(folder, written)
	if segment.Refused(err) {
		return err
	} else if err != nil {
		m.warn("The bibliography “%s” %v. Put it in the manuscript's folder, and give that folder or a zip of it.", written, err)
		return nil
	}
	var said settings
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		err = json.Unmarshal([]byte(content), &said.References)
	case ".yaml", ".yml":
		if err = yaml.Unmarshal([]byte(content), &said); err != nil {
			err = yaml.Unmarshal([]byte(content), &said.References)
		}
	case ".bib", ".bibtex", ".biblatex":
		b.bibtex.Add(name, content)
	default:
		err = errors.New("it is not BibTeX, CSL-JSON or CSL-YAML")
	}
	if err != nil {
		m.warn("The bibliography “%s” could not be read in full: %s.", written, segment.Shorten(segment.Clean(err.Error()), 120))
	}
	b.addItems(name, said.References)
	return nil
}
