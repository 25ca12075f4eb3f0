import io
import shlex
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import pytest

import rolab
from rolab._advice import flag
from rolab.cli import main
from rolab.course import workspace
from rolab.experiments import study


def ranks(out, *options):
    subset = ["--datasets", "iris,labor", "--methods", "Single,Bagging,S-Bagging"]
    return main(
        ["reproduce", "ranks", *subset, "--repeats=1", "--jobs=1", "--out", str(out), *options]
    )


@pytest.mark.parametrize("table", [2, 3])
def test_a_part_of_a_table_equals_that_part_of_the_stored_run(tmp_path, capsys, monkeypatch, table):
    trained, run_fold = set(), study.run_fold
    monkeypatch.setattr(study, "run_fold", lambda *task: trained.update(task[0]) or run_fold(*task))
    assert ranks(tmp_path, f"--table={table}") == 0
    assert trained == ({"Bagging"} if table == 3 else {"Single", "Bagging", "S-Bagging"})
    results = pd.read_csv(tmp_path / "results.csv")
    assert len(results) == len(results.merge(rolab.stored_study(table))) == 60
    assert len(pd.read_csv(tmp_path / "ranks.csv")) == 3
    assert str(tmp_path / "report.html") in capsys.readouterr().out

    assert ranks(tmp_path, f"--table={5 - table}") == 2
    assert "n_estimators=50" in capsys.readouterr().err


def test_a_mistake_gets_its_message_alone_and_status_2(tmp_path, capsys):
    assert ranks(tmp_path, "--methods=Baging") == 2
    assert (
        capsys.readouterr().err == "There is no method called 'Baging'. Did you mean 'Bagging'?\n"
    )


def test_the_readers_advice_can_be_pasted_into_the_command(tmp_path, capsys):
    rows = [f"{hours * 1.5},{'pass' if hours > 15 else 'fail'}" for hours in range(30)]
    rows[3] = "it's $(4),fail"
    file = tmp_path / "exam.csv"
    file.write_text("\n".join(["hours,result", *rows]))
    command = ["compare", str(file), "--methods=Single,Bagging", "--out", str(tmp_path / "out")]
    assert main(command) == 2
    message = capsys.readouterr().err
    advice = shlex.split(message[message.index("--missing") :])[:2]
    assert advice == ["--missing", "it's $(4)"]

    assert main([*command, *advice]) == 0
    report = (tmp_path / "out" / "report.html").read_bytes()
    assert main([*command, *advice]) == 2
    assert "already holds a saved result" in capsys.readouterr().err
    assert (tmp_path / "out" / "report.html").read_bytes() == report


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], "rolab-course", []),
        (["--port", "9000"], "rolab-course", ["--port", "9000"]),
        (["mine", "--no-browser"], "mine", ["--no-browser"]),
    ],
)
def test_jupyterlab_gets_its_own_options(monkeypatch, words, folder, options):
    calls = []
    monkeypatch.setattr(workspace, "open_lab", lambda *arguments: calls.append(arguments))
    assert main(["lab", *words]) == 0
    assert calls == [(Path(folder), options)]


def test_the_version_is_that_of_the_installed_package(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"rolab {version('rolab')}\n"


def test_the_design_can_be_set_from_the_shell(tmp_path):
    iris = rolab.load("iris")
    table = iris.X.assign(plant_id=[f"p{n}" for n in range(149)] + ["p0"], kind=iris.y)
    table.to_csv(tmp_path / "f.csv", index=False)
    design = {
        "groups": "plant_id",
        "metric": "balanced_accuracy",
        "folds": 3,
        "repeats": 2,
        "seed": 7,
    }
    flags = [f"--{name}={value}" for name, value in design.items()]
    assert (
        main(["compare", f"{tmp_path}/f.csv", "--methods=NB", *flags, f"--out={tmp_path}/a"]) == 0
    )
    rolab.compare(tmp_path / "f.csv", ["NB"], **design, out_dir=tmp_path / "b", progress=False)
    assert (tmp_path / "a/folds.csv").read_text() == (tmp_path / "b/folds.csv").read_text()
    assert len((tmp_path / "a/folds.csv").read_text().splitlines()) == 1 + 3 * 2


def test_a_letter_that_the_console_lacks_does_not_stop_a_command(tmp_path, monkeypatch):
    rows = "".join(f"{n},{'Łódź' if n < 12 else 'Wien'}\n" for n in range(20))
    (tmp_path / "f.csv").write_text(f"x,town\n{rows}", "utf-8")
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["compare", f"{tmp_path}/f.csv", "--methods=NB", f"--out={tmp_path}/out"]) == 0
    console.seek(0)
    assert "\\u0141ód\\u017a" in console.read()


@pytest.mark.parametrize(
    ("platform", "value", "advice"),
    [
        ("linux", "a b&c", "--drop 'a b&c'"),
        ("win32", "a b&c", '--drop "a b&c"'),
        ("win32", "it's 5\" \\", '--drop "it\'s 5"" \\\\"'),
        ("win32", "-999", "--drop=-999"),
    ],
)
def test_advice_is_quoted_for_the_users_shell(platform, value, advice, monkeypatch):
    monkeypatch.setattr("sys.platform", platform)
    assert flag("drop", value) == advice
