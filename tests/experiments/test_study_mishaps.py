"""A study never returns stale folds, and a lost worker is a plain message."""

import os
from functools import partial

import pytest
from distributed import Client, LocalCluster
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import rolab
from rolab.experiments import workers

WIDTH = 1


def study(method, **options):
    options = {"folds": 2, "repeats": 1, "n_jobs": 1, "progress": False} | options
    return rolab.run_study({"mine": method}, ["iris"], **options)


def keep(X, n):
    return X.iloc[:, :n]


def keep_width(X):
    return keep(X, WIDTH)


class Keeper:
    def __init__(self, n):
        self.n = n

    def keep(self, X):
        return keep(X, self.n)


def through_a_global(n):
    globals()["WIDTH"] = n
    return keep_width


@pytest.mark.parametrize(
    "make",
    [
        lambda n: partial(keep, n=n),
        lambda n: partial(lambda k, X: keep(X, k), n),
        lambda n: lambda X: keep(X, n),
        lambda n: lambda X, k=n: keep(X, k),
        lambda n: Keeper(n).keep,
        lambda n: eval(f"lambda X: X.iloc[:, :{n}]"),  # as if typed at a prompt
        through_a_global,
    ],
)
def test_another_value_inside_a_function_is_noticed(make, tmp_path):
    def pipeline(n):
        return make_pipeline(FunctionTransformer(make(n)), GaussianNB())

    first = study(pipeline(1), out_dir=tmp_path)
    assert study(pipeline(1), out_dir=tmp_path, progress=pytest.fail).equals(first)
    with pytest.raises(ValueError, match=r"saved results: mine on iris.*rerun=\['mine'\]"):
        study(pipeline(4), out_dir=tmp_path)


ORACLE = """
import numpy as np
USE_MEDIAN, CONFIG = True, {"q": 0.5}
def cut(x):
    return np.median(x) + np.std(x) * 0.3
class Parent:
    def side(self, points):
        return points[:, self.c] - self.t <= 0
class Mine(Parent):
    balanced = True
    def fit(self, points, rng):
        self.c = rng.integers(points.shape[1])
        self.t = cut(points[:, self.c]) * CONFIG["q"] * 2 if USE_MEDIAN and self.balanced else 9
"""


def with_oracle(code):
    exec(code, names := {"__name__": "__main__"})
    return rolab.OracleEnsemble(oracle=names["Mine"](), n_estimators=3)


@pytest.mark.parametrize(
    "edit",
    [
        ("= True, {", "= False, {"),
        ("balanced = True", "balanced = False"),
        ('"q": 0.5', '"q": 0.1'),
        (") + np.std", ") - np.std"),
        ("] - self.t", "] + self.t"),
    ],
)
def test_an_edit_is_refused_until_that_method_is_run_again(edit, tmp_path):
    def both(code, **options):
        methods = {"NB": "NB", "mine": with_oracle(code)}
        return rolab.run_study(
            methods, ["iris"], folds=2, repeats=1, n_jobs=1, progress=False, **options
        )

    def files(folder):
        return {file.name: file.read_bytes() for file in folder.glob("*.[jc]s*")}

    first, edited = both(ORACLE, out_dir=tmp_path), ORACLE.replace(*edit)
    assert both(f"# a comment\n{ORACLE}", out_dir=tmp_path).equals(first)
    before = files(tmp_path)
    with pytest.raises(ValueError, match="saved results: mine on iris"):
        both(edited, out_dir=tmp_path)
    assert files(tmp_path) == before and len(before) == 3
    assert both(edited, out_dir=tmp_path, rerun=["mine"]).equals(both(edited))
    assert both(edited, out_dir=tmp_path).equals(both(edited))
    assert both(ORACLE, out_dir=tmp_path, rerun="mine").equals(first)
    assert files(tmp_path / "replaced") == before != files(tmp_path / "replaced-2")


class Softened(rolab.NaiveBayes):
    power = 1

    def predict_proba(self, X):
        proba = super().predict_proba(X) ** self.power
        return proba / proba.sum(axis=1, keepdims=True)


def test_an_edit_that_moves_only_probabilities_is_noticed_and_rounding_is_not(
    tmp_path, monkeypatch
):
    first = study(Softened(), out_dir=tmp_path)
    monkeypatch.setattr(Softened, "power", 1 + 1e-12)
    assert study(Softened(), out_dir=tmp_path).equals(first)
    monkeypatch.setattr(Softened, "power", 0.99)
    assert study(Softened()).equals(first)
    with pytest.raises(ValueError, match="saved results"):
        study(Softened(), out_dir=tmp_path)


def test_a_method_with_other_arguments_can_be_run_again_in_place(tmp_path):
    study(GaussianNB(), out_dir=tmp_path)
    other = GaussianNB(var_smoothing=9)
    with pytest.raises(ValueError, match=r"mine was GaussianNB\(\).*rerun"):
        study(other, out_dir=tmp_path)
    assert study(other, out_dir=tmp_path, rerun=["mine"]).equals(study(other))


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    study("NB", out_dir="~/s")
    assert os.listdir() == ["home"] and (tmp_path / "home/s/results.csv").exists()


def test_a_worker_that_dies_is_a_plain_message():
    dies = make_pipeline(FunctionTransformer(lambda X: os._exit(1)), GaussianNB())
    with pytest.raises(ValueError, match="A worker died.*resume"):
        study(dies, n_jobs=2)


@pytest.mark.slow
def test_a_cluster_of_one_thread_does_the_work_and_its_loss_is_a_plain_message(
    tmp_path, monkeypatch
):
    options = {
        "processes": False,
        "dashboard_address": None,
        "protocol": "tcp",
        "host": "127.0.0.1",
    }
    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        address = cluster.scheduler_address
        assert study("NB", scheduler=address).equals(study("NB"))
        with Client(cluster) as client:
            assert [*client.run(lambda dask_worker: dask_worker.state.executed_count).values()] == [
                2
            ]
        monkeypatch.setattr(workers, "PATIENCE", 3)
        with pytest.raises(ValueError, match="lost its workers.*resume"):
            study(
                "NB",
                folds=10,
                scheduler=address,
                out_dir=tmp_path,
                progress=lambda _: cluster.scale(0),
            )
    assert study("NB", folds=10, out_dir=tmp_path).equals(study("NB", folds=10))
