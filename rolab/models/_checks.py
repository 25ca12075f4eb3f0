"""The boundary: users' tables, labels, weights and arguments are checked here, and only here."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from rolab._checks import check_choice, check_count, check_share
from rolab.datasets.dataset import ENOUGH_LABELS, feature_table
from rolab.models._data import Data
from rolab.models._encoding import Encoding
from rolab.models._outermost import current_sides
from rolab.models._schema import Schema, Table, rows_of


def check_training(X: Any, y: Any, sample_weight: Any) -> tuple[Data, np.ndarray]:
    """The training rows, and their weights."""
    given, labels = _as_given(X), _labels(y)
    if len(given) != len(labels):
        raise ValueError(f"X has {len(given)} rows but y has {len(labels)} values.")
    weights = _weights(sample_weight, len(labels))
    if not weights.all():  # a row of weight 0 must leave no trace, not even its class or category
        kept = np.flatnonzero(weights)
        given, labels, weights = rows_of(given, kept), labels[kept], weights[kept]
    classes, codes = np.unique(labels, return_inverse=True)
    table = _features(given)
    schema = Schema(table, classes, given)
    values = schema.encode(table)
    return Data(Encoding(schema, values, weights), values, codes, lambda: given), weights


def check_new_rows(X: Any, encoding: Encoding, model: str) -> Data:
    given, schema = _as_given(X), encoding.schema
    if schema.is_frame and isinstance(given, pd.DataFrame):
        absent = [name for name in schema.names if name not in given.columns]
        if absent:
            raise ValueError(f"X lacks the column {absent[0]!r}, which the model was trained on.")
        given = given[list(schema.names)]
    if given.shape[1] != len(schema.names):
        raise ValueError(
            f"X has {given.shape[1]} features, but {model} is expecting "
            f"{len(schema.names)} features as input."
        )
    table = _features(given)
    values = schema.encode(table)
    if current_sides() is None:  # a member, or a fold, may well have met only some labels
        _check_labels_are_known(table, values, encoding)
    if schema.is_frame and not isinstance(given, pd.DataFrame):
        given = pd.DataFrame(given, columns=list(schema.names)).infer_objects()
    return Data(encoding, values, given=lambda: given if schema.is_frame else np.asarray(given))


def _check_labels_are_known(table: Table, values: np.ndarray, encoding: Encoding) -> None:
    """A new label counts as missing. A column of nothing else is a mistake, unless it is an id."""
    is_all_missing = np.isnan(values[:, encoding.nominal]).all(axis=0)
    for j in encoding.nominal[is_all_missing & encoding.labels_repeat]:
        labels = pd.DataFrame(table).iloc[:, j].dropna()
        if len(labels) >= ENOUGH_LABELS:
            name, known = encoding.schema.names[j], encoding.schema.categories[j]
            raise ValueError(
                f"Column {name!r} holds no label that it held in training: it has "
                f"{labels.tolist()[0]!r}, where it had {known.tolist()[0]!r}. Spell them alike. "
                "If they really are all new, drop the column before you fit."
            )


def _as_given(X: Any) -> Table:
    """The user's DataFrame or array. Anything else is made an array."""
    if isinstance(X, pd.DataFrame):
        return X
    if isinstance(X, list | tuple | np.ndarray):
        cells = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
        is_plain = type(X) is np.ndarray and X.dtype.kind in "biuf"
        if cells.ndim == 2 and cells.size and (is_plain or _holds_text(cells)):
            return cells
    return check_array(X, dtype=float, ensure_all_finite=False, input_name="X")


def _holds_text(cells: np.ndarray) -> bool:
    return cells.dtype.kind in "OU" and any(isinstance(cell, str) for cell in cells.flat)


def _features(given: Table) -> Table:
    """Float and Categorical columns, or a float array when the table is an array of numbers."""
    if isinstance(given, pd.DataFrame) or given.dtype.kind in "OU":
        return feature_table(given)
    numbers = np.asarray(given, dtype=float)
    if np.isinf(numbers).any():
        row, column = np.argwhere(np.isinf(numbers))[0]
        raise ValueError(f"X has an infinity in row {row}, column {column}: NaN means missing.")
    return numbers


def _labels(y: Any) -> np.ndarray:
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None.")
    labels = column_or_1d(np.asarray(y), warn=True)
    if pd.isna(labels).any():
        raise ValueError(f"y has no class (NaN) in row {np.flatnonzero(pd.isna(labels))[0]}.")
    if labels.dtype == object and len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError("y mixes text and numbers: its classes must be all of one kind.")
    if labels.dtype == object and len(labels) and not isinstance(labels[0], str):
        labels = np.array(labels.tolist())
    if labels.dtype.kind not in "iub":
        check_classification_targets(labels)
    return labels


def _weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    if sample_weight is None:
        return np.ones(n_rows)
    weights = np.array(np.asarray(sample_weight), dtype=float)
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight has shape {weights.shape}, but X has {n_rows} rows.")
    bad = np.flatnonzero(~np.isfinite(weights) | (weights < 0))
    if len(bad):
        raise ValueError(f"sample_weight is {weights[bad[0]]} in row {bad[0]}: use 0 or more.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero, so there is nothing to learn from.")
    are_shares = np.isclose(weights.sum(), 1)  # as scikit-learn's AdaBoost gives them
    return weights * np.count_nonzero(weights) if are_shares else weights


def check_random_state(random_state: Any) -> np.random.Generator:
    if isinstance(random_state, np.random.RandomState):  # scikit-learn's older kind
        random_state = random_state.randint(2**31 - 1)
    elif random_state is not None and not isinstance(random_state, np.random.Generator):
        check_count("random_state", random_state, least=0)
    return np.random.default_rng(random_state)


def check_estimator(name: str, estimator: Any) -> None:
    if estimator is None:
        return
    usable = all(hasattr(estimator, needed) for needed in ("fit", "predict", "get_params"))
    has_tags = hasattr(estimator, "__sklearn_tags__")
    if isinstance(estimator, type) or not usable or (has_tags and is_regressor(estimator)):
        raise ValueError(
            f"{name} must be a scikit-learn classifier, such as DecisionTreeClassifier(), "
            f"not {estimator!r}."
        )
    if hasattr(estimator, "_check_options"):
        estimator._check_options()


def _check_smoothing(name: str, smoothing: Any) -> None:
    if not isinstance(smoothing, Real) or not 0 < float(smoothing) < np.inf:
        raise ValueError(f"{name} must be a number above 0, not {smoothing!r}.")


def _check_oracle(name: str, oracle: Any) -> None:
    if isinstance(oracle, type):
        raise ValueError(f"{name} must be an object, not a class: {oracle.__name__}().")
    is_oracle = hasattr(oracle, "fit") and hasattr(oracle, "side")
    if not is_oracle and oracle not in ["linear", "spherical", "mixed"]:
        raise ValueError(
            f'{name} must be "linear", "spherical", "mixed" or an object with fit(points, rng) '
            f"and side(points), not {oracle!r}."
        )


CHECKS: dict[str, Callable[[str, Any], object]] = {
    "estimator": check_estimator,
    "final_estimator": check_estimator,
    "feature_share": check_share,
    "n_estimators": check_count,
    "numeric": partial(check_choice, options=["density", "weka"]),
    "oracle": _check_oracle,
    "smoothing": _check_smoothing,
    "subcommittee_size": check_count,
}
