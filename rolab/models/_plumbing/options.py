"""What each of the models' arguments may be. An argument's name means the same in all of them."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from sklearn.base import is_regressor

from rolab._checks import check_choice, check_count, check_share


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
