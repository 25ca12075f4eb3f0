"""The one table of method names."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from rolab.models._adapter import Baseline
from rolab.models._base import Classifier
from rolab.models._checks import check_estimator
from rolab.models._members import as_learner
from rolab.models.bagging import Bagging
from rolab.models.boosting import AdaBoostM1
from rolab.models.decorate import Decorate
from rolab.models.multiboost import MultiBoost
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.nearest import NearestNeighbour
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble
from rolab.models.stacking import Stacking
from rolab.models.subspaces import RandomSubspaces
from rolab.models.wagging import Wagging

Methods = Mapping[str, Any] | Iterable[str]
Maker = Callable[..., Classifier]  # takes a Naive Bayes, n_estimators and random_state

ENSEMBLES: dict[str, Maker] = {
    "Bagging": Bagging,
    "Wagging": Wagging,
    "Rand. Subs. (50%)": partial(RandomSubspaces, feature_share=0.5),
    "Rand. Subs. (75%)": partial(RandomSubspaces, feature_share=0.75),
    "AdaBoostM1 (W)": AdaBoostM1,
    "AdaBoostM1 (S)": partial(AdaBoostM1, resample=True),
    "MultiBoost (W)": MultiBoost,
    "MultiBoost (S)": partial(MultiBoost, resample=True),
    "Decorate": Decorate,
}
ORACLES = {"L-": "linear", "S-": "spherical"}


def _with_oracle(ensemble: Maker, oracle: str | None) -> Maker:
    if oracle is None:
        return ensemble
    return lambda bayes, **options: ensemble(OracleClassifier(bayes, oracle=oracle), **options)


def _stacking(bayes: NaiveBayes, *, random_state: Any, **_: Any) -> Classifier:
    return Stacking([("NB", bayes), ("1-NN", NearestNeighbour())], random_state=random_state)


def _logistic(*_: Any, **__: Any) -> Classifier:
    return Baseline(LogisticRegression(max_iter=5000), scaled=True)


def _trees(kind: Callable[..., Any]) -> Maker:
    return lambda _, *, random_state, **__: Baseline(kind(random_state=random_state))


_TABLE_2: dict[str, Maker] = {
    "Single": lambda bayes, **_: bayes,
    **{f"{mark}Ensemble": partial(OracleEnsemble, oracle=kind) for mark, kind in ORACLES.items()},
    **{
        mark + name: _with_oracle(ensemble, ORACLES.get(mark))
        for name, ensemble in ENSEMBLES.items()
        for mark in ("", *ORACLES)
    },
}
METHODS = tuple(_TABLE_2)  # the 30 of the 2007 paper
MAKERS: dict[str, Maker] = {
    "NB": _TABLE_2["Single"],
    "Boosting": _TABLE_2["AdaBoostM1 (W)"],
    "Stacking": _stacking,
    "Logistic": _logistic,
    "Forest": _trees(RandomForestClassifier),
    # Early stopping would hold rows out of a large table, and fail on a class with one row.
    "Gradient boosting": _trees(partial(HistGradientBoostingClassifier, early_stopping=False)),
    **_TABLE_2,
}


def method(
    name: str, *, n_estimators: int = 25, numeric: str = "density", random_state: Any = None
) -> Classifier:
    """A method by name, ready to fit. "L-" puts a linear oracle in each member, "S-" a sphere.

    The names are the 30 METHODS, "NB", "Boosting" and "Stacking", and three baselines from
    scikit-learn: "Logistic", "Forest" and "Gradient boosting".
    """
    if not isinstance(name, str) or name not in MAKERS:
        lower = {known.lower(): known for known in MAKERS}
        near = get_close_matches(str(name).lower(), lower, n=1)
        choices = f"Choose from {', '.join(MAKERS)}."
        advice = f"Did you mean {lower[near[0]]!r}?" if near else choices
        raise ValueError(f"There is no method called {name!r}. {advice}")
    bayes = NaiveBayes(numeric=numeric)
    return MAKERS[name](bayes, n_estimators=n_estimators, random_state=random_state)


def as_learners(methods: Methods) -> dict[str, Classifier]:
    """From some names, or from {name: an estimator or a method's name}."""
    if isinstance(methods, str):
        methods = [methods]
    if not isinstance(methods, Mapping):
        names = list(methods) if isinstance(methods, Iterable) else [methods]
        if not all(isinstance(name, str) for name in names):
            raise ValueError('methods must be names from rolab.METHODS, or {"name": estimator}.')
        methods = {name: name for name in names}
    if not methods:
        raise ValueError("methods is empty: name at least one.")
    learners = {}
    for name, given in methods.items():
        estimator = method(given) if isinstance(given, str) else given
        check_estimator(f"The estimator {name!r}", estimator)
        learners[str(name)] = as_learner(estimator)
    return learners
