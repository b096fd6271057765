"""Prints the seconds that trafilatura and docling take over some pages, once they are loaded and warm."""

import sys
import time
from importlib.metadata import version
from pathlib import Path
from typing import Callable

import trafilatura
from docling.datamodel.base_models import InputFormat
from docling.document_converter import DocumentConverter

pages = [Path(name) for name in sys.argv[1:]]
converter = DocumentConverter(allowed_formats=[InputFormat.HTML])
peers: dict[str, Callable[[Path], object]] = {
    "trafilatura": lambda page: trafilatura.extract(page.read_bytes()),
    "docling": lambda page: converter.convert(page),
}
for name, parse in peers.items():
    parse(pages[0])
    start = time.perf_counter()
    for page in pages:
        parse(page)
    print(name, version(name.replace("docling", "docling-slim")), time.perf_counter() - start)
