import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
LINKS = "[...document.querySelectorAll('a[href], img[src]')].map(e => e.href ?? e.src)"
IDS = "[...document.querySelectorAll('[id]')].map(e => e.id)"
MATHS_FONT = "document.fonts.ready.then(fonts => [...fonts].map(font => font.status))"
PHONE = {"width": 390, "height": 800}


def test_one_address_in_the_readme_gives_every_link_to_the_live_course(tmp_path):
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs" / "conf.py", tmp_path / "docs")
    (tmp_path / "README.md").write_text("[binder]: https://mybinder.org/v2/gh/a-school/ml/HEAD")
    page = {"body": ""}
    settings = runpy.run_path(tmp_path / "docs" / "conf.py")
    settings["add_live_links"](None, "notebooks/03-bagging", None, page, None)
    assert re.findall('href="(.*?)"', page["body"]) == [
        "https://mybinder.org/v2/gh/a-school/ml/HEAD?urlpath=lab/tree/03-bagging.ipynb",
        "https://github.com/a-school/ml",
    ]


def test_the_site_works_offline_with_drawn_figures_and_no_broken_link(lab, tmp_path):
    command = [sys.executable, ROOT / "scripts" / "build_site.py", tmp_path]
    said = subprocess.run(command, capture_output=True, text=True)
    assert said.returncode == 0, said.stderr
    assert ("Replace OWNER" in said.stderr) == (
        "gh/OWNER/" in (ROOT / "README.md").read_text("utf-8")
    )
    lessons = sorted(tmp_path.glob("notebooks/*.html"))
    assert not (tmp_path / "notebooks" / "labs").exists()
    assert [p.stem for p in lessons] == sorted(p.stem for p in ROOT.glob("notebooks/*.ipynb"))

    links, ids, problems = set(), {}, []
    with lab.page.context.browser.new_context(offline=True, viewport=PHONE) as context:
        page = context.new_page()
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.on("pageerror", lambda error: problems.append(error.message))
        for path in sorted(tmp_path.rglob("*.html")):
            page.goto(path.as_uri())
            links |= set(page.evaluate(LINKS))
            ids[path] = {"", *page.evaluate(IDS)}
            if path in lessons:
                figures = page.locator(".rolab-panel .plotly-graph-div")
                assert figures.count() > 0, path.name
                for figure in figures.all():
                    figure.locator(".trace, .hm image").first.wait_for(state="attached")
                text = page.inner_text("article")
                assert "To move its controls" in text and "VBox(" not in text
                assert min(figure.bounding_box()["width"] for figure in figures.all()) >= 680
                assert page.evaluate("document.documentElement.scrollWidth") <= 390, path.name
                assert page.evaluate(MATHS_FONT) == ["loaded"]
    assert not [link for link in links if "OWNER" in link]
    assert problems == []

    for link in (urlsplit(link) for link in links if link.startswith("file:")):
        target = Path(url2pathname(link.path))
        assert target.is_file(), link.geturl()
        assert unquote(link.fragment) in ids.get(target, {""}), link.geturl()
