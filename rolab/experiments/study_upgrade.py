"""Opening a study folder of an older format. Folds that today's rolab would not give are found
here, so that they can be set aside and run again, and the two kinds never mix."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from rolab.experiments.runner import EncodedData, Fold
from rolab.models._adapter import Adapter, allows_nan
from rolab.models._base import Classifier
from rolab.models._encoding import Encoding
from rolab.models._members import is_ours, parts_of
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble
from rolab.models.stacking import Stacking

# Known to predict their most probable class, as format 1 took every estimator to do.
PREDICT_THE_LIKELIEST = {
    *(DecisionTreeClassifier, ExtraTreeClassifier, RandomForestClassifier, ExtraTreesClassifier),
    *(LogisticRegression, GaussianNB, KNeighborsClassifier),
}


def upgraded(settings: dict[str, Any]) -> dict[str, Any]:
    """Format 1 wrote a scikit-learn classifier inside the name of a private class. Formats 1 and 2
    marked the name of a user's class or function with a digest of its text."""
    if settings["format"] >= 3:
        return settings
    methods = {
        name: re.sub(r"#[0-9a-f]{8}", "", re.sub(r"^Adapter\(estimator=(.*)\)$", r"\1", text))
        for name, text in settings["methods"].items()
    }
    return settings | {"methods": methods}


def outdated(
    version: int,
    learners: dict[str, Classifier],
    sets: dict[str, EncodedData],
    saved_folds: Callable[[str], Iterable[Fold]],
) -> set[tuple[str, str]]:
    """Each (data set, method) whose results in that format may differ from today's."""

    @cache
    def has_narrow_column(name: str) -> bool:
        data = sets[name]
        return any(Encoding(data.schema, data.values[f.train]).steps for f in saved_folds(name))

    from_3 = partial(_stands_from_3, has_narrow_column=has_narrow_column)
    steps: list[Callable[..., bool]] = [_stands_from_1, _stands_from_2, from_3]
    return {
        (name, method)
        for name, data in sets.items()
        for method, learner in learners.items()
        if not all(stands(learner, data) for stands in steps[version - 1 :])
    }


def _stands_from_3(
    learner: Classifier, data: EncodedData, has_narrow_column: Callable[[str], bool]
) -> bool:
    """Format 3 fitted a curve to a narrow column."""
    parts = list(parts_of(learner))
    if any(map(_hides_a_model, parts)):
        return False
    if not any(map(_fits_curves, parts)):
        return True
    if any(map(_has_own_final, parts)):
        return False
    if any(isinstance(part, Stacking) for part in parts):  # it has training sets of its own
        return not len(data.schema.numeric)
    return not has_narrow_column(data.name)


def _stands_from_2(learner: Classifier, data: EncodedData) -> bool:
    """Format 2 took NB's variance floor from the mean gap, and learnt classes that had no row."""
    parts = list(parts_of(learner))
    if len(data.declared) > len(data.schema.classes) or any(map(_hides_a_model, parts)):
        return False
    has_numbers = len(data.schema.numeric) > 0 or any(map(_has_own_final, parts))
    return not (has_numbers and any(map(_fits_curves, parts)))


def _fits_curves(part: Any) -> bool:
    return isinstance(part, NaiveBayes) and part.numeric == "density"


def _has_own_final(part: Any) -> bool:
    """It is given numbers, whatever the table holds."""
    return getattr(part, "final_estimator", None) is not None


def _hides_a_model(part: Any) -> bool:
    """A user's subclass of one of ours, or wrapper round one. It may be given any columns."""
    if is_ours(part):
        return False
    return isinstance(part, Classifier) or any(
        isinstance(inner, Classifier) for inner in part.get_params().values()
    )


def _stands_from_1(learner: Classifier, data: EncodedData) -> bool:
    """Format 1 ran a user's estimator on filled, recoded rows, and ignored its `predict`."""
    if isinstance(learner, Adapter):
        was_filled = allows_nan(learner.estimator) and np.isnan(data.values).any()
        same_input = not (was_filled or data.schema.has_only_flags)
        ties_go_alike = list(data.declared) == sorted(data.declared)
        return type(learner.estimator) in PREDICT_THE_LIKELIEST and ties_go_alike and same_input
    return all(is_ours(part) and not _draws_in_another_order(part) for part in parts_of(learner))


def _draws_in_another_order(model: Any) -> bool:
    """Format 1 drew all the oracles before anything that their sides' learners draw."""
    has_oracle = isinstance(model, OracleClassifier | OracleEnsemble)
    return has_oracle and not isinstance(model.estimator, NaiveBayes | None)
