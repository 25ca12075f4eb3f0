"""Logistic regression on the two-feature sets, with or without a third feature."""

from typing import Any

import numpy as np
import pandas as pd

from lessons._shared.toys import train_and_test


def features(table: pd.DataFrame, with_product: bool) -> np.ndarray:
    if with_product:
        table = table.assign(product=table.x1 * table.x2)
    return table.to_numpy()


def trained(model: Any, name: str, with_product: bool) -> Any:
    train, _ = train_and_test(name)
    return model.fit(features(train.X, with_product), train.y.to_numpy(dtype=str))


def accuracy(model: Any, name: str, with_product: bool) -> float:
    """Of a trained model, on new rows."""
    _, test = train_and_test(name)
    return model.score(features(test.X, with_product), test.y.to_numpy(dtype=str))
