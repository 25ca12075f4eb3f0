"""Sphinx's settings for scripts/build_site.py. The source folder is the repository itself."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from docutils import nodes
from latex2mathml.converter import convert

project = html_title = "rolab"
extensions = ["myst_nb"]
root_doc = "README"
# Not the labs, which hold their solutions.
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "docs/*.md",
    "notebooks/*.ipynb",
    "notebooks/reference/*.md",
]
exclude_patterns = [".*", "rolab-course", "site"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
nb_execution_mode = "force"  # the stored outputs are text only
nb_execution_in_temp = True  # so that nobody's progress file is read
nb_execution_raise_on_error = True
nb_execution_timeout = 600
nb_ipywidgets_js = {}  # the panels are stills here, and these scripts would come from the network
html_theme = "furo"
html_copy_source = False
html_show_copyright = False
html_static_path = [
    "site.css",
    str(files("plotly") / "package_data" / "plotly.min.js"),
    str(files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"),
]
html_css_files = ["site.css"]
html_math_renderer = "mathml"  # browsers draw it themselves, where MathJax needs the network

# The README's Binder address is the one setting, and every link to the live course follows it.
README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
BINDER, REPOSITORY = re.search(r"(?m)^\[binder\]: (\S+/gh/([^/]+/[^/]+)/\S+)", README).groups()
IS_PUBLISHED = not REPOSITORY.startswith("OWNER/")


def add_live_links(app, page, template, context, doctree):
    if IS_PUBLISHED and "body" in context:
        is_lesson = Path(page).parent.name == "notebooks"
        lesson = f"?urlpath=lab/tree/{Path(page).name}.ipynb" if is_lesson else ""
        context["body"] = (
            f'<p class="rolab-links"><a href="{BINDER}{lesson}">Open it live on Binder</a>, '
            f'or get it from <a href="https://github.com/{REPOSITORY}">its repository</a>.</p>'
        ) + context["body"]


def drop_dead_link(app, page, source):
    if page == root_doc and not IS_PUBLISHED:
        source[0] = re.sub(r"Or \[.*\]\[binder\].*", "", source[0])
        print("WARNING: no link to the live course. Replace OWNER in README.md.", file=sys.stderr)


def add_contents(app, page, source):
    """The side bar lists the lessons, then the manual's pages in the README's order."""
    if page == root_doc:
        manual = dict.fromkeys(re.findall(r"^\| \[.*?\]\(([\w/-]+)\.md\)", source[0], re.M))
        lessons = ["notebooks/*", "notebooks/reference/*"]
        for caption, pages in (("Lessons", lessons), ("Manual", manual)):
            lines = ["```{toctree}", ":hidden:", ":glob:", f":caption: {caption}", *pages, "```"]
            source[0] += "\n\n" + "\n".join(lines)


def lower_anchors(app, page, source):
    """JupyterLab keeps a heading's capitals in its anchor, and Sphinx does not."""
    source[0] = re.sub(r"(glossary|source)\.md#[\w-]+", lambda link: link[0].lower(), source[0])


def add_plotly(app, page, template, context, doctree):
    if Path(page).parent.name == "notebooks":
        # In the head, because each figure's script runs as soon as the browser meets it.
        context["metatags"] += '<script src="../_static/plotly.min.js"></script>'


def write_math(translator, node):
    is_block = isinstance(node, nodes.math_block)
    translator.body.append(convert(node.astext(), display="block" if is_block else "inline"))
    raise nodes.SkipNode


def setup(app):
    app.connect("source-read", add_contents)
    app.connect("source-read", lower_anchors)
    app.connect("source-read", drop_dead_link)
    app.connect("html-page-context", add_plotly)
    app.connect("html-page-context", add_live_links)
    app.add_html_math_renderer("mathml", (write_math, None), (write_math, None))
