"""The project's report, which is held against the student's own run."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from rolab import stats
from rolab.course import Exercise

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
    "report": Exercise(
        REPORT,
        judge=_judge_report,
        hints=[
            "The cell above the report prints your record and your p-value.",
            "The solution reports on the reference versions. Copy its shape, and not its facts.",
        ],
    ),
}
