package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"stemma/cmd/internal/terminal"
	"stemma/ingest/audit"
	"stemma/segment"
)

// longestEntry is how much of a reference is printed, in characters.
const longestEntry = 160

// printAudit lists the gravest first, each under a line that editors can follow, and ends with the sums.
func printAudit(to io.Writer, report audit.Report, folder string, all bool) error {
	out := bufio.NewWriter(to)
	line := func(format string, values ...any) {
		fmt.Fprintln(out, terminal.Printable(fmt.Sprintf(format, values...)))
	}
	left := 0
	for _, entry := range report.Entries() {
		if !all && (entry.Ticked || !callsForLook(entry)) {
			left++
			continue
		}
		printEntry(line, entry, placeOf(entry.Item, folder, report.Name))
		line("")
	}
	refs, cites := report.Counts.References, report.Counts.Citations
	line("References: %d. Found %d, mismatch %d, retracted %d, not found %d, unchecked %d.", refs.Total, refs.Found, refs.Mismatch, refs.Retracted, refs.NotFound, refs.Unchecked)
	line("Citations: %d. Backed %d, differs %d, not found %d, unsure %d, unchecked %d.", cites.Total, cites.Backed, cites.Differs, cites.NotFound, cites.Unsure, cites.Unchecked)
	line("Flagged: %d. Ticked off: %d. Each verdict is a program's suggestion, so read the passages.", report.Counts.Flagged, report.Counts.Flagged-report.Counts.Open)
	for _, caveat := range report.Caveats {
		line("%s", caveat)
	}
	if left > 0 {
		line("--all lists the other %d too.", left)
	}
	return out.Flush()
}

// callsForLook leaves out a sentence that had no text to go by, since its reference says why, and one that is merely unsure.
func callsForLook(entry audit.Entry) bool {
	if entry.Citation == nil {
		return entry.Gravity > audit.Sound || entry.Reference.Read == audit.ReadNothing
	}
	return entry.Gravity.IsFlag() || len(entry.Citation.Notes) > 0
}

func placeOf(item audit.Item, folder, name string) string {
	if item.Line == 0 {
		return strings.TrimSuffix(name+", "+item.Place(), ", ")
	}
	item.File = filepath.Join(folder, item.File)
	return item.Place()
}

func printEntry(line func(string, ...any), entry audit.Entry, place string) {
	ref, cited, id := entry.Reference, entry.Citation, entry.Item.Item
	if entry.Ticked {
		id += ", ticked off"
	}
	name := cmp.Or(ref.Key, ref.Label, ref.Source, ref.ID)
	if cited == nil {
		line("%s: %s: reference %s (%s)", place, ref.Status, name, id)
		line("  %s", segment.Shorten(ref.Text, longestEntry))
		for _, problem := range ref.Problems {
			line("  %s", problem.Message)
		}
		if ref.Source != "" && ref.Read != "" && ref.Read != audit.ReadFullText {
			line("  %s", ref.ReadNote)
		}
		return
	}
	line("%s: %s: sentence that cites %s (%s)", place, cited.Verdict, name, id)
	line("  %s", cited.Sentence)
	line("  %s", cited.Reason)
	if cited.Read == audit.ReadSupplied {
		line("  %s", ref.ReadNote)
	}
	for _, note := range cited.Notes {
		line("  %s", note.Message)
	}
	for _, quote := range cited.Quotes {
		line("    > %s", quote.Text)
	}
}
