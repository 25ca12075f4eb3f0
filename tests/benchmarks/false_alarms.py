"""Store how often each test names a winner between two equally good NBs, and two such 1-NNs.

Needs numba. Run from the repository's root: python -m tests.benchmarks.false_alarms
"""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.stats import ttest_rel

from rolab import stats
from rolab.comparison.pairs import lead_of
from rolab.comparison.trial import ALPHA
from rolab.experiments.mcnemar_studies import FOLDER, SIMULATED
from rolab.stats.mcnemar import P_VALUE
from tests.benchmarks.stand_ins import StandIn
from tests.benchmarks.verdicts import FIRST_SEED, draw, quick_trial

ROWS, SIGNALS = 200, (0.0, 0.25, 1.0)
TRIALS = 4000  # a rate near 5% is then known to 0.7 points, at two standard errors
FORMS = {"corrected": "McNemar z", "exact": "McNemar exact", "mid-p": "McNemar mid-p"}
REPEATED = "10 × 10 folds"


def alarms(learner, signal, seed):
    rng = np.random.default_rng([FIRST_SEED + seed, round(100 * signal)])
    (X, y, rows), (X_new, y_new, _) = (draw(ROWS, "even", (signal, signal), rng) for _ in range(2))
    halves = np.hsplit(np.vstack([X, X_new]), 2)
    tested = [StandIn(learner, half, np.r_[y, y_new]).predict(rows, rows + ROWS) for half in halves]
    trial = quick_trial([learner], X, y, rows, rng)
    right = [trial.right[name] for name in trial.methods]
    designs = {"one test set": tested == y_new, "pooled folds": [each[0] for each in right]}
    p = {
        (design, name): P_VALUE[form](int(np.sum(a > b)), int(np.sum(a < b)))
        for design, (a, b) in designs.items()
        for form, name in FORMS.items()
    }
    folds = trial.fold + 10 * np.arange(10)[:, None]
    a, b = (np.bincount(folds.ravel(), each.ravel()) / (ROWS / 10) for each in right)
    p[REPEATED, "ordinary t-test"] = ttest_rel(a, b).pvalue
    p[REPEATED, "corrected t-test"] = stats.corrected_t_test(a, b).p_value
    p[REPEATED, "compare"] = lead_of(trial, *trial.methods).p_value
    return {test: p_value <= ALPHA for test, p_value in p.items()}


def false_alarms(learner, signal):
    raised = Parallel(-1)(delayed(alarms)(learner, signal, seed) for seed in range(TRIALS))
    counts = [(*test, sum(each[test] for each in raised)) for test in raised[0]]
    table = pd.DataFrame(counts, columns=["design", "test", "alarms"])
    return table.assign(signal=signal, trials=TRIALS)


if __name__ == "__main__":
    for learner, study in zip(["NB", "1-NN"], SIMULATED, strict=True):
        table = pd.concat(false_alarms(learner, signal) for signal in SIGNALS)
        table.to_csv(FOLDER / f"{study}.csv", index=False, float_format="%g", lineterminator="\n")
