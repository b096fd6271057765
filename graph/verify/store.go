package verify

// DamagedStore reports a database whose own file is damaged, so that its records were not checked.
func DamagedStore(problems ...string) *Report {
	report := &Report{Faults: []Fault{}}
	for _, problem := range problems {
		report.Add(Fault{Part: PartGraph, Problem: "the database's file is damaged: " + problem})
	}
	return report
}
