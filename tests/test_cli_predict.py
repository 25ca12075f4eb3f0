"""`rolab predict`, and the step to it from `rolab compare`."""

import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB

from rolab import cli
from rolab._advice import shell_word
from rolab.cli import main

COVER = ["None", "Full", "Part"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{n:03},{COVER[n % 3]},{'ab'[n % 2]},{'=no' if n % 3 else 'yes'}" for n in range(60)]
    Path("train.csv").write_text("\n".join(["id,cover,ward,claims", *rows, ""]))
    Path("new.csv").write_text("ward;remark;ID;cover\nb;=1+1;907;Part\na;-;008;None\n")


def predict(*more, new="new.csv", out="out.csv", method="NB"):
    return main(["predict", "train.csv", new, "--method", method, "--out", out, *more])


def written():
    return pd.read_csv("out.csv", dtype={"ID": str}, keep_default_na=False)


def test_the_output_keeps_the_rows_order_and_ids_and_text_stays_text():
    assert predict() == 0
    assert written().iloc[:, :3].to_dict("list") == {
        "remark": ["'=1+1", "-"],
        "ID": ["907", "008"],
        "predicted": ["'=no", "yes"],
    }
    n = np.arange(60)
    theirs = CategoricalNB(class_prior=[41 / 62, 21 / 62]).fit(np.c_[n % 3, n % 2], n % 3 == 0)
    assert np.allclose(written()[["P(=no)", "P(yes)"]], theirs.predict_proba([[2, 1], [0, 0]]))


@pytest.mark.parametrize("method", ["S-Bagging", "Logistic", "Forest", "Stacking"])
def test_the_same_command_gives_the_same_file(method):
    assert predict(method=method) == predict(method=method, out="again.csv") == 0
    assert Path("out.csv").read_bytes() == Path("again.csv").read_bytes()
    assert written()["predicted"].tolist() == ["'=no", "yes"]


def test_known_classes_are_scored_and_earlier_answers_are_kept(capsys):
    Path("new.csv").write_text(
        "cover,ward,claims,predicted\nNone,a,yes,x\nFull,a,yes,y\nFull,a,,z\n"
    )
    assert predict() == 0
    assert "Right on 50.0% of the 2 rows with a class." in capsys.readouterr().out
    assert list(written())[:3] == ["claims", "predicted", "predicted'"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"new": "short.csv"}, "short.csv: it lacks 1 column of train: 'ward'"),
        ({"new": "absent.csv"}, "absent.csv: the file cannot be opened"),
        ({"out": "new.csv"}, "new.csv exists already"),
        ({"out": "out.xlsx"}, "written as CSV"),
        ({"out": "nowhere/out.csv"}, "nowhere is no folder"),
        ({"method": "Forrest"}, "Did you mean 'Forest'"),
    ],
)
def test_a_mistake_is_refused_before_any_work(options, message, capsys, monkeypatch):
    monkeypatch.setattr(cli.rolab.NaiveBayes, "_fit", pytest.fail)
    Path("short.csv").write_text("id,cover\n1,Full\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert predict(**options) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_advice_about_the_new_file_names_its_own_flag(capsys):
    Path("new.csv").write_text("cover:ward\nFull:a\n")
    assert predict() == 2
    assert f"--new-separator {shell_word(':')}" in capsys.readouterr().err
    assert predict("--new-separator", ":") == 0


def test_compare_prints_a_command_that_reads_the_file_as_it_did(capsys):
    rows = [f"{'yn'[n % 2]};{n % 2 + n % 5 / 10};site {n // 6};-9" for n in range(60)]
    Path("my file.csv").write_text("\n".join(["y;x;the site;z", *rows, ""]))
    Path("NEW").write_text("x,the site\n1.2,elsewhere\n")
    options = ["--target=y", "--missing=-9", "--groups=the site", "--methods=NB", "--repeats=1"]
    assert main(["compare", "my file.csv", *options, "--jobs=1", "--out=result"]) == 0
    _, *command = shlex.split(capsys.readouterr().out.splitlines()[-1])
    assert main(command) == 0
    assert pd.read_csv("predicted.csv").iloc[0].tolist()[:2] == ["elsewhere", "n"]
