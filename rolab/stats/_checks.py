"""Input checks for the statistics, kept here so that the formulas stay short."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rolab._checks import check_count

FRACTION = re.compile(r"\d*[.,]0*[1-9]\d*|\d.*e-\d+")
# A list, array or Series, with one entry per row (or per data set, or per fold).
Column = Iterable[Any]
# Several classifiers' predictions: a DataFrame's columns, a dict's values, or a list's items.
Predictions: TypeAlias = pd.DataFrame | Mapping[Any, Column] | Iterable[Column]


def aligned(columns: Sequence[tuple[str, Any]]) -> list[np.ndarray]:
    """The named columns as object arrays, once it is clear that their entries pair up."""
    arrays = [np.asarray(values, dtype=object) for _, values in columns]
    first = columns[0][0]
    for (name, _), array in zip(columns, arrays, strict=True):
        if array.ndim != 1:
            raise ValueError(f"{name} must be one flat list of values; its shape is {array.shape}.")
        if len(array) != len(arrays[0]):
            raise ValueError(
                f"{first} and {name} differ in length: {len(arrays[0])} against {len(array)}."
            )
        if len(array) == 0:
            raise ValueError(f"{name} is empty.")
        if pd.isna(array).any():
            raise ValueError(f"{name} has a missing value at position {pd.isna(array).argmax()}.")
    same_index(columns)
    return arrays


def same_index(columns: Sequence[tuple[str, Any]]) -> None:
    indexed = [(n, v.index) for n, v in columns if isinstance(v, pd.Series | pd.DataFrame)]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {name} have different indexes, so their rows may not pair "
                "up. Reindex one like the other, or pass .to_numpy() to pair them by position."
            )


def labels(*columns: tuple[str, Column]) -> list[np.ndarray]:
    """Aligned class labels, all text or all numbers: 1 and "1" would silently never match."""
    arrays = aligned(columns)
    example = {}
    for (name, _), array in zip(columns, arrays, strict=True):
        for label in pd.unique(array):
            is_text = isinstance(label, str)
            example[is_text] = (name, str(label) if is_text else label)
    if len(example) == 2:
        (text_name, text), (other_name, other) = example[True], example[False]
        raise ValueError(
            f"The labels are of different types: {text_name} has text such as {text!r}, but "
            f"{other_name} has values such as {other}. Convert them to one type."
        )
    for (name, _), array in zip(columns[1:], arrays[1:], strict=True):
        _same_classes((columns[0][0], arrays[0]), (name, array))
    if True in example or len(arrays) == 1:
        return arrays
    first_seen: dict[Any, Any] = {}  # True and 1 are one class, though pandas tells them apart
    return [np.array([first_seen.setdefault(x, x) for x in array], object) for array in arrays]


def _same_classes(first: tuple[str, np.ndarray], second: tuple[str, np.ndarray]) -> None:
    """A classifier may name a class that no row has. But not in place of those that they have."""
    known, given = list(pd.unique(first[1])), list(pd.unique(second[1]))
    foreign, n = sorted(set(given) - set(known), key=str), len(first[1])
    spellings = {str(label).strip().casefold() for label in known}
    is_respelt = any(str(label).strip().casefold() in spellings for label in foreign)
    has_fractions = [any(FRACTION.fullmatch(str(x)) for x in xs) for xs in (known, foreign)]
    is_recoded = len(foreign) == len(given) > 1 < len(known) < n
    # Such as 0 to 2 for 1 to 3: it often gives a label that the truth lacks, and never one it has.
    is_part_recoded = len(known) > 1 and all(
        np.sum(~np.isin(column[1], others)) >= 5
        for column, others in [(first, given), (second, known)]
    )
    if is_respelt or has_fractions == [False, True] or is_recoded or is_part_recoded:
        unsaid = [label for label in known if label not in given]
        shown = [
            ", ".join(map(repr, np.array(xs[:3]).tolist())) for xs in (unsaid or known, foreign)
        ]
        raise ValueError(
            f"The labels do not match: {first[0]} has {shown[0]}, but {second[0]} has {shown[1]}. "
            "Give classes, not probabilities, and spell them alike."
        )


def label_table(truth: Column, predictions: Predictions) -> tuple[np.ndarray, pd.DataFrame]:
    """The true labels (rows,) and the predicted ones (rows, classifiers)."""
    if isinstance(predictions, pd.DataFrame | Mapping):
        named = list(predictions.items())
    else:
        named = list(enumerate(predictions))
    if len(named) < 2:
        raise ValueError(f"Give the predictions of at least two classifiers, not {len(named)}.")
    names = [name for name, _ in named]
    _no_repeats(pd.Index(names), "classifier")
    true, *predicted = labels(("truth", truth), *((f"classifier {n!r}", p) for n, p in named))
    return true, pd.DataFrame(np.column_stack(predicted), columns=names, dtype=object)


def differences(a: Column, b: Column) -> np.ndarray:
    """a − b, for two aligned columns of scores."""
    first, second = aligned([("a", a), ("b", b)])
    return _numbers("a", first) - _numbers("b", second)


def part_leads(lead: float, leads: Any, cases: float, least_error: float | None) -> np.ndarray:
    numbers = np.atleast_2d(_numbers("part_leads", leads))
    if numbers.ndim != 2 or numbers.shape[0] < 1 or numbers.shape[1] < 2:
        raise ValueError(
            "part_leads needs a row for each split, and a column for each of two or more parts: "
            f"its shape is {numbers.shape}."
        )
    if max(abs(_numbers("lead", lead)), abs(numbers).max()) > 1 + 1e-9:
        raise ValueError("A lead lies between −1 and 1: give shares, and not percentages.")
    if not _numbers("cases", cases) >= 1:
        raise ValueError(f"cases must be at least 1, not {cases!r}.")
    if least_error is not None and not _numbers("least_error", least_error) > 0:
        raise ValueError(f"least_error must be above 0, not {least_error!r}.")
    return numbers


def _numbers(name: str, values: Any) -> np.ndarray:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}.") from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} has a missing or infinite value.")
    return numbers


def _no_repeats(names: pd.Index, kind: str) -> None:
    if names.has_duplicates:
        raise ValueError(f"The {kind} {names[names.duplicated()][0]!r} appears twice.")


def score_table(scores: pd.DataFrame, *, min_methods: int = 1) -> pd.DataFrame:
    """A complete table of numbers, data sets by methods."""
    table = pd.DataFrame(scores)
    if len(table) == 0 or table.shape[1] < min_methods:
        raise ValueError(
            f"scores needs at least one data set (row) and {min_methods} method(s) (columns); "
            f"its shape is {table.shape}."
        )
    _no_repeats(table.columns, "method")
    if not all(dtype == np.float64 for dtype in table.dtypes):
        table = table.apply(pd.to_numeric, errors="coerce").astype(float)
    for row, column in np.argwhere(~np.isfinite(table.to_numpy())):
        raise ValueError(
            f"The score of method {table.columns[column]!r} on data set {table.index[row]!r} is "
            "missing or not a number. Ranks need every method on every data set."
        )
    return table


def probabilities(truth: Column, proba: Any, classes: Column | None) -> list[np.ndarray]:
    """The true labels (rows,), the probabilities (rows, classes) and the classes (classes,)."""
    (true,) = labels(("truth", truth))
    same_index([("truth", truth), ("proba", proba)])
    if classes is None:
        classes = proba.columns if isinstance(proba, pd.DataFrame) else np.unique(true)
    order = np.array(list(classes), dtype=object)
    numbers = _numbers("proba", proba)
    if numbers.shape != (len(true), len(order)):
        raise ValueError(
            f"proba has shape {numbers.shape}, but there are {len(true)} rows and {len(order)} "
            "classes. Name its columns with classes=."
        )
    is_off = (numbers < 0).any(axis=1) | (abs(numbers.sum(axis=1) - 1) > 0.01 * len(order))
    if is_off.any():  # the slack is for probabilities that were rounded
        raise ValueError(
            f"proba does not hold probabilities: row {is_off.argmax()} is "
            f"{numbers[is_off.argmax()][:5].tolist()}. Each is 0 or more, and a row adds up to 1."
        )
    for label in set(true) - set(order):
        raise ValueError(f"proba has no column for the class {label!r}; see classes=.")
    return [true, numbers, order]


def p_values(values: Column) -> np.ndarray:
    numbers = _numbers("p_values", values)
    if numbers.ndim != 1 or ((numbers < 0) | (numbers > 1)).any():
        raise ValueError("p_values must be a flat list of numbers between 0 and 1.")
    return numbers


def pair_names(a: Column, b: Column, names: tuple[str, str] | None) -> tuple[str, str]:
    """The names given, else those of two named Series, else "a" and "b"."""
    if names is None:
        first, second = getattr(a, "name", None), getattr(b, "name", None)
        usable = isinstance(first, str) and isinstance(second, str) and first != second
        return (str(first), str(second)) if usable else ("a", "b")
    if len(names) != 2 or names[0] == names[1]:
        raise ValueError(f"names must be two different names, not {names!r}.")
    return names[0], names[1]


def level(alpha: float) -> float:
    if not (isinstance(alpha, float) and 0 < alpha < 1):
        raise ValueError(f"alpha must lie between 0 and 1, such as 0.05, not {alpha!r}.")
    return alpha


def cells(**counts: int) -> dict[str, int]:
    checked = {name: check_count(name, value, least=0) for name, value in counts.items()}
    if not any(checked.values()):
        raise ValueError("The table is empty: all of its counts are 0.")
    return checked
