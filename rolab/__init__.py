"""Naive Bayes ensembles with random oracles, and tests that compare classifiers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rolab import stats
from rolab.datasets.bundled import list_datasets, load
from rolab.datasets.dataset import Dataset
from rolab.datasets.folds import WekaFolds
from rolab.datasets.reading import column_names, read
from rolab.datasets.toys import toy
from rolab.experiments.cross_validation import cross_predict
from rolab.experiments.mcnemar_studies import stored_mcnemar
from rolab.experiments.methods import METHODS, method
from rolab.experiments.paper2007 import paper_claims, paper_ranks
from rolab.experiments.rank_tables import rank_table, score_table
from rolab.experiments.stored import stored_study
from rolab.experiments.study import run_study
from rolab.models.bagging import Bagging
from rolab.models.boosting import AdaBoostM1
from rolab.models.decorate import Decorate
from rolab.models.multiboost import MultiBoost
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.nearest import NearestNeighbour
from rolab.models.oracle_classifier import OracleClassifier
from rolab.models.oracle_ensemble import OracleEnsemble
from rolab.models.oracles import LinearOracle, SphericalOracle
from rolab.models.stacking import Stacking
from rolab.models.subspaces import RandomSubspaces
from rolab.models.wagging import Wagging

if TYPE_CHECKING:
    from rolab.comparison.compare import compare, compare_predictions

__version__ = "0.4.0"
__all__ = [
    "METHODS",
    "AdaBoostM1",
    "Bagging",
    "Dataset",
    "Decorate",
    "LinearOracle",
    "MultiBoost",
    "NaiveBayes",
    "NearestNeighbour",
    "OracleClassifier",
    "OracleEnsemble",
    "RandomSubspaces",
    "SphericalOracle",
    "Stacking",
    "Wagging",
    "WekaFolds",
    "column_names",
    "compare",
    "compare_predictions",
    "cross_predict",
    "list_datasets",
    "load",
    "method",
    "paper_claims",
    "paper_ranks",
    "rank_table",
    "read",
    "run_study",
    "score_table",
    "stats",
    "stored_mcnemar",
    "stored_study",
    "toy",
]


def __getattr__(name: str) -> Any:
    """These need plotly, so they are loaded only when first used."""
    if name in ("course", "panels", "plots"):
        return import_module(f"rolab.{name}")
    if name in ("compare", "compare_predictions"):
        from rolab.comparison import compare as module

        return getattr(module, name)
    raise AttributeError(f"module 'rolab' has no attribute {name!r}")
