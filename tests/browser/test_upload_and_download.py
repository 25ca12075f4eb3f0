"""Lesson 08 as a student uses it: upload, settle, cancel, run, download."""

import pytest
from playwright.sync_api import expect

import rolab
from tests.browser.lab import PATIENCE
from tests.lessons.running import code_cells

pytestmark = pytest.mark.browser

BENCH = """
from lessons.your_own_data import panels
bench = panels.Workbench()
bench.reading
"""


def upload(panel, path):
    with panel.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def test_large_files_arrive_or_are_refused_and_each_file_keeps_its_own_settings(lab, tmp_path):
    lab.run_cells("upload", BENCH, "bench.comparing")
    reading, path = lab.panel("Your table"), tmp_path / "mine.csv"
    rows = (f"{n * 7 % 1000 / 8},{'word' * 30}{n % 3},{'pq'[n % 2]}\n" for n in range(120_000))
    path.write_text("x,note,y\n" + "".join(rows))
    assert path.stat().st_size > 15e6
    upload(reading, path)
    expect(reading).to_contain_text("Read 120,000 rows from mine.csv")

    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(130_000_000)
    upload(reading, tmp_path / "huge.csv")
    expect(reading).to_contain_text("larger than the limit of 120 MB")

    names = [f"measured_at_the_clinic_in_week_{n}_of_the_trial" for n in (1, 2)]
    small = (
        ",".join(names) + ",y\n" + "".join(f"{n % 7},{n % 5},{'pqr'[n % 3]}\n" for n in range(60))
    )
    path.write_text(small)
    upload(reading, path)
    expect(reading).to_contain_text("Read 60 rows from mine.csv (2)")
    expect(reading.get_by_label("Look at").locator("option")).to_contain_text(["week_1", "week_2"])
    reading.get_by_label("missing", exact=True).fill("r")
    reading.get_by_label("missing", exact=True).press("Enter")
    expect(reading).to_contain_text("Read 40 rows")
    comparing = lab.panel("Compare methods")
    comparing.get_by_label("Forest").uncheck()  # it takes a minute
    comparing.get_by_label("Runs of cross-validation").select_option("1")
    comparing.get_by_role("button", name="Run").click()
    expect(comparing).to_contain_text("Download the report")

    path.write_text(small + "1,2,r\n")
    upload(reading := lab.panel("Your table"), path)
    expect(reading).to_contain_text("Read 61 rows from mine.csv (3)")
    expect(lab.panel("Compare methods")).not_to_contain_text("Download the report")
    lab.panel("Your table").get_by_label("File").select_option("mine.csv (2)")
    expect(reading).to_contain_text("Read 40 rows")
    expect(reading.get_by_label("missing", exact=True)).to_have_value("r")
    expect(lab.panel("Compare methods")).to_contain_text("Download the report")


def test_an_uploaded_file_ends_as_a_downloaded_report(lab, tmp_path):
    iris = rolab.load("iris")
    table = iris.X.astype(str).assign(
        species=iris.y.cat.rename_categories({"Iris-setosa": "<b>x</b>"})
    )
    table.iloc[20, 0] = "lost"
    table.iloc[:, ::-1].to_csv(tmp_path / "flowers.csv", sep=";", index=False)

    cells = code_cells("08-your-own-data")
    lab.run_cells("workbench", *cells[: cells.index("bench.comparing") + 1])
    reading = lab.panel("Your table")
    expect(reading).to_contain_text("Read 270 rows")
    upload(reading, tmp_path / "flowers.csv")
    expect(reading).to_contain_text("Not read yet. flowers.csv")
    reading.get_by_label("Class (target)").select_option("species")
    expect(reading).to_contain_text("missing=['lost']")
    reading.get_by_label("missing", exact=True).fill("lost")
    reading.get_by_label("missing", exact=True).press("Enter")
    expect(reading).to_contain_text("Read 150 rows from flowers.csv")
    expect(reading.locator(".legend")).to_contain_text("<b>x</b>")

    comparing = lab.panel("Compare methods")
    expect(comparing).to_contain_text("The score to beat on flowers is 33.3%")
    comparing.get_by_role("button", name="Run").click()
    comparing.get_by_role("button", name="Cancel").click()
    expect(comparing).to_contain_text("Cancelled.")
    expect(comparing.get_by_text("Download the report")).to_have_count(0)

    comparing.get_by_label("Forest").uncheck()
    comparing.get_by_label("Runs of cross-validation").select_option("1")
    comparing.get_by_role("button", name="Run").click()
    with lab.page.expect_download() as download:
        comparing.get_by_text("Download the report").click()
    assert download.value.suggested_filename == "flowers-report.html"
    download.value.save_as(tmp_path / "report.html")
    assert not lab.problems()

    with lab.page.context.browser.new_context(offline=True) as context:
        report = context.new_page()
        report.goto((tmp_path / "report.html").as_uri(), timeout=PATIENCE)
        expect(report.locator(".verdict")).to_contain_text("flowers: 150 rows, 1 run")
        expect(report.locator("body")).to_contain_text("<b>x</b> (50)")
        expect(report.locator(".plot .scatterlayer .point").first).to_be_attached()
