package exchange_test

import (
	"strings"
	"testing"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings/instances"
	"stemma/web/exchange"
)

func TestAnnotationsKeepARulingThatOutlivedItsReadings(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		shade := d.Quoting(d.Paper, "shade increases").ID
		reading := d.Read(d.Bo, shade, graph.Supports)
		d.Settle(d.Made(d.Dispute(d.Ada, reading, "overstates")), d.Ada, d.Bo, d.Cy, "overstates", "overstates")
		d.OK(d.Withdraw(d.Bo, reading))

		var file strings.Builder
		d.OK(exchange.Origin("https://stemma.example").Annotations(&file, "/", []instances.Instance{d.Instance(shade)}))
		expect.Contains(t, file.String(), "overstates its evidence (by a ruling)")
		expect.Equal(t, "the verdicts", strings.Count(file.String(), "verdict:"), 1)
		expect.Contains(t, file.String(), "verdict:overstates")
	})
}
