"""Naive Bayes ensembles with random oracles, and tests that compare classifiers."""

from typing import TYPE_CHECKING

from rolab._lazy import loader

if TYPE_CHECKING:  # for editors and mypy
    from rolab.comparison.compare import compare, compare_predictions
    from rolab.comparison.report import Comparison
    from rolab.datasets.bundled import list_datasets, load
    from rolab.datasets.dataset import Dataset
    from rolab.datasets.folds import WekaFolds
    from rolab.datasets.reading import column_names, read
    from rolab.datasets.toys import toy
    from rolab.experiments.cross_validation import cross_predict, fit_folds
    from rolab.experiments.mcnemar_studies import stored_mcnemar
    from rolab.experiments.methods import METHODS, method
    from rolab.experiments.paper2007 import paper_claims, paper_ranks
    from rolab.experiments.paper2015 import paper_pairs, paper_scores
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
    from rolab.reports.ranks import write_ranks_report

__version__ = "0.4.0"
_HOMES = {
    "compare": "comparison.compare",
    "compare_predictions": "comparison.compare",
    "Comparison": "comparison.report",
    "list_datasets": "datasets.bundled",
    "load": "datasets.bundled",
    "Dataset": "datasets.dataset",
    "WekaFolds": "datasets.folds",
    "column_names": "datasets.reading",
    "read": "datasets.reading",
    "toy": "datasets.toys",
    "cross_predict": "experiments.cross_validation",
    "fit_folds": "experiments.cross_validation",
    "stored_mcnemar": "experiments.mcnemar_studies",
    "METHODS": "experiments.methods",
    "method": "experiments.methods",
    "paper_claims": "experiments.paper2007",
    "paper_ranks": "experiments.paper2007",
    "paper_pairs": "experiments.paper2015",
    "paper_scores": "experiments.paper2015",
    "rank_table": "experiments.rank_tables",
    "score_table": "experiments.rank_tables",
    "stored_study": "experiments.stored",
    "run_study": "experiments.study",
    "Bagging": "models.bagging",
    "AdaBoostM1": "models.boosting",
    "Decorate": "models.decorate",
    "MultiBoost": "models.multiboost",
    "NaiveBayes": "models.naive_bayes",
    "NearestNeighbour": "models.nearest",
    "OracleClassifier": "models.oracle_classifier",
    "OracleEnsemble": "models.oracle_ensemble",
    "LinearOracle": "models.oracles",
    "SphericalOracle": "models.oracles",
    "Stacking": "models.stacking",
    "RandomSubspaces": "models.subspaces",
    "Wagging": "models.wagging",
    "write_ranks_report": "reports.ranks",
}
__all__ = [*_HOMES, "stats"]
__getattr__ = loader(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
