"""Sphinx's settings for scripts/build_site.py. The source folder is the repository itself."""

import re
from pathlib import Path

from docutils import nodes
from website.address import live_address, repository
from website.maths import mathml

from rolab._static import LIVE_LINK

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
    "notebooks/lessons/*/exam-questions.md",
    "notebooks/lessons/*/teaching-notes.md",
]
exclude_patterns = [".*", "rolab-course", "site"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
nb_execution_mode = "force"  # the stored outputs are text only
nb_execution_in_temp = True  # so that nobody's progress file is read
nb_execution_raise_on_error = True
nb_execution_timeout = 600
nb_ipywidgets_js = {}  # the panels are recorded here, and these scripts would come from the network
html_theme = "furo"
html_copy_source = False
html_show_copyright = False
html_css_files = ["rolab.css", "site.css"]  # build_site.py writes these
html_js_files = ["rolab.js"]
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-high-contrast-dark"
html_math_renderer = "mathml"


def add_links(app, page, template, context, doctree):
    """Above each page, and wherever a panel or a check says that it needs the live lesson."""
    if "body" not in context:
        return
    root = "../" * page.count("/")
    lesson = Path(page).name if Path(page).parent.name == "notebooks" else None
    live = live_address(lesson, root=root)
    links = {"Front page": f"{root}index.html"}
    links |= {"Slides": f"{root}slides/{lesson}.html"} if lesson else {}
    links |= {"Open it live on Binder" if repository() else "Install it": live}
    links |= {"Repository": f"https://github.com/{repository()}"} if repository() else {}
    row = " · ".join(f'<a href="{address}">{text}</a>' for text, address in links.items())
    context["body"] = f'<p class="rolab-links">{row}</p>{context["body"].replace(LIVE_LINK, live)}'


def set_binder_link(app, page, source):
    if page == root_doc and repository():
        source[0] = re.sub(r"(?m)^\[binder\]: .*", f"[binder]: {live_address()}", source[0])
    elif page == root_doc:
        source[0] = re.sub(r"Or \[.*\]\[binder\].*", "", source[0])


def add_contents(app, page, source):
    """The side bar lists the lessons, then the manual's pages in the README's order."""
    if page == root_doc:
        manual = dict.fromkeys(re.findall(r"^\| \[.*?\]\(([\w/-]+)\.md\)", source[0], re.M))
        lessons = ["notebooks/*", "notebooks/reference/*"]
        for caption, pages in (("Lessons", lessons), ("Manual", manual)):
            lines = ["```{toctree}", ":hidden:", ":glob:", f":caption: {caption}", *pages, "```"]
            source[0] += "\n\n" + "\n".join(lines)


def leave_out_of_contents(app, page, source):
    """A lesson's exam questions and teaching notes are reached by links."""
    if page.startswith("notebooks/lessons/"):
        source[0] = f"---\norphan: true\n---\n{source[0]}"


def lower_anchors(app, page, source):
    """JupyterLab keeps a heading's capitals in its anchor, and Sphinx does not."""
    source[0] = re.sub(
        r"(glossary|refresher|source)\.md#[\w-]+", lambda link: link[0].lower(), source[0]
    )


def drop_widget_state(app, page, template, context, doctree):
    """myst-nb would put megabytes of it into the page, for widgets that are not shown."""
    app.env.nb_metadata.get(page, {}).pop("js_files", None)


def write_math(translator, node):
    is_block = isinstance(node, nodes.math_block)
    translator.body.append(mathml(node.astext(), is_block=is_block))
    raise nodes.SkipNode


def setup(app):
    app.connect("source-read", add_contents)
    app.connect("source-read", leave_out_of_contents)
    app.connect("source-read", lower_anchors)
    app.connect("source-read", set_binder_link)
    app.connect("html-page-context", add_links)
    app.connect("html-page-context", drop_widget_state, priority=400)
    app.add_html_math_renderer("mathml", (write_math, None), (write_math, None))
