package ui_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestADroppedDraftIsAuditedAndTickedOffOnAPhone(t *testing.T) {
	t.Parallel()
	l, paper, released := lab.New(t, testenv.Embedded(t)), arxivtest.Invent("2403.00001"), make(chan struct{})
	l.Arxiv.Add(paper)
	l.Arxiv.Fail("/html/"+paper.ID, arxivtest.Always, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			_, _ = w.Write(paper.Page())
		case <-r.Context().Done():
		}
	})
	s := l.Serve()
	s.Admin()
	b := s.Browser()
	b.SignIn("ada")
	b.Do("narrow", chromedp.EmulateViewport(390, 800))
	b.Open("/audits")
	lab.Evaluate[bool](b, `(dataTransfer => {
		dataTransfer.items.add(new File([%s], "ferns.md"));
		return document.querySelector(".drop span").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
	})(new DataTransfer())`, "Weekly watering reduces leaf loss by 70% compared with daily watering (arXiv:2403.00001).")
	b.Press("button", "Audit it")
	b.Sees("#audit-progress", "Checking…")
	close(released)
	b.Sees("#c1", "Seems to differ")
	b.Press("#c1 button", "Tick off")
	b.Sees("#c1", "Ticked off")
	report := lab.Evaluate[string](b, "location.pathname")
	for view, words := range map[string]string{"flagged": "by 30%", "references": "Reference found", "manuscript": "✓ Seems to differ"} {
		b.Open(report + "?view=" + view)
		b.Sees("#"+view, words)
		expect.Equal(t, "how far "+view+" overflows", lab.Evaluate[int](b, `document.documentElement.scrollWidth - document.documentElement.clientWidth`), 0)
	}
}
