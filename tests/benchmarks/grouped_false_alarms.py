"""How often compare(groups=) names a winner between two methods that are equally good.

Forty groups have five similar rows each. One NB sees two of four weak features, and one the others.
Run: python -m tests.benchmarks.grouped_false_alarms
"""

import numpy as np
from joblib import Parallel, delayed

import rolab
from rolab.experiments.comparison import run_trial, trial_pairs
from rolab.experiments.false_alarms import Blinkered

TRIALS = 1000


def names_a_winner(seed):
    rng, group = np.random.default_rng(seed), np.arange(40).repeat(5)
    y = group % 2
    X = rng.normal(size=(40, 4))[group] + 0.3 * rng.normal(size=(200, 4)) + 0.25 * y[:, None]
    rivals = {"a": Blinkered((0, 1)), "b": Blinkered((2, 3))}
    return trial_pairs(run_trial(rivals, rolab.Dataset(X, y), groups=group)).winner.notna().iloc[0]


if __name__ == "__main__":
    alarms = Parallel(-1)(delayed(names_a_winner)(seed) for seed in range(TRIALS))
    print(f"{sum(alarms)} false alarms in {TRIALS} trials")
