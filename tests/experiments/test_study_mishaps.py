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
def test_a_value_inside_a_function_is_one_of_the_settings(make, tmp_path):
    def pipeline(n):
        return make_pipeline(FunctionTransformer(make(n)), GaussianNB())

    first = study(pipeline(1), out_dir=tmp_path)
    assert study(pipeline(1), out_dir=tmp_path, progress=pytest.fail).equals(first)
    with pytest.raises(ValueError, match="another study: mine "):
        study(pipeline(4), out_dir=tmp_path)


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
