"""A comparison on several cores."""

import os

import psutil
import pytest
from pandas.testing import assert_frame_equal
from sklearn.naive_bayes import GaussianNB

import rolab
from rolab.comparison import fits
from tests.comparison.test_compare import quietly

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning"),
]


@pytest.fixture
def sent(monkeypatch):
    """The methods that went to workers, who here are worth starting for any job."""
    names, share_out = set(), fits.here_and_on_workers

    def watched(n_workers, tasks):
        names.update(task.args[0] for task in tasks)
        return share_out(n_workers, tasks)

    monkeypatch.setattr(fits, "here_and_on_workers", watched)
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
    quietly("iris", methods | {"Logistic": "Logistic"}, folds=2)
    assert sent - {"NB"} == {"Logistic"}
    quietly("iris", {"NB": "NB", "theirs": GaussianNB()}, folds=2, n_jobs=2)
    assert "theirs" in sent


def test_cancelling_stops_the_workers(sent):
    working, earlier = set(), set(psutil.Process().children())

    def cancel(share):
        if sent:
            started = set(psutil.Process().children()) - earlier
            working.update(each for each in started if "LokyProcess" in str(each.cmdline()))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rolab.compare("sonar", ["NB", "Forest"], n_jobs=2, progress=cancel)
    assert working and psutil.wait_procs(working, timeout=30)[1] == []


@pytest.mark.parametrize("n_jobs", [0, -2, 1.5, "all"])
def test_a_number_of_jobs_that_makes_no_sense_is_refused(n_jobs):
    with pytest.raises(ValueError, match="number of jobs"):
        quietly("iris", ["NB"], n_jobs=n_jobs)


class Dies(GaussianNB):
    def __init__(self, home=0):
        super().__init__()
        self.home = home

    def fit(self, X, y):
        if os.getpid() != self.home:
            os._exit(1)
        return super().fit(X, y)


def test_a_worker_that_dies_is_reported(sent):
    with pytest.raises(ValueError, match="A worker died"):
        quietly("iris", {"dies": Dies(os.getpid())}, n_jobs=2)
