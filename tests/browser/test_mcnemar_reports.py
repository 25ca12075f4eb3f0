from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from rolab.reports import mcnemar
from tests.comparison.test_compare import LABELS, hostile_comparison
from tests.reports.test_mcnemar_report import replay

pytestmark = pytest.mark.browser


@contextmanager
def opened_offline(lab, report):
    with lab.page.context.browser.new_context(offline=True) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(report.as_uri())
        for plot in page.locator(".plot").all():
            expect(plot.locator(".point").first).to_be_attached()
        yield page
    assert (requests, errors) == ([report.as_uri()], [])


def test_the_mcnemar_report_draws_offline(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(mcnemar, "run_jobs", replay)
    mcnemar.reproduce_mcnemar(tmp_path, extras=True)
    with opened_offline(lab, tmp_path / "report.html") as page:
        expect(page.locator(".plot")).to_have_count(7)
        expect(page.get_by_role("cell", name="↑ 11.217")).to_have_count(2)


def test_the_compare_report_draws_offline_and_labels_stay_text(lab, tmp_path):
    with opened_offline(lab, hostile_comparison().save(tmp_path)) as page:
        expect(page.locator(".plot")).to_have_count(2)
        expect(page.locator("h1")).to_have_text("Which classifier for =<i>y</i>?")
        expect(page.locator("h3")).to_have_text(LABELS)
        ticks = page.locator(".plot").first.locator(".ytick").all_text_contents()
        assert set(ticks) == {*LABELS, "Majority class"}
        expect(page.get_by_role("cell", name="</script>")).to_be_visible()
        expect(page.locator("main b, main i")).to_have_count(0)
