"""How often `compare` names a winner: between equally good methods, and when one is better.

Each table has four normal features. One NB sees the first two, and another the last two.
Run from the repository's root: python -m tests.benchmarks.verdicts [TRIALS]
"""

import sys

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import rolab
from rolab.experiments.comparison import ALPHA, BASELINE, METRICS, Trial, run_trial
from rolab.experiments.duels import duels, trial_pairs
from rolab.experiments.false_alarms import Blinkered
from rolab.experiments.trial_scores import share_interval

RIVALS = {"a": Blinkered((0, 1)), "b": Blinkered((2, 3))}
# The sizes of the groups, and the share of the groups that are in the rarer class.
DESIGNS = {
    "200 rows": ([1] * 200, 0.5),
    "200 rows, 20% rare": ([1] * 200, 0.2),
    "40 groups of 5": ([5] * 40, 0.5),
    "60 groups of 1 to 10, 30% rare": ([*range(1, 11)] * 6, 0.3),
}
# How far apart the classes' means are, in a's features and in b's.
EQUAL, UNEQUAL = [(0, 0), (0.25, 0.25), (0.5, 0.5), (1, 1)], [(0.4, 0), (0.5, 0), (1, 0.5)]
SEEDS = range(10_000, 1_000_000)  # the rule was chosen on others


def table(design, gaps, seed):
    sizes, rare = DESIGNS[design]
    rng, group = np.random.default_rng(seed), np.arange(len(sizes)).repeat(sizes)
    y = rng.permutation(np.arange(len(sizes)) < rare * len(sizes))[group].astype(int)
    X = rng.normal(size=(len(sizes), 4))[group] + np.repeat(gaps, 2) * y[:, None]
    if max(sizes) == 1:
        return rolab.Dataset(X, y), None
    return rolab.Dataset(X + 0.3 * rng.normal(size=X.shape), y), group


def outcomes(design, gaps, seed):
    data, groups = table(design, gaps, seed)
    ran, rows = run_trial(RIVALS, data, groups=groups), []
    for metric in METRICS if DESIGNS[design][1] < 0.5 else METRICS[:1]:
        trial = Trial(ran.run, ran.right, ran.fold, groups, metric)
        pair = trial_pairs(trial).iloc[0]
        is_first_run_alike = (pair.only_a - pair.only_b) * pair.difference > 0
        against = duels(trial, [(name, BASELINE) for name in RIVALS])
        is_named = pd.notna(pair.winner) and pair.winner in set(against.winner)
        score, low, high = share_interval(trial, trial.right["a"], trial.weights(metric))
        rows.append(
            {"design": design, "metric": metric, "gaps": gaps, "winner": pd.notna(pair.winner)}
            | {"released": is_first_run_alike and max(pair.p_holm, pair.t_p_holm) <= ALPHA}
            | {"verdict": is_named, "score": score, "low": low, "high": high}
        )
    return rows


def main(trials):
    cases = [(design, gaps) for design in DESIGNS for gaps in EQUAL]
    cases += [(design, gaps) for design in list(DESIGNS)[:2] for gaps in UNEQUAL]
    jobs = (delayed(outcomes)(*case, seed) for case in cases for seed in SEEDS[:trials])
    found = pd.DataFrame([row for rows in Parallel(-1)(jobs) for row in rows])
    keys = ["design", "metric", "gaps"]
    usual = found.groupby(keys).score.transform("mean")
    found["covered"] = usual.between(found.low - 1e-9, found.high + 1e-9)
    print(f"Per cent of {trials} tables. 'released' is McNemar's first run alone, at 0.05.")
    print("'winner' is the pair's. 'verdict' is a winner that also beats the baseline.")
    print("'covered' is how often a's interval holds its mean score over all of the tables.")
    shares = found.groupby(keys, sort=False)[["winner", "verdict", "released", "covered"]].mean()
    print((100 * shares).round(1).to_string())


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
