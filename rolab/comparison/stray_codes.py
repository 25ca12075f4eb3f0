"""Values such as -999, which stand for "not known" and were read as numbers."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from rolab._advice import option
from rolab.datasets.summary import some

ALL_ONE_DIGIT = re.compile(r"-?(\d)\1+\d?(\.\1+)?|-?9")  # 99, -999, 8888, 9998, 999.9
MOST_CODES = 3  # in one column
# How far from the other values, in multiples of their range.
FAR_FOR_A_CODE = 3
FAR_FOR_ANY_VALUE = 20
FEWEST_OTHERS = 10  # distinct values, to judge one that does not look like a code


def stray_codes(X: pd.DataFrame) -> Iterator[str]:
    """A caution for each value that lies far outside the range of the rest."""
    columns_with: dict[str, list[str]] = {}
    for name, column in X.select_dtypes(float).items():
        for text in _strays(np.unique(column.dropna())):
            columns_with.setdefault(text, []).append(f"“{name}”")
    for text, names in columns_with.items():
        mark = " Write it with the file's own decimal mark." if "." in text else ""
        yield (
            f"The value {text} in {some(dict.fromkeys(names))} lies far from all the others, and "
            "can ruin a mean. If it stands for “not known”, read the file with "
            f"{option('missing', [text], also_flag=True)}.{mark}"
        )


def _strays(values: np.ndarray) -> Iterator[str]:
    """Try the one, two or three values that are farthest from the median."""
    if not len(values):
        return
    by_distance = values[np.argsort(-abs(values - np.median(values)))]
    for n in range(1, min(MOST_CODES, len(values) - 2) + 1):
        farthest, others = by_distance[:n], by_distance[n:]
        texts = [f"{value:.15g}" for value in farthest]
        distance = abs(others - farthest[:, None]).min() / np.ptp(others)
        is_code = all(map(ALL_ONE_DIGIT.fullmatch, texts)) and distance > FAR_FOR_A_CODE
        is_extreme = len(others) >= FEWEST_OTHERS and distance > FAR_FOR_ANY_VALUE
        if is_code or is_extreme:
            yield from texts
