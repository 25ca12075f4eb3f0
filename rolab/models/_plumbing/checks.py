"""The boundary: users' tables, labels and weights are checked and encoded here, and only here."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from rolab.datasets.dataset import feature_table
from rolab.models._plumbing.rows import Rows
from rolab.models._plumbing.schema import Schema, Table, rows_of
from rolab.models._plumbing.space import Space
from rolab.models._plumbing.view import View, training_view


def check_training(X: Any, y: Any, sample_weight: Any) -> View:
    given, labels = _as_given(X), _labels(y)
    if len(given) != len(labels):
        raise ValueError(f"X has {len(given)} rows but y has {len(labels)} values.")
    weights = _weights(sample_weight, len(labels))
    if not weights.all():  # a row of weight 0 must leave no trace, not even its class or category
        kept = np.flatnonzero(weights)
        given, labels, weights = rows_of(given, kept), labels[kept], weights[kept]
    classes, codes = np.unique(labels, return_inverse=True)
    table = _features(given)
    schema = Schema.of(table, classes, given)
    return training_view(schema, schema.encode(table), codes, lambda: given, weights)


def check_new_rows(X: Any, space: Space, *, by_name: bool, model: str) -> Rows:
    given, schema = _as_given(X), space.schema
    if by_name and isinstance(given, pd.DataFrame):
        absent = [name for name in schema.names if name not in given.columns]
        if absent:
            raise ValueError(f"X lacks the column {absent[0]!r}, which the model was trained on.")
        given = given[schema.names]
    if given.shape[1] != len(schema.names):
        raise ValueError(
            f"X has {given.shape[1]} features, but {model} is expecting "
            f"{len(schema.names)} features as input."
        )

    def as_in_training() -> Table:
        if not schema.is_frame:
            return np.asarray(given)
        if isinstance(given, pd.DataFrame):
            return given.set_axis(schema.names, axis=1)
        return pd.DataFrame(given, columns=schema.names).infer_objects()

    return Rows(space, *schema.apart(schema.encode(_features(given))), given=as_in_training)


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
    return weights
