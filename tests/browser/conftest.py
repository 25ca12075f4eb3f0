import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import build_site
import pytest

from rolab.site import building
from rolab.site.article import Article
from rolab.site.running import Run
from tests.browser.lab import serving
from tests.browser.site import BUILT, offline_page, web_server
from tests.lessons.running import SYLLABUS

WHOLE_SITE = os.environ.get("ROLAB_SITE")


@pytest.fixture(scope="package")
def lab():
    """One server and one browser for all the tests here, since starting them is the slow part."""
    with serving("--disable-gpu") as lab:  # an emulated GPU only costs time
        yield lab


@pytest.fixture
def browser(lab):
    return lab.page.context.browser


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A few lessons. To test a whole site that is already built, set ROLAB_SITE to it."""
    if WHOLE_SITE:
        return Path(WHOLE_SITE).resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, build_site.__file__, folder, "--lessons", ",".join(BUILT)]
    as_in_the_workflow = os.environ | {"GITHUB_REPOSITORY": "a-school/ml"}
    said = subprocess.run(command, capture_output=True, text=True, env=as_in_the_workflow)
    assert said.returncode == 0, said.stderr
    return folder


@pytest.fixture(scope="package")
def served(site):
    with web_server(site) as address:
        yield address


@pytest.fixture(scope="package")
def every_text(site, tmp_path_factory):
    """The address of a site with every lesson's text and exercises, but with no cell run."""
    folder = site if WHOLE_SITE else tmp_path_factory.mktemp("texts")
    if not WHOLE_SITE:
        shutil.copytree(site / building.VENDOR, folder / building.VENDOR)

        def run_nothing(root, course, articles, runs):
            return {a.lesson.name: Run(runs, [[]] * len(a.cells)) for a in articles}

        with (
            patch.object(building, "_run_all", run_nothing),
            patch.object(Article, "has_slides", False),
        ):
            building.build_site(SYLLABUS, None, folder, build_site.publication())
    with web_server(folder) as address:
        yield address
