package latexml

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

var (
	// savedFolder matches the folder in which a browser saves a page's images, in its commoner languages.
	savedFolder = regexp.MustCompile(`^(?:\./[^/]+|[^/]+(?:_files|-Dateien|_fichiers|_archivos|_arquivos|_bestanden|\.files))/[^/]+$`)
	// convertedImage matches the names that LaTeXML gives to images that it makes, which lie beside the page.
	convertedImage = regexp.MustCompile(`^x\d+\.png$`)
)

func (r *reader) image(n *html.Node) {
	alt := segment.Clean(dom.Attribute(n, "alt"))
	if alt == "Refer to caption" || alt == "[Uncaptioned image]" {
		alt = ""
	}
	address := r.imageAddress(strings.TrimSpace(cmp.Or(dom.Attribute(n, "src"), dom.Attribute(n, "data"))))
	if hasClass(n, "ltx_missing_image") {
		address = ""
		r.faults.missingImages++
	}
	r.Out.Insert(segment.Span{Kind: segment.SpanImage, Target: address, Alt: alt})
}

// imageAddress makes src absolute, or blank where that cannot be done.
func (r *reader) imageAddress(src string) string {
	if segment.IsImageAddress(src) {
		return src
	}
	if r.base == nil || src == "" {
		return ""
	}
	if savedFolder.MatchString(src) {
		// The browser kept the file's name but not its folder, which only LaTeXML's own names make up for.
		if src = path.Base(src); !convertedImage.MatchString(src) {
			r.faults.savedImages++
			return ""
		}
		if strings.Contains(r.base.Host, "ar5iv") {
			src = "assets/" + src
		}
	}
	// Newer pages have no base element, and start each address with the page's own name.
	if folder, rest, ok := strings.Cut(src, "/"); ok && strings.HasSuffix(r.base.Path, "/"+folder+"/") {
		src = rest
	}
	reference, err := url.Parse(src)
	if err != nil {
		reference = &url.URL{Path: src}
	}
	if address := r.base.ResolveReference(reference).String(); segment.IsWebAddress(address) {
		return address
	}
	return ""
}
