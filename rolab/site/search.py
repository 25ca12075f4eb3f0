"""The text of the site's pages, section by section, for the page that searches it."""

import json
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup

# A result must not give an answer away.
UNSEARCHED = "details > :not(summary), form, math, pre, nav, .result, .exercise, .map, script"


def index_script(pages: Mapping[str, str]) -> str:
    """A script, which a page may load even from a file."""
    sections = [section for path, html in pages.items() for section in _sections(path, html)]
    return f"document.currentScript.sections = {json.dumps(sections)};\n"


def _sections(path: str, html: str) -> Iterator[dict[str, str]]:
    page = BeautifulSoup(html, "html.parser")
    title = page.select("title")[0].get_text()
    for hidden in page.select(UNSEARCHED):
        hidden.extract()
    sections: list[tuple[str, str, list[str]]] = [("", "", [])]
    for part in page.select("main :is(h2, p, li, td, summary)"):
        if part.name == "h2":
            sections.append((f"#{part.get('id', '')}", part.get_text(), []))
        elif not part.select("p"):
            sections[-1][2].append(part.get_text())
    for anchor, heading, texts in sections:
        text = " ".join(" ".join(texts).split())
        yield {"page": path, "anchor": anchor, "title": title, "heading": heading, "text": text}
