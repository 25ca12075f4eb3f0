"""Lesson 09's exercises."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp

from rolab import stats
from rolab.course.content import Exercise
from rolab.lessons._shared.oracle_check import judge_oracle
from rolab.models.oracles import SphericalOracle

FEWEST_WORDS = 40
SECTIONS = ("replication", "idea", "limits")
REPORT = '''
report = {
    "record": (2, 2, 4),
    "p_value": 0.73,
    "shown_better": False,
    "replication": """My six methods came within two points of rolab's in mean accuracy. As in the
        paper, each ensemble ranked better with a spherical oracle than without. The order among
        the three oracle methods is not the paper's. I have only eight of its 35 sets, but I did
        not test whether that is the cause.""",
    "idea": """My oracle cuts one random feature between two random rows. I expected that to leave
        each side closer to a normal curve. Before the run I chose the S-Ensemble as the rival, and
        the two-tailed sign test at 0.05. No difference was shown, and the median gain was near
        zero. This was the only oracle that I tried on these sets.""",
    "limits": """With eight sets the sign test needs eight wins, so it has little power, and this
        does not show that the two oracles are equally good. The sets are small and numeric, and
        oracles do unusually well on them. A random forest is ahead of the S-Ensemble in the
        median. Next I would fix a list of thirty new sets.""",
}
'''


class MySphericalOracle:
    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        n_rows, n_features = points.shape
        size = rng.integers(math.ceil(n_features / 2), n_features + 1)
        self.columns_ = rng.permutation(n_features)[:size]
        self.centre_ = points[rng.integers(n_rows)]
        others = points[rng.integers(n_rows, size=7)]
        self.radius_ = np.median(self.distances(others))

    def distances(self, points: np.ndarray) -> np.ndarray:
        return np.linalg.norm((points - self.centre_)[:, self.columns_], axis=1)

    def side(self, points: np.ndarray) -> np.ndarray:
        return self.distances(points) <= self.radius_


class MyIdea:
    """Cuts one random column, between the values of two random rows."""

    def fit(self, points: np.ndarray, rng: np.random.Generator) -> None:
        self.column = rng.integers(points.shape[1])
        self.threshold = rng.choice(points[:, self.column], size=2).mean()

    def side(self, points: np.ndarray) -> np.ndarray:
        return points[:, self.column] <= self.threshold


def _spheres(kind: Any, points: np.ndarray) -> pd.DataFrame:
    """What can be seen of many draws from outside, whatever the oracle calls its parts."""
    rng, seen = np.random.default_rng(0), []
    for _ in range(300):
        oracle = kind()
        oracle.fit(points, rng)
        inside = np.asarray(oracle.side(points))
        moved = points[inside.argmax()] + 1000 * np.eye(points.shape[1])  # far along each feature
        seen.append({"share": inside.mean(), "features": np.sum(~np.asarray(oracle.side(moved)))})
    return pd.DataFrame(seen)


def _judge_sphere(answer: Any) -> str | None:
    if complaint := judge_oracle(answer):
        return complaint
    points = np.random.default_rng(0).random((200, 5)) ** 4  # skewed, so a mean is no median
    got, ours = _spheres(answer, points), _spheres(SphericalOracle, points)
    sizes = sorted(got["features"].unique().tolist())
    if sizes == [0]:
        return "A point that is very far away gets True. True is for the inside of the sphere."
    if sizes != [3, 4, 5]:
        return (
            f"With 5 features, your spheres use {sizes} of them. At least 50% means 3, 4 or 5: "
            "draw the number first, and then that many different features."
        )
    if ks_2samp(got["share"], ours["share"]).statistic > 0.14:
        shares = (f"{s.mean():.0%} ± {s.std():.0%}" for s in (got["share"], ours["share"]))
        return (
            "Your spheres hold {} of the rows, and rolab's {}. The radius is the median distance "
            "from the centre to 7 random rows, in the chosen features alone."
        ).format(*shares)
    return None


def _judge_report(report: Any, scores: Any = None) -> str | None:
    """Hold the facts against the student's own run. The words are for a reader, and the rubric."""
    keys = ["record", "p_value", "shown_better", *SECTIONS]
    if not isinstance(report, Mapping) or not report.keys() >= set(keys):
        return f"The report must be a dict with the keys {', '.join(keys)}."
    if len(blank := [key for key in keys if report[key] is ...]) == len(keys):
        raise NotImplementedError
    if not isinstance(scores, pd.DataFrame) or not {"My-Ensemble", "S-Ensemble"} <= {*scores}:
        return "There are no results yet. Press Run in the last panel, and then check again."
    if blank:
        return f"Still to fill in: {', '.join(blank)}."
    test = stats.sign_test(scores["My-Ensemble"], scores["S-Ensemble"])
    if not np.array_equal(report["record"], [test.wins, test.ties, test.losses]):
        return "`record` is not the (wins, ties, losses) of My-Ensemble against the S-Ensemble."
    p_value = report["p_value"]
    if not isinstance(p_value, Real) or abs(float(p_value) - test.p_value) > 0.005:
        return "`p_value` is not the two-tailed sign test's. Give it to two decimals or more."
    if report["shown_better"] != (test.significant and test.wins > test.losses):
        return "`shown_better` is True just when your oracle has more wins, and p is at most 0.05."
    for key in SECTIONS:
        if not isinstance(report[key], str) or len(report[key].split()) < FEWEST_WORDS:
            return f"The facts are right. Now write `{key}`, in {FEWEST_WORDS} words or more."
    return None


EXERCISES = {
    "MySphericalOracle": Exercise(
        MySphericalOracle,
        judge=_judge_sphere,
        is_piece=True,
        hints=[
            "`rng.integers(low, high + 1)` draws the number of features. The first so many of "
            "`rng.permutation(n_features)` are the features.",
            "Keep the features, the centre and the radius on `self`. Measure every distance in "
            "those features alone: `(points - centre)[:, features]`.",
        ],
    ),
    "MyIdea": Exercise(
        MyIdea,
        judge=judge_oracle,
        is_piece=True,
        hints=[
            "You may start from your oracle of lesson 02, and change one thing about it.",
            "Some ideas: two features and not one; a cut at the median; a box; a cut across the "
            "direction in which two random features vary together.",
        ],
    ),
    "report": Exercise(
        REPORT,
        judge=_judge_report,
        hints=[
            "The cell above the report prints your record and your p-value.",
            "The solution reports on the reference versions. Copy its shape, and not its facts.",
        ],
    ),
}
