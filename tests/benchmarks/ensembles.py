"""The ensembles beside scikit-learn's, and how their time and memory grow. For Linux or macOS.

Run: python tests/benchmarks/ensembles.py
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.naive_bayes import GaussianNB
from threadpoolctl import threadpool_limits

import rolab
from rolab.experiments.runner import EncodedData
from rolab.experiments.stored import table_methods
from rolab.experiments.study import run_fold


def seconds(model, X, y, tries=3):
    """The least CPU time to fit and predict."""
    times = []
    for _ in range(tries):
        start = time.process_time()
        model.set_params(random_state=0).fit(X, y).predict_proba(X)
        times.append(time.process_time() - start)
    return min(times)


def made_up(n_rows, n_columns):
    """Two overlapping clouds of different spread, on which boosting does not stop early."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n_rows)
    shared = rng.normal(size=(n_rows, 1))
    return rng.normal(0.3 * y[:, None], 1 + 0.1 * y[:, None], (n_rows, n_columns)) + shared, y


def beside_scikit_learn():
    for name in ("glass", "sonar", "waveform"):
        data = rolab.load(name)
        X, y = data.X.to_numpy(), data.y.cat.codes.to_numpy()
        for ours, theirs in (
            (rolab.Bagging(), BaggingClassifier(GaussianNB(), n_estimators=25)),
            (rolab.AdaBoostM1(), AdaBoostClassifier(GaussianNB(), n_estimators=25)),
        ):
            # For each member, because the two kinds of boosting stop after different rounds.
            mine = seconds(ours, X, y) / len(ours.members_)
            other = seconds(theirs, X, y) / len(theirs.estimators_)
            print(f"{type(ours).__name__} on {name}: {other / mine:.1f}× scikit-learn's speed")


def ten_times_the_rows():
    for name in ("S-Bagging", "S-MultiBoost (W)", "S-Decorate"):
        cost = []
        for n_rows in (4_000, 40_000):
            model = rolab.method(name, n_estimators=10)
            total = seconds(model, *made_up(n_rows, 20), tries=2)
            cost.append(total / len(getattr(model, "trials_", model.members_)))
        print(
            f"{name}: 40,000 rows cost {cost[1] / cost[0]:.1f}× the time of 4,000, for each round"
        )


def a_worker_on_letter():
    data = EncodedData.of("letter")
    run_fold(table_methods(2), data, data.split(10)[0])


def s_bagging_on_200_000_by_50():
    seconds(rolab.method("S-Bagging"), *made_up(200_000, 50), tries=1)


def nb_on_two_columns_of_1000_values():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(1000, size=(100_000, 2))).map("v{}".format)
    rolab.cross_predict(["NB"], rolab.Dataset(X, rng.integers(2, size=len(X))))


def peak_megabytes(work):
    with threadpool_limits(1):
        work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    for work in (a_worker_on_letter, s_bagging_on_200_000_by_50, nb_on_two_columns_of_1000_values):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            print(f"{work.__name__}: {fresh.submit(peak_megabytes, work).result():.0f} MB at most")
    with threadpool_limits(1):
        beside_scikit_learn()
        ten_times_the_rows()
