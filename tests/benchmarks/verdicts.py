"""How often `compare`'s test names a winner: between equally good methods, and when one is better.

Each method sees two normal features of its own. Needs numba: pip install -e ".[benchmarks]".
Run from the repository's root: python -m tests.benchmarks.verdicts [PART ...] [TRIALS]
The parts are pairs, sites, nine, power and itself.
"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, ClassifierMixin

import rolab
from rolab.comparison.pairs import beats_all, lead_of
from rolab.comparison.parts import Parts, can_be_tested
from rolab.comparison.scores import share_interval
from rolab.comparison.trial import ALPHA, METRICS, Trial, usual_repeats
from rolab.experiments.cross_validation import CrossPrediction
from tests.benchmarks.stand_ins import LEARNERS, StandIn

# The sizes of the groups, over and over, and the share of the groups in the rarer class.
DESIGNS = {"even": ([1], 0.5), "rare": ([1], 0.2), "groups": ([1, 9, 3, 7, 5], 0.3)}
# How far apart the classes' means are. More rows need less to learn as much.
GAPS = {60: (0, 0.5, 1), 200: (0, 0.5, 1), 1000: (0.5,)}
# Groups that hold both classes: their sizes, over and over, and how far they differ.
SITES = {
    "alike sites": ([40], 0),
    "unlike sites": ([40], 0.5),
    "large sites": ([200], 0.5),
    "wild sites": ([40], 1.2),
    "uneven sites": ([10, 150, 30, 60, 20], 0.5),
}
FIRST_SEED = 1_000_000  # the rule was chosen on others


def draw(rows, design, gaps, rng):
    """Two columns for each gap, the classes, and each row's group."""
    if design in SITES:
        return draw_sites(rows, design, gaps, rng)
    pattern, rare = DESIGNS[design]
    sizes = np.resize(pattern, round(rows / np.mean(pattern)))
    unit = np.arange(len(sizes)).repeat(sizes)
    y = rng.permutation(np.arange(len(sizes)) < rare * len(sizes))[unit].astype(int)
    X = rng.normal(size=(len(sizes), 2 * len(gaps)))[unit] + np.repeat(gaps, 2) * y[:, None]
    return X + 0.3 * (design == "groups") * rng.normal(size=X.shape), y, unit


def draw_sites(n_sites, design, gaps, rng):
    """Each site has its own means, and its own gaps between the classes, and so its own lead."""
    pattern, spread = SITES[design]
    unit = np.arange(n_sites).repeat(np.resize(pattern, n_sites))
    y = rng.integers(2, size=len(unit))
    means, own_gaps = spread * rng.normal(size=(2, n_sites, 2 * len(gaps)))
    X = means[unit] + (np.repeat(gaps, 2) + own_gaps)[unit] * (y[:, None] - 0.5)
    return X + rng.normal(size=X.shape), y, unit


def deal(y, unit, rng):
    classes = y[np.unique(unit, return_index=True)[1]]
    place = np.lexsort((rng.random(len(classes)), classes)).argsort()
    return ((place + rng.integers(10)) % 10)[unit]


