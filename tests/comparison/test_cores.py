"""A comparison on several cores."""

import os

import psutil
import pytest
from pandas.testing import assert_frame_equal
from sklearn.naive_bayes import GaussianNB

import rolab
from rolab.comparison import fits
from tests.comparison.test_compare import quietly

pytestmark = pytest.mark.slow


@pytest.fixture
def sent(monkeypatch):
    """The methods that went to workers, who here are worth starting for any job."""
    names, on_cores = set(), fits.on_cores

    def watched(n_jobs, advice, tasks):
        tasks = list(tasks)
        names.update(task.args[0] for task in tasks)
        return on_cores(n_jobs, advice, iter(tasks))

    monkeypatch.setattr(fits, "on_cores", watched)
    monkeypatch.setattr(fits, "TIMED", -1)
    monkeypatch.setattr(fits, "WORTH_WORKERS", -1)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    return names


class Local(GaussianNB):
    def fit(self, X, y):
        if os.getpid() != int(os.environ["HOME_PROCESS"]):
            raise ValueError("I was sent away.")
        return super().fit(X, y)


def test_workers_give_the_same_results(sent):
    methods = ["S-Bagging", "Logistic", "AdaBoostM1 (S)"]
    alone = quietly("glass", methods, folds=3, n_jobs=1)
    assert not sent
    shared = quietly("glass", methods, folds=3, n_jobs=2)
    assert sent == set(methods) and shared.verdict == alone.verdict
    for table in ("scores", "pairs", "predictions", "fold_scores"):
        assert_frame_equal(getattr(shared, table), getattr(alone, table), check_exact=True)


def test_own_code_stays_in_the_process_unless_jobs_are_asked_for(sent, monkeypatch):
    monkeypatch.setenv("HOME_PROCESS", str(os.getpid()))
    methods = {"NB": "NB", "own": Local(), "inside": rolab.Bagging(Local(), n_estimators=2)}
    quietly("iris", methods, folds=2)
    assert not sent & {"own", "inside"}
    quietly("iris", {"NB": "NB", "theirs": GaussianNB()}, folds=2, n_jobs=2)
    assert "theirs" in sent


def test_cancelling_stops_the_workers(sent):
    working = set()

    def cancel(share):
        if sent:
            working.update(
                p for p in psutil.Process().children() if "LokyProcess" in str(p.cmdline())
            )
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rolab.compare("sonar", ["NB", "Forest"], n_jobs=2, progress=cancel)
    assert working and psutil.wait_procs(working, timeout=30)[1] == []


@pytest.mark.parametrize("n_jobs", [0, -2, 1.5, "all"])
def test_a_number_of_jobs_that_makes_no_sense_is_refused(n_jobs):
    with pytest.raises(ValueError, match="number of jobs"):
        quietly("iris", ["NB"], n_jobs=n_jobs)
