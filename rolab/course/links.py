"""A page that goes out must not link to one that does not."""

import posixpath
import re
from collections.abc import Container
from urllib.parse import unquote

EXAM_QUESTIONS = "exam-questions.md"
# To a notebook or a page of the course. An address on the web has a colon.
LINK = re.compile(r"\[([^\[\]]*)\]\(([^\s():#]+\.(?:ipynb|md))(?:#[^\s()]*)?\)")


def without_dead_links(markdown: str, page: str, files: Container[str]) -> str:
    """A dead link keeps its words. A line that only offers the exam questions goes with them."""

    def is_dead(link: re.Match[str]) -> bool:
        target = posixpath.join(posixpath.dirname(page), unquote(link[2]))
        return posixpath.normpath(target) not in files

    def offers_missing_exam(line: str) -> bool:
        return any(
            is_dead(link) and link[2].endswith(EXAM_QUESTIONS) for link in LINK.finditer(line)
        )

    kept = "\n".join(line for line in markdown.split("\n") if not offers_missing_exam(line))
    return LINK.sub(lambda link: link[1] if is_dead(link) else link[0], kept)
