package scale

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"stemma/cmd/measure/library"
	"stemma/graph"
)

// behindAPDF adds usual papers alone, and then for as long as a PDF of 1,000 pages is under way.
func (s *site) behindAPDF(ctx context.Context) error {
	next := 0
	addOne := func(took *times) error {
		page := s.pages(next, next+1, library.Usual)
		next++
		return took.take(func() error { return s.add(ctx, page) })
	}
	var alone, behind, whole times
	for range 2 * rounds {
		if err := addOne(&alone); err != nil {
			return err
		}
	}
	file := longPDF(&shapeWriter{bench: s.bench}, 1000)
	pdf, err := s.api.AddFile(ctx, "long.pdf", "", bytes.NewReader(file))
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() {
		ended <- whole.take(func() (err error) {
			for err == nil && pdf.State == graph.SubmissionPending {
				pdf, err = s.api.Await(ctx, pdf.ID, 2)
			}
			return err
		})
	}()
	for done := false; !done; {
		if err := addOne(&behind); err != nil {
			return err
		}
		// The pause leaves the PDF most of the machine.
		select {
		case err = <-ended:
			done = true
		case <-time.After(5 * alone.median()):
		}
	}
	if err != nil {
		return err
	} else if pdf.State != graph.SubmissionDone {
		return fmt.Errorf("the PDF was not added: %s", pdf.Problem)
	}
	s.printf("  a paper takes %s alone, and %s just after a PDF of 1,000 pages: %.1f times\n", ms(alone.median()), ms(behind[0]), ratio(behind[0], alone.median()))
	s.printf("  of the %d that were added in the PDF's %s, the median took %.1f times, and the slowest %.1f\n",
		len(behind), ms(whole[0]), ratio(behind.median(), alone.median()), ratio(slices.Max(behind), alone.median()))
	return nil
}

// longPDF has eight paragraphs of five lines on each page.
func longPDF(w *shapeWriter, pages int) []byte {
	const firstPage = 4
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", pages, repeat(pages, func(i int) string { return fmt.Sprintf("%d 0 R ", firstPage+2*i) })),
		"<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>",
	}
	for i := range pages {
		drawn := "BT /F 10 Tf 12 TL 72 740 Td " + repeat(8, func(int) string {
			return "(The " + repeat(4, func(int) string { return w.words(10) + ") Tj T* (" }) + w.words(4) + ".) Tj T* T* "
		}) + "ET"
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", firstPage+2*i+1),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(drawn), drawn))
	}
	file, table := []byte("%PDF-1.4\n"), fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, len(file))
}

// peakMemory adds one page of 13 MB with a command of its own, once as prose and once as formulas.
func (b *bench) peakMemory(ctx context.Context) error {
	const size = 13_000_000
	w := &shapeWriter{bench: b}
	formula := `<math class="ltx_Math" alttext="x_{1}+y" display="inline"><semantics><mrow><msub><mi>x</mi><mn>1</mn></msub><mo>+</mo><mi>y</mi></mrow>` +
		`<annotation encoding="application/x-tex">x_{1}+y</annotation></semantics></math>`
	dense := func(int) string {
		return paragraph(repeat(10, func(int) string { return "The " + w.words(4) + " " + formula + ". " }))
	}
	for _, page := range []struct {
		what string
		data []byte
	}{
		{"prose", b.library.Page(0, library.Size{Passages: 26_000, References: 500})},
		{"formulas", w.page(repeat(size/len(dense(0)), dense), "")[0]},
	} {
		resident, err := b.residentToAdd(ctx, page.data)
		if err != nil {
			return err
		}
		b.printf("adding %.1f MB of %s holds %d MB at most\n", float64(len(page.data))/1e6, page.what, resident)
	}
	return nil
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// residentToAdd gives the most memory, in MB, that `stemma add` holds. It needs Linux.
func (b *bench) residentToAdd(ctx context.Context, page []byte) (mb int, err error) {
	s, err := b.install(ctx, "embedded")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, s.remove()) }()
	s.env = slices.DeleteFunc(s.env, func(setting string) bool {
		return strings.HasPrefix(setting, "GOGC=") || strings.HasPrefix(setting, "GOMEMLIMIT=")
	})
	path := filepath.Join(b.scratch, "large.html")
	if err := os.WriteFile(path, page, 0o600); err != nil {
		return 0, err
	}
	process, err := s.start(ctx, "add", path)
	if err != nil {
		return 0, err
	}
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.PID())) // it goes with the process
		found := highWater.FindSubmatch(status)
		if found == nil {
			break
		}
		kb, _ := strconv.Atoi(string(found[1])) // the pattern allows only digits
		mb = kb >> 10
		time.Sleep(20 * time.Millisecond)
	}
	if err = process.Wait(); err == nil && mb == 0 {
		err = errors.New("this system does not tell a process's memory in /proc")
	}
	return mb, err
}

// shapes measures papers that have ten times as much of one thing.
func (b *bench) shapes(ctx context.Context) error { return b.onEachStore(ctx, (*site).tenfold) }

// lanes measures papers that are added behind a long one.
func (b *bench) lanes(ctx context.Context) error { return b.onEachStore(ctx, (*site).behindAPDF) }

func (b *bench) onEachStore(ctx context.Context, measure func(*site, context.Context) error) error {
	for _, stores := range b.storesToIngestOn() {
		b.printf("%s:\n", stores)
		if err := b.withSite(ctx, stores, func(s *site) error { return measure(s, ctx) }); err != nil {
			return err
		}
	}
	return nil
}
