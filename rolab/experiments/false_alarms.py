"""How often each test names a winner between two methods that are equally good.

Four features carry the same signal. One NB sees the first two and the other the last two, so
neither is better, and every significant difference is a false alarm.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from scipy.stats import ttest_rel

from rolab import stats
from rolab.datasets.dataset import Dataset
from rolab.experiments.comparison import ALPHA, run_trial
from rolab.experiments.duels import trial_pairs
from rolab.models._data import Data
from rolab.models.naive_bayes import NaiveBayes
from rolab.stats.mcnemar import P_VALUE

ROWS = 200
SIGNALS = (0.0, 0.25, 1.0)  # how far apart the classes' means are, in standard deviations
ONE_TEST_SET, POOLED, REPEATED = "one test set", "pooled folds", "10 × 10 folds"
FORMS = {"corrected": "McNemar z", "exact": "McNemar exact", "mid-p": "McNemar mid-p"}


class Blinkered(NaiveBayes):
    """Naive Bayes that sees only some of the columns."""

    def __init__(self, columns: tuple[int, ...]) -> None:
        super().__init__()
        self.columns = columns

    def _learn(self, data: Data, weights: np.ndarray, rng: np.random.Generator) -> Self:
        seen = np.isin(data.encoding.features, self.columns)
        return super()._learn(data.with_features(seen), weights, rng)

    def _joint_log_likelihood(self, data: Data) -> np.ndarray:
        return super()._joint_log_likelihood(data.encoded_by(self._encoding))


def draw_rows(n: int, signal: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    y = np.arange(n) % 2
    return rng.standard_normal((n, 4)) + signal * y[:, None], y


def alarms(signal: float, seed: int) -> dict[tuple[str, str], bool]:
    """Draw a new table, train both methods anew, and say which (design, test) names a winner."""
    rng = np.random.default_rng([seed, round(100 * signal)])
    rivals = {"a": Blinkered((0, 1)), "b": Blinkered((2, 3))}
    (X, y), (X_test, y_test) = draw_rows(ROWS, signal, rng), draw_rows(ROWS, signal, rng)
    held_out = stats.agreement(y_test, *(m.fit(X, y).predict(X_test) for m in rivals.values()))
    trial = run_trial(rivals, Dataset(X, y))
    pooled = trial_pairs(trial).iloc[0]
    p = {
        (design, name): P_VALUE[form](counts.only_a, counts.only_b)
        for design, counts in ((ONE_TEST_SET, held_out), (POOLED, pooled))
        for form, name in FORMS.items()
    }
    p[REPEATED, "ordinary t-test"] = ttest_rel(trial.fold_scores.a, trial.fold_scores.b).pvalue
    p[REPEATED, "corrected t-test"] = pooled["t_p_value"]
    raised = {test: bool(p_value <= ALPHA) for test, p_value in p.items()}
    return raised | {(REPEATED, "compare"): pd.notna(pooled["winner"])}


def false_alarms(signal: float, seeds: Sequence[int]) -> pd.DataFrame:
    """One row for each design and test: its alarms in so many trials."""
    raised = pd.DataFrame([pd.Series(alarms(signal, seed)) for seed in seeds])
    table = raised.sum().rename_axis(["design", "test"]).reset_index(name="alarms")
    return table.assign(signal=signal, trials=len(seeds))
