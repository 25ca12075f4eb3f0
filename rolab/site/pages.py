"""The site's pages, from its templates."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from rolab.course.edition import COVER
from rolab.course.markup import prose
from rolab.course.syllabus import PACKAGE
from rolab.site.about import About
from rolab.site.article import SLIDES, Article, Block
from rolab.site.decks import slides_of
from rolab.site.exercises import given_sources
from rolab.site.linked import COURSE, Linked
from rolab.site.search import index_script
from rolab.site.text import Text, anchor_of, page_of, python_html

TEMPLATES = Environment(
    loader=PackageLoader("rolab.site"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.filters |= {
    "prose": lambda text: Markup(prose(text)),
    "python": python_html,
    "anchor": anchor_of,
}


@dataclass(frozen=True)
class Publication:
    """What a site has besides its lessons. Paths are from its top."""

    exam_questions: bool = False
    manual: dict[str, bytes] = field(default_factory=dict)  # Markdown pages, and their pictures
    downloads: dict[str, bytes] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # for the bar above each page
    ways: dict[str, str] = field(default_factory=dict)  # to run the notebooks, for the front page
    notebook: Callable[[str], str] | None = None  # where a lesson's notebook is run
    repository: str = ""  # where the files that the manual links to can be read


@dataclass
class Pages:
    about: About
    articles: list[Article]
    blocks: dict[str, list[Block]]  # by lesson
    live: set[str]  # the exercises that are checked in the page
    linked: Linked
    publication: Publication
    numpy: str  # its wheel's name

    def files(self, front_panel: Block | None) -> dict[str, bytes]:
        searched = dict([*self._lessons(), *self._plain_pages()])
        others = {
            "index.html": self._front_page(front_panel),
            "search.html": self._render("search.html", "search.html", title="Search"),
            "_static/sections.js": index_script(searched),
        }
        pages = searched | others | dict(self._decks())
        return {path: page.encode() for path, page in pages.items()} | self.linked.used

    def _render(self, template: str, path: str, source: str = "", **given: Any) -> str:
        root = "../" * path.count("/")
        text = Text(source or path, path, self.linked)
        shared = {
            "root": root,
            "address": lambda link: link if ":" in link else root + link,
            "markdown": text.html,
            "about": self.about,
            "publication": self.publication,
            "has_glossary": f"{COURSE}reference/glossary.md" in self.linked.public,
            "articles": {article.lesson.name: article for article in self.articles},
            "live": self.live,
            "cover_of": self._cover_of,
        }
        return TEMPLATES.get_template(template).render(shared | given)

    def _folder_of(self, article: Article) -> str:
        return f"{COURSE}{PACKAGE}/{article.lesson.folder.name}"

    def _cover_of(self, article: Article) -> str:
        """A lesson with no cover makes do with its diagram."""
        for path in (f"{self._folder_of(article)}/{name}" for name in (COVER, "diagram.svg")):
            if content := self.linked.picture(path):
                self.linked.used[path] = content
                return path
        return ""

    def _front_page(self, panel: Block | None) -> str:
        in_parts = groupby(self.articles, lambda article: self.about.part_of(article.lesson.name))
        parts = [(part, list(articles)) for part, articles in in_parts]
        return self._render(
            "front.html", "index.html", title=self.about.name, panel=panel, parts=parts
        )

    def _lessons(self) -> Iterator[tuple[str, str]]:
        neighbours = [None, *self.articles, None]
        for before, article, after in zip(neighbours, self.articles, neighbours[2:], strict=False):
            name = article.lesson.name
            blocks = self.blocks[name]
            text = "\n".join(block["markdown"] for block in blocks if block["kind"] == "text")
            path = f"notebooks/{name}.html"
            yield (
                path,
                self._render(
                    "lesson.html",
                    path,
                    title=f"{article.number} · {article.title}",
                    article=article,
                    blocks=blocks,
                    headings=re.findall(r"(?m)^## (.*)", text),
                    before=before,
                    after=after,
                    notebook=self.publication.notebook and self.publication.notebook(name),
                    checking={
                        "numpy": self.numpy,
                        "given": given_sources(article.cells, article.tasks),
                    },
                ),
            )

    def _plain_pages(self) -> Iterator[tuple[str, str]]:
        for path, content in self.linked.public.items():
            if path.endswith(".md"):
                text = content.decode("utf-8-sig")
                title = next(iter(re.findall(r"(?m)^# (.*)", text)), PurePosixPath(path).stem)
                yield (
                    page_of(path),
                    self._render("plain.html", page_of(path), title=title, text=text),
                )

    def _decks(self) -> Iterator[tuple[str, str]]:
        for article in self.articles:
            if article.has_slides:
                path = f"slides/{article.lesson.name}.html"
                slides = slides_of(article.lesson, self.blocks[article.lesson.name])
                source = posixpath.join(self._folder_of(article), SLIDES)
                yield (
                    path,
                    self._render(
                        "deck.html",
                        path,
                        source,
                        title=article.title,
                        article=article,
                        slides=slides,
                    ),
                )