def quick_trial(learners, X, y, unit, rng):
    """What run_trial gives, from stand-ins. Method "NB 1" is an NB on the second two columns."""
    fold = np.array([deal(y, unit, rng) for _ in range(usual_repeats(len(y)))])
    parts, right = Parts.cut(y, unit, 10, rng.integers(2**31)), {}
    for learner in learners:
        for i, columns in enumerate(np.hsplit(X, X.shape[1] // 2)):
            name, method = f"{learner} {i}", StandIn(learner, columns, y)
            right[name], on_whole = method.cross_validate(0 * fold, fold)
            in_parts, on_parts = method.cross_validate(parts.part, parts.fold)
            if can_be_tested(on_whole, on_parts):
                parts.right[name] = in_parts
    run = CrossPrediction(pd.Series(y, dtype="category"), pd.DataFrame(), {}, pd.Series(fold[0]))
    return Trial(run, right, fold, None if unit.max() + 1 == len(y) else unit, parts=parts)


def pair(rng, rows, design, gaps, learners):
    trial = quick_trial(learners, *draw(rows, design, gaps, rng), rng)
    for metric in METRICS[:1] if design == "even" else METRICS:
        trial = replace(trial, metric=metric)
        for learner in learners:
            lead = lead_of(trial, f"{learner} 0", f"{learner} 1")
            is_right = gaps[0] == gaps[1] or lead.difference > 0
            score, low, high = share_interval(trial, f"{learner} 0", metric, trial.repeats)
            yield metric, learner, lead.p_value <= ALPHA and is_right, score, low, high


def nine(rng, rows, design, gaps, learners):
    X, y, unit = draw(rows, design, gaps[:1] * 9, rng)
    for learner in learners:
        trial = quick_trial([learner], X, y, unit, rng)
        yield "accuracy", learner, beats_all(trial, trial.leader)


class NearestInTwoColumns(ClassifierMixin, BaseEstimator):
    def __init__(self, first=0):
        self.first = first

    def fit(self, X, y):
        self.X_, self.y_ = X[:, self.first : self.first + 2], y
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        gaps = X[:, None, self.first : self.first + 2] - self.X_
        return self.y_[(gaps**2).sum(axis=2).argmin(axis=1)]


def itself(rng, rows, design, gaps, learners):
    data = rolab.Dataset(*draw(rows, design, gaps, rng)[:2])
    methods = {"a": NearestInTwoColumns(0), "b": NearestInTwoColumns(2)}
    result = rolab.compare(data, methods, independent=True, progress=False)
    yield "accuracy", "1-NN", result.pairs["winner"].notna().item()


def outcomes(experiment, setting, seed):
    rows, design, gaps, _ = setting
    rng = np.random.default_rng([seed, rows, len(design), round(100 * sum(gaps))])
    return [*experiment(rng, *setting)]


def rates(experiment, setting, trials):
    seeds = range(FIRST_SEED, FIRST_SEED + trials)
    found = Parallel(-1)(delayed(outcomes)(experiment, setting, seed) for seed in seeds)
    table = pd.DataFrame([row for rows in found for row in rows])
    table.columns = ["metric", "learner", "winner", "score", "low", "high"][: table.shape[1]]
    for metric, own in table.groupby("metric"):
        shares = own.groupby("learner", sort=False)["winner"].mean()
        line = ", ".join(f"{learner} {share:.1%}" for learner, share in shares.items())
        if "score" in own:  # does the interval hold the method's mean score over all tables?
            usual = own.groupby("learner")["score"].transform("mean")
            held = usual.between(own["low"] - 1e-9, own["high"] + 1e-9).groupby(own["learner"])
            line += f"; intervals hold at least {held.mean().min():.1%}"
        print(experiment.__name__, *setting[:3], f"{metric}, {trials} tables: {line}", flush=True)


EQUAL = [(n, design, (gap, gap), LEARNERS) for n in GAPS for design in DESIGNS for gap in GAPS[n]]
QUICKEST = ("NB", "stump")  # for 4,000 rows
FEW_GROUPS = [
    (n, design, (1, 1), QUICKEST if (n, design) == (20, "large sites") else LEARNERS)
    for n in (5, 10, 20)
    for design in SITES
] + [(5 * n, "groups", (1, 1), LEARNERS) for n in (5, 10, 20)]
PARTS = {
    "pairs": (pair, [*EQUAL, (4000, "even", (0.25, 0.25), QUICKEST)]),
    "sites": (pair, FEW_GROUPS),
    "nine": (nine, [(200, "even", (1, 1), LEARNERS)]),
    "power": (
        pair,
        [(200, "even", gaps, ["NB"]) for gaps in [(0.5, 0), (1, 0.5)]]
        + [(n, "unlike sites", (1.5, 0.3), ["NB"]) for n in (5, 10, 20)],
    ),
    "itself": (itself, [(200, "even", (0.5, 0.5), ["1-NN"])]),
}

if __name__ == "__main__":
    trials = next((int(word) for word in sys.argv[1:] if word.isdecimal()), 1000)
    for part in [word for word in sys.argv[1:] if not word.isdecimal()] or PARTS:
        experiment, settings = PARTS[part]
        for setting in settings:
            rates(experiment, setting, trials)
