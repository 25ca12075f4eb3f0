import base64
import io
import re
import threading
from datetime import datetime
from zipfile import ZipFile

import pandas as pd
import pytest

import rolab
from lessons.your_own_data import panels as your_own_data
from lessons.your_own_data.panels import Workbench
from rolab.comparison.report import FILES

ROWS = [(i % 7 + 0.5, "pq"[i % 2]) for i in range(20)]
CLEAN = "x,y\n" + "".join(f"{x},{y}\n" for x, y in ROWS)


def upload(bench, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    entry = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now()}
    bench.reading.controls["upload"].value = ({**entry, "content": memoryview(content)},)


def run(bench):
    bench.comparing.set(methods=("NB", "Bagging"), repeats=1, folds=2)
    bench.comparing.run()


def downloads(bench):
    links = re.findall(
        r'download="(.*?)".*?href="data:.*?;base64,(.*?)"', bench.comparing.picture.html
    )
    return {name: base64.b64decode(content) for name, content in links}


@pytest.fixture
def bench():
    return Workbench()


def test_it_starts_on_a_practice_file_that_reads_as_the_bundled_set(bench):
    pd.testing.assert_frame_equal(bench.data.X, rolab.load("heart-statlog").X)
    assert bench.reading.figure.data and bench.comparing.figure.data
    assert bench.result is None


@pytest.mark.parametrize(
    ("content", "asks_for", "settings", "first_column"),
    [
        (CLEAN + "about 4,p\n", "missing=", {"missing": "'about 4'"}, [0.5, 1.5]),
        (CLEAN + "about 4,p\n", "missing=", {"missing": "['NA', 'about 4']"}, [0.5, 1.5]),
        (CLEAN + "about 4,p\n", "nominal=", {"column": "x", "kind": "nominal"}, ["0.5", "1.5"]),
        ("x;y\n1.234;p\n2.345;q\n", "decimal=", {"decimal": ","}, [1234, 2345]),
        ("x;a,y\n1;2,p\n3;4,q\n", "separator=", {"separator": ","}, ["1;2", "3;4"]),
        ("a,b,class\na,b,x\nb,a,y\na,a,x\n", "header=", {"header": "1"}, ["a", "b"]),
        ("x,y\nť,p\nŤ1,q\n".encode("cp1250"), "encoding=", {"encoding": "cp1250"}, ["ť", "Ť1"]),
        (
            "y,x\n" + "".join(f"{'pq'[i % 2]},{i}.5\n" for i in range(40)),
            "target=",
            {"target": "y"},
            [0.5, 1.5],
        ),
    ],
)
def test_each_refusal_is_settled_from_the_panel(bench, content, asks_for, settings, first_column):
    upload(bench, content)
    assert bench.data is None and asks_for in bench.reading.picture.caption
    assert "no table yet" in bench.comparing.picture.caption
    for name, value in settings.items():
        assert not bench.reading.controls[name].disabled
        bench.reading.controls[name].value = value
    assert not bench.reading.error
    assert bench.data.X.iloc[:2, 0].tolist() == first_column


def test_a_workbook_asks_for_its_sheet(bench):
    assert bench.reading.controls["sheet"].disabled
    bench.reading.set(file="practice-two-sheets.xlsx")
    assert "sheet=" in bench.reading.picture.caption
    assert not bench.reading.controls["sheet"].disabled
    for sheet in ("iris", "glass"):
        bench.reading.set(sheet=sheet)
        pd.testing.assert_frame_equal(bench.data.X, rolab.load(sheet).X)


def test_each_column_remembers_its_kind_and_the_code_gives_the_same_table(bench):
    for column, kind in [("chest", "nominal"), ("age", "drop"), ("id", "numeric")]:
        bench.reading.set(column=column, kind=kind)
    bench.reading.set(column="chest")
    assert bench.reading.values["kind"] == "nominal"
    assert bench.data.X["chest"].dtype == "category"
    assert "age" not in bench.data.X and "id" in bench.data.X
    exec(bench.reading.picture.code, names := {"bench": bench})
    pd.testing.assert_frame_equal(names["data"].X, bench.data.X)


def test_each_file_keeps_its_own_settings_even_under_a_name_that_is_taken(bench):
    upload(bench, CLEAN)
    bench.reading.set(missing="0.5")
    run(bench)
    result = bench.result
    upload(bench, CLEAN + "9,p\n")
    assert bench.reading.values["file"] == "mine.csv (2)" and bench.result is None
    assert len(bench.data.y) == 21 and bench.data.X["x"].notna().all()
    bench.comparing.set(methods=("NB",))
    upload(bench, CLEAN)  # the first file again, and no third
    assert bench.reading.values["file"] == "mine.csv" and bench.result is result
    assert bench.data.X["x"].isna().sum() == 3


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02" * 50, b"PK\x03\x04broken", b"x\n1\n2\n"])
def test_a_bad_file_is_refused_in_words_and_leaves_no_old_table(bench, content):
    upload(bench, content)
    assert bench.reading.picture.caption.startswith("Not read yet. mine.csv: ")
    assert bench.data is None and not bench.reading.error
    bench.comparing.run()
    assert "no table yet" in bench.comparing.error


