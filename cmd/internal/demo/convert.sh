#!/bin/sh
# Converts the sample papers with LaTeXML, and gives each the licence and watermark that arXiv's pages carry.
set -eu
cd "$(dirname "$0")/papers"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for tex in [0-9]*.tex; do
	page=${tex%.tex}.html
	latexmlc --quiet --format=html5 --nodefaultresources --nocomments --timestamp=0 \
		--log="$work/log" --dest="$work/$page" "$tex"
	watermark=$(sed -n 's/^% watermark: //p' "$tex")
	infobox="<div id=\"infobox\" class=\"infobox\"><a id=\"license-tr\" href=\"https://creativecommons.org/licenses/by/4.0/\">License: CC BY 4.0</a><div id=\"watermark-tr\">$watermark</div></div>"
	sed -e '/<footer/,/<\/footer>/d' -e "s|<div class=\"ltx_page_content\">|$infobox&|" "$work/$page" >"$page"
done
