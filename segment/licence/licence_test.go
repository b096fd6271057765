package licence_test

import (
	"testing"

	"stemma/segment/licence"
)

func TestOpenLicencesAreNamedInOneWay(t *testing.T) {
	for stated, want := range map[string]string{
		"CC BY 4.0": "CC BY 4.0", " cc-by-nc-sa-4.0 ": "CC BY-NC-SA 4.0", "CC\u00a0BY\u2011SA": "CC BY-SA", "CC_BY": "CC BY",
		"CC0": "CC0", "CC Zero": "CC0", "CC0-1.0": "CC0 1.0", "CC0 1.0 Universal": "CC0 1.0", "Public Domain.": "Public domain",
		"Creative Commons Attribution License":                                      "CC BY",
		"Creative Commons Attribution 4.0 International (CC BY 4.0)":                "CC BY 4.0",
		"Creative Commons Attribution-NonCommercial-NoDerivs 3.0 Unported Licence":  "CC BY-NC-ND 3.0",
		"CC BY (https://creativecommons.org/licenses/by/4.0/)":                      "CC BY 4.0",
		"http://creativecommons.org/publicdomain/zero/1.0/":                         "CC0 1.0",
		"https://creativecommons.org/publicdomain/mark/1.0/":                        "Public domain",
		"https://creativecommons.org/licenses/by-sa/3.0/us/legalcode":               "CC BY-SA 3.0",
		"https://www.creativecommons.org/licenses/by-nc/4.0/deed.en?ref=chooser-v1": "CC BY-NC 4.0",
	} {
		if got := licence.Name(stated); got != want || !licence.IsOpen(stated) || !licence.IsOpen(got) {
			t.Errorf("%q is named %q, and open is %v; want %q", stated, got, licence.IsOpen(stated), want)
		}
	}
}

func TestOtherTermsAreClosed(t *testing.T) {
	for _, stated := range []string{
		"", "All rights reserved. Not licensed under Creative Commons.", "Not CC BY", "not in the public domain", "Creative Commons",
		"CC BY 4.0 (figures only)", "CC BY 4.0 for the data; the text is ours", "CC BY from 2031", "CC BY-XX 4.0", "Public domain in Canada",
		"arXiv.org perpetual non-exclusive license", "http://arxiv.org/licenses/nonexclusive-distrib/1.0/", "Licensed to the ACC by the authors",
		"https://example.org/why-not-creative-commons", "https://example.org/?not=creativecommons.org/licenses/by/4.0/",
		"https://creativecommons.org.example.org/licenses/by/4.0/", "https://creativecommons.org/about/", "https://creativecommons.org/licenses/bypass/4.0/",
	} {
		if licence.IsOpen(stated) || licence.Name(stated) != stated || licence.Granted(stated) != "" {
			t.Errorf("%q is taken for an open licence", stated)
		}
	}
}

func TestANoticeGrantsOnlyWhatItSaysOfTheWork(t *testing.T) {
	for notice, want := range map[string]string{
		"This work is licensed under a Creative Commons Attribution 4.0 International License.":                                      "CC BY 4.0",
		"© 2024 Ann Lee. Except where otherwise noted, content on this site is licensed under CC BY-SA 4.0. Icons by Bo.":            "CC BY-SA 4.0",
		"This is an open-access article distributed under the terms of the Creative Commons Attribution License, which permits use":  "CC BY",
		"This article is available under a Creative Commons License, as described at https://creativecommons.org/licenses/by/4.0/":   "CC BY 4.0",
		"Code samples are under our own terms. Other content on this page is licensed under CC BY 3.0.":                              "CC BY 3.0",
		"This article may be freely reproduced. The work is made available under the Creative Commons CC0 public domain dedication.": "CC0",

		"Header photo by Bo Marsh, CC BY 2.0":                              "",
		"“Sunset” by Bo Marsh is licensed under CC BY 2.0.":                "",
		"Photo: Bo Marsh. This work is licensed under CC BY 2.0.":          "",
		"The data in this article are available under CC0.":                "",
		"This article is not licensed under CC BY 4.0.":                    "",
		"No part of this article is licensed under CC BY 4.0.":             "",
		"This article is available under CC BY 4.0 after an embargo.":      "",
		"This article is licensed under CC BY 4.0. All rights reserved.":   "",
		"This article is published under our terms, unlike CC BY 4.0 work": "",
	} {
		if got := licence.Granted(notice); got != want {
			t.Errorf("%q grants %q, want %q", notice, got, want)
		}
	}
}
