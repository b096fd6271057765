package project

import "io/fs"

// SuppliedFolder holds a .bib that was given with the manuscript, and that stands for any bibliography which it names.
const SuppliedFolder = "supplied-bibliography"

// SuppliedBib names that .bib, or is empty.
func (p *Project) SuppliedBib() string {
	if p.files == nil {
		return ""
	}
	if names, _ := fs.Glob(p.files, SuppliedFolder+"/*.bib"); len(names) > 0 { // the pattern is sound
		return names[0]
	}
	return ""
}
