package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"stemma/cmd/internal/terminal"
)

// table lines up columns for a terminal. Its last column may be of any length.
type table struct{ *tabwriter.Writer }

func newTable(to io.Writer) table { return table{tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)} }

func (t table) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = terminal.Printable(cell)
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
}

// field is a row that is left out when it has no value.
func (t table) field(name, value string) {
	if value != "" {
		t.row(name, value)
	}
}

func printJSON[T any](to io.Writer, value T) error {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
