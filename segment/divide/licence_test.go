package divide_test

import (
	"testing"

	"stemma/segment/divide"
	"stemma/segment/licence"
)

func TestAPageIsOpenOnlyIfItSaysSoOfItsOwnText(t *testing.T) {
	const (
		by       = "https://creativecommons.org/licenses/by/4.0/"
		link     = `<a href="` + by + `">CC BY 4.0</a>`
		declared = `<a rel="license" href="` + by + `">CC BY 4.0</a>`
	)
	for name, c := range map[string]struct {
		head, article, footer string
		open                  bool
	}{
		"a link in the head":        {head: `<link rel="license" href="` + by + `">`, open: true},
		"Dublin Core":               {head: `<meta name="dc.rights" content="2024 Ann Lee"><meta name="dc.rights" content="` + by + `">`, open: true},
		"a notice in the article":   {article: `<p>This article is licensed under ` + declared + `.</p>`, footer: "All rights reserved.", open: true},
		"a notice in the footer":    {footer: `<p>Content on this site is licensed under ` + link + `.</p>`, open: true},
		"a declared link, alone":    {footer: `© 2024 Ann Lee · ` + declared, open: true},
		"a photo credit":            {footer: `Header photo by Bo Marsh, ` + link},
		"a declared photo credit":   {footer: `<p>Photo by Bo Marsh</p><p>` + declared + `</p>`},
		"a credit by title":         {footer: `“Sunset” by Bo Marsh is licensed under ` + declared},
		"a credit in the article":   {article: `<p>Image: Bo Marsh, ` + declared + `</p>`},
		"a figure's notice":         {article: `<figure><p>This work is licensed under ` + declared + `</p></figure>`},
		"an exception to the site":  {article: `<p>© Bo Marsh. All rights reserved.</p>`, footer: `Content on this site is licensed under ` + link},
		"a denial in a tag":         {head: `<meta name="dc.rights" content="Not under ` + by + `">`},
		"tags that disagree":        {head: `<meta name="dc.rights" content="All rights reserved"><link rel="license" href="` + by + `">`},
		"a denial in linked data":   {head: `<script type="application/ld+json">{"@type":"BlogPosting","license":"No Creative Commons"}</script>`},
		"a picture's linked data":   {head: `<script type="application/ld+json">{"@type":"ImageObject","license":"` + by + `"}</script>`},
		"another site's look-alike": {head: `<link rel="license" href="https://example.org/creativecommons.org/licenses/by/4.0/">`},
	} {
		page := "<html><head><title>Tea</title>" + c.head + "</head><body><article><p>" + paragraph + "</p>" + c.article + "</article><footer>" + c.footer + "</footer>"
		if got := read(t, page, divide.Origin{}).Facts.Licence; licence.IsOpen(got) != c.open {
			t.Errorf("%s: the licence is %q, want open to be %v", name, got, c.open)
		}
	}
}

func TestTheLicenceInFrontMatter(t *testing.T) {
	for stated, open := range map[string]bool{
		`CC-BY-4.0`: true, `This post is licensed under CC BY 4.0.`: true,
		`"All rights reserved. Not licensed under Creative Commons."`: false, `[CC BY 4.0, proprietary]`: false,
	} {
		if got := read(t, "---\nlicense: "+stated+"\n---\n# Tea\n\n"+paragraph, divide.Origin{Name: "tea.md"}).Facts.Licence; licence.IsOpen(got) != open {
			t.Errorf("%s: the licence is %q, want open to be %v", stated, got, open)
		}
	}
}
