package glyph

import (
	"math"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// isClippedAway reports whether a character's text lies outside the area that is painted.
// A figure that was cropped from a page of another PDF brings all that page's text with it, unseen.
func (p *pageReader) isClippedAway(index int) bool {
	const mostPaths = 4
	object, err := p.engine.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: p.text, Index: index})
	if err != nil {
		return false
	}
	clip, err := p.engine.FPDFPageObj_GetClipPath(&requests.FPDFPageObj_GetClipPath{PageObject: object.TextObject})
	if err != nil {
		return false
	}
	paths, err := p.engine.FPDFClipPath_CountPaths(&requests.FPDFClipPath_CountPaths{ClipPath: clip.ClipPath})
	if err != nil || paths.Count < 1 {
		return false
	}
	text, err := p.engine.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.TextObject})
	if err != nil {
		return false
	}
	for path := range min(paths.Count, mostPaths) {
		if area, ok := p.boundsOf(clip.ClipPath, path); ok && (text.Right < area.Left || text.Left > area.Right || text.Top < area.Bottom || text.Bottom > area.Top) {
			return true
		}
	}
	return false
}

// boundsOf gives the box around a path that is simple enough to be a crop.
func (p *pageReader) boundsOf(clip references.FPDF_CLIPPATH, path int) (area structs.FPDF_FS_RECTF, ok bool) {
	const mostCorners = 6
	corners, err := p.engine.FPDFClipPath_CountPathSegments(&requests.FPDFClipPath_CountPathSegments{ClipPath: clip, PathIndex: path})
	if err != nil || corners.Count < 1 || corners.Count > mostCorners {
		return area, false
	}
	area = structs.FPDF_FS_RECTF{Left: math.MaxFloat32, Bottom: math.MaxFloat32, Right: -math.MaxFloat32, Top: -math.MaxFloat32}
	for index := range corners.Count {
		corner, err := p.engine.FPDFClipPath_GetPathSegment(&requests.FPDFClipPath_GetPathSegment{ClipPath: clip, PathIndex: path, SegmentIndex: index})
		if err != nil {
			return area, false
		}
		at, err := p.engine.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: corner.PathSegment})
		if err != nil {
			return area, false
		}
		area = structs.FPDF_FS_RECTF{Left: min(area.Left, at.X), Bottom: min(area.Bottom, at.Y), Right: max(area.Right, at.X), Top: max(area.Top, at.Y)}
	}
	return area, true
}
