package jats_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stemma/segment"
	"stemma/segment/format/jats"
)

func FuzzDivide(f *testing.F) {
	source := sample(f)
	f.Add(source)
	// Small seeds let a change reach the text, where most changes to a whole file only break its XML.
	for line := range strings.Lines(source) {
		f.Add(article(line, line, line))
	}
	f.Fuzz(func(t *testing.T, source string) {
		jats.Recognises([]byte(source))
		checkValidOrRefused(t, source)
	})
}

func checkValidOrRefused(t *testing.T, source string) {
	t.Helper()
	text, err := jats.Divide(t.Context(), []byte(source), "https://example.org/")
	if err == nil {
		err = text.Validate()
	}
	if err != nil && !segment.Refused(err) {
		t.Fatalf("%v in %s", err, source)
	}
}

// FuzzElements reads each byte as a step in building well-formed XML, and so tries elements in places where they do not belong.
func FuzzElements(f *testing.F) {
	tags := strings.Split(`p,sec,title,label,list,list-item,def-list,def-item,term,def,fig id="f",fig-group,caption,graphic,table-wrap,`+
		`table-wrap-foot,table,tgroup,thead,tr,td,entry,fn id="n",fn-group,xref rid="n",xref rid="f",xref rid="r",ref id="r",ref-list,`+
		`mixed-citation,element-citation,citation-alternatives,name,surname,etal,disp-formula,inline-formula,alternatives,math,tex-math,mi,`+
		`mfenced,mover,mmultiscripts,sup,bold,break,preformat,code,statement,boxed-text,disp-quote,ext-link,app,ack,abstract,title-group,`+
		`article-title,subtitle,kwd-group,kwd,floats-group,article`, ",")
	words := []string{"Tea", " ", "1–2", "(", ")", "–", "\u0301", "\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		seed := make([]byte, 60)
		for i := range seed {
			seed[i] = byte(random.IntN(256))
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, steps []byte) {
		var out strings.Builder
		var open []string
		for _, step := range steps {
			switch choice := int(step) % 128; {
			case choice < len(tags):
				name, _, _ := strings.Cut(tags[choice], " ")
				open = append(open, name)
				out.WriteString("<" + tags[choice] + ">")
			case choice < len(tags)+3*len(words):
				out.WriteString(words[choice%len(words)])
			case len(open) > 0:
				out.WriteString("</" + open[len(open)-1] + ">")
				open = open[:len(open)-1]
			}
		}
		for _, name := range slices.Backward(open) {
			out.WriteString("</" + name + ">")
		}
		checkValidOrRefused(t, article(out.String(), out.String(), ""))
		checkValidOrRefused(t, article("", out.String(), ""))
	})
}