def test_a_path_is_read_and_a_wrong_one_is_named(tmp_path):
    (tmp_path / "big.csv").write_text(CLEAN)
    assert len(Workbench(tmp_path / "big.csv").data.y) == 20
    assert "cannot be opened" in Workbench(tmp_path / "gone.csv").reading.picture.caption


def test_downloads_hold_the_comparison_on_show_and_labels_stay_text(bench):
    upload(bench, CLEAN.replace("p", "<b>p</b>").replace("x,", "<i>x</i>,"), 'a"<u>.csv')
    run(bench)
    expected = rolab.compare(bench.data, ["NB", "Bagging"], repeats=1, folds=2, progress=False)
    pd.testing.assert_frame_equal(bench.result.scores, expected.scores)
    exec(bench.comparing.picture.code, names := {"bench": bench})
    assert names["result"].verdict == expected.verdict
    files = downloads(bench)
    assert b"&lt;b&gt;p" in files["a-u--report.html"]
    assert set(ZipFile(io.BytesIO(files["a-u--tables.zip"])).namelist()) == set(FILES)
    for panel in (bench.reading, bench.comparing):
        assert not re.search("<b>p|<i>|<u>", panel.picture.html + str(panel.figure.to_dict()))


def test_a_result_survives_a_stray_tick_but_not_a_change_of_table(bench):
    run(bench)
    result = bench.result
    bench.comparing.set(methods=("NB",))
    assert bench.result is None and not downloads(bench)
    bench.comparing.set(methods=("NB", "Bagging"))
    bench.reading.set(column="chest")
    assert bench.result is result and downloads(bench)
    bench.reading.set(kind="drop")
    assert bench.result is None and not downloads(bench)


def test_changing_the_table_cancels_a_run(bench, monkeypatch):
    changed, finished = threading.Event(), []

    def compare_later(*arguments, **options):
        changed.wait(30)
        finished.append(rolab.compare(*arguments, **options))

    monkeypatch.setattr(your_own_data, "compare", compare_later)
    bench.comparing.run(wait=False)
    thread = bench.comparing._thread
    upload(bench, CLEAN)
    changed.set()
    thread.join()
    assert not finished and not bench.comparing.error
    assert "on mine" in bench.comparing.picture.caption


def test_two_benches_share_nothing(bench):
    other = Workbench()
    upload(bench, CLEAN)
    assert other.data.name == "practice-heart"
    assert len(other.reading.controls["file"].options) == 3


def test_a_warning_comes_first_and_its_remedy_is_on_the_bench(bench):
    upload(
        bench,
        "who,x,y\n" + "".join(f"p{i // 4},{i * 7 % 31},{'pq'[i // 4 % 2]}\n" for i in range(120)),
    )
    run(bench)
    advice = bench.comparing.picture.caption
    assert advice.startswith("Warning: ") and "the Groups menu, set to “who”" in advice
    assert "the box “Independent rows, no leak”" in advice and "groups=" not in advice
    assert bench.comparing.picture.figure is None
    design = {"groups": "who", "metric": "balanced_accuracy", "folds": 2, "seed": 3}
    bench.comparing.set(**design)
    run(bench)
    direct = rolab.compare(bench.data, ["NB", "Bagging"], repeats=1, **design, progress=False)
    assert bench.result.verdict == direct.verdict and not direct.warnings
    bench.reading.set(file="practice-heart.csv")
    assert bench.comparing.values["groups"] == ""


def test_the_bench_offers_dropped_columns_for_time_and_forgets_a_word_given_for_another_table(
    bench,
):
    days = pd.date_range("2020-01-01", periods=60).strftime("%Y-%m-%d")
    upload(bench, "day,x,y\n" + "".join(f"{d},{i % 7},{'pq'[i % 2]}\n" for i, d in enumerate(days)))
    run(bench)
    assert "the Time menu, set to “day”" in bench.comparing.picture.caption
    bench.comparing.set(time="day")
    run(bench)
    assert "tested in order of “day”" in bench.result.verdict and not bench.result.warnings
    bench.comparing.set(time="", independent=True)
    run(bench)
    assert not bench.result.warnings
    upload(bench, CLEAN)
    assert not bench.comparing.values["independent"]


def test_a_column_that_is_read_as_nothing_can_still_be_the_groups():
    bench = Workbench()
    upload(
        bench, "Name,x,y\n" + "".join(f"P{i // 4},{i % 7},{'pq'[i // 4 % 2]}\n" for i in range(40))
    )
    bench.reading.set(column="Name")
    bench.reading.set(kind="drop")
    assert list(bench.data.X) == ["x"]
    bench.comparing.set(groups="Name")
    run(bench)
    assert "in 10 groups of “Name”" in bench.result.verdict
