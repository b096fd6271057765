// Citations measures the citation check: the sorting of citing sentences, the finding of the cited passage, and the flags.
package main

import (
	"flag"
	"log"
	"path/filepath"
)

func main() {
	shared := flag.String("shared", "../shared", "folder that holds corpus/ and labelled/")
	draw := flag.Uint64("draw", 0, "print 100 citing sentences to label, drawn with this seed, and nothing else")
	misses := flag.Bool("misses", false, "print what was got wrong, on standard error")
	flag.Parse()
	corpus, labelled := filepath.Join(*shared, "corpus"), filepath.Join(*shared, "labelled")
	marks, err := marksIn(corpus)
	if err != nil {
		log.Fatal(err)
	}
	if *draw != 0 {
		printDraw(marks, *draw)
		return
	}
	printPurposes(marks, *misses)
	if err := printRecall(filepath.Join(labelled, "cl-scisumm", "train2018.tar.gz")); err != nil {
		log.Fatal(err)
	}
	if err := printFlags(filepath.Join(labelled, "scifact")); err != nil {
		log.Fatal(err)
	}
}
