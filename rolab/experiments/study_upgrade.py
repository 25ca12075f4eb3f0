"""Opening a study folder of format 1.

Its folds for rolab's own models stand. But it ran a user's estimator on filled, recoded rows, and
ignored its `predict`. Such folds are set aside and run again, so that the two kinds never mix.
"""

from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from rolab.experiments.runner import EncodedData
from rolab.models._plumbing.adapter import Adapter, allows_nan
from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.members import is_ours, parts_of
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble

# Known to predict their most probable class, as format 1 took every estimator to do.
PREDICT_THE_LIKELIEST = {
    *(DecisionTreeClassifier, ExtraTreeClassifier, RandomForestClassifier, ExtraTreesClassifier),
    *(LogisticRegression, GaussianNB, KNeighborsClassifier),
}


def as_format_2(settings: dict[str, Any]) -> dict[str, Any]:
    """Format 1 wrote a scikit-learn classifier down inside the name of a private class."""
    wrapper = "Adapter(estimator="
    methods = {
        name: text[len(wrapper) : -1] if text.startswith(wrapper) else text
        for name, text in settings["methods"].items()
    }
    return settings | {"methods": methods}


def outdated(learners: dict[str, Classifier], sets: dict[str, EncodedData]) -> set[tuple[str, str]]:
    """Each (data set, method) whose results in format 1 may differ from today's."""
    return {(d, m) for d, data in sets.items() for m in learners if not _stands(learners[m], data)}


def _stands(learner: Classifier, data: EncodedData) -> bool:
    if isinstance(learner, Adapter):
        was_filled = allows_nan(learner.estimator) and np.isnan(data.values).any()
        same_input = not (was_filled or data.schema.has_only_flags)
        ties_go_alike = list(data.schema.classes) == sorted(data.schema.classes)
        return type(learner.estimator) in PREDICT_THE_LIKELIEST and ties_go_alike and same_input
    return all(is_ours(part) and not _draws_in_another_order(part) for part in parts_of(learner))


def _draws_in_another_order(model: Any) -> bool:
    """Format 1 drew all the oracles before anything that their sides' learners draw."""
    has_oracle = isinstance(model, OracleClassifier | OracleEnsemble)
    return has_oracle and not isinstance(model.estimator, NaiveBayes | None)
