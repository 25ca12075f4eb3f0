import pandas as pd
import pytest
from playwright.sync_api import expect

from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.paper2007 import paper_ranks
from rolab.reports.ranks import write_ranks_report
from tests.browser.lab import PATIENCE
from tests.reports.test_ranks_report import study

pytestmark = pytest.mark.browser


def test_the_ranks_report_draws_offline_and_labels_stay_text(lab, tmp_path):
    write_ranks_report(study(list(paper_ranks().index), PAPER_2007), tmp_path / "all", table=2)
    labels = ["<b>x</b>", "$x$", "=1+1"]
    write_ranks_report(study(labels, ["<i>y</i>", "iris"]), tmp_path / "own", table=2)

    with lab.page.context.browser.new_context(offline=True) as context:
        context.set_default_timeout(PATIENCE)
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "all" / "report.html").as_uri())
        expect(page.locator(".plot")).to_have_count(3)
        for plot in page.locator(".plot").all():
            assert plot.locator(".scatterlayer .point").count() >= 30

        page.goto((tmp_path / "own" / "report.html").as_uri())
        expect(page.locator(".plot").first.locator(".ytick")).to_have_text(labels[::-1])
        expect(page.get_by_text("<i>y</i>")).to_be_visible()
    assert [url.rsplit("/", 1)[1] for url in requests] == ["report.html"] * 2
    assert pd.read_csv(tmp_path / "own" / "ranks.csv")["method"][0] == "'=1+1"
