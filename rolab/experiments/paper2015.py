"""Tahir, Shaukat and Kanwal (2015): NB against three ensembles, judged by McNemar's test."""

from itertools import combinations

import numpy as np
import pandas as pd

from rolab import stats
from rolab.experiments.cross_validation import CrossPrediction
from rolab.models._base import Classifier
from rolab.models.bagging import Bagging
from rolab.models.boosting import AdaBoostM1
from rolab.models.naive_bayes import NaiveBayes
from rolab.models.nearest import NearestNeighbour
from rolab.models.stacking import Stacking

METHODS = ("NB", "Bagging", "Boosting", "Stacking")
PAIRS = tuple(combinations(METHODS, 2))
DATASETS = ("car", "tic-tac-toe", "yeast-with-ids", "user-knowledge-258")  # as the paper ran them
MENDED = {"yeast-with-ids": "yeast", "user-knowledge-258": "user-knowledge"}  # as it describes them
STUDENTS = "students"  # not public, so it cannot be rerun
CRITICAL_Z = 1.96

# Tables 5 and 6, in the order of METHODS, and Table 4, in the order of PAIRS.
_KAPPA = {
    "car": (0.6665, 0.6531, 0.7838, 0.9811),
    "tic-tac-toe": (0.2843, 0.289, 0.6321, 0.9954),
    "yeast-with-ids": (0.4541, 0.4686, 0.4029, 0.4491),
    "user-knowledge-258": (0.8471, 0.8416, 0.8252, 0.6786),
    STUDENTS: (0.4337, 0.4859, 0.3736, 0.3011),
}
_RMSE = {
    "car": (0.2262, 0.2275, 0.1837, 0.0588),
    "tic-tac-toe": (0.4319, 0.4304, 0.3367, 0.0491),
    "yeast-with-ids": (0.2391, 0.2378, 0.2844, 0.2371),
    "user-knowledge-258": (0.2352, 0.2317, 0.2168, 0.3077),
    STUDENTS: (0.3767, 0.3685, 0.4341, 0.4474),
}
_Z = {
    "car": (1.106, 6.168, 15.011, 6.595, 15.154, 12.212),
    "tic-tac-toe": (0.5547, 11.217, 16.941, 10.859, 16.852, 12.247),
    "yeast-with-ids": (2.285, 3.902, 0.267, 4.773, 0.725, 3.918),
    "user-knowledge-258": (0.0, 0.948, 4.002, 0.516, 3.973, 3.323),
    STUDENTS: (0.707, 0.288, 1.032, 0.801, 1.549, 0.516),
}


def paper_methods() -> dict[str, Classifier]:
    """The four methods with Weka's defaults: its Naive Bayes, and ten members."""
    nb = NaiveBayes(numeric="weka")
    return {
        "NB": nb,
        "Bagging": Bagging(nb, n_estimators=10),
        "Boosting": AdaBoostM1(nb, n_estimators=10),
        "Stacking": Stacking([("NB", nb), ("1-NN", NearestNeighbour())]),
    }


def paper_scores() -> pd.DataFrame:
    """Tables 5 and 6, indexed by (dataset, method)."""
    index = pd.MultiIndex.from_product([_KAPPA, METHODS], names=["dataset", "method"])
    tables = {"kappa": _KAPPA, "rmse": _RMSE}
    return pd.DataFrame({name: np.ravel([*t.values()]) for name, t in tables.items()}, index)


def paper_pairs() -> pd.DataFrame:
    """Table 4, indexed by (dataset, a, b). Who is `ahead` is taken from Table 5's kappas."""
    kappa = paper_scores()["kappa"]
    rows = []
    for dataset, zs in _Z.items():
        for (a, b), z in zip(PAIRS, zs, strict=True):
            ahead = a if kappa[dataset, a] > kappa[dataset, b] else b
            rows.append((dataset, a, b, z, ahead, ahead if z >= CRITICAL_Z else ""))
    table = pd.DataFrame(rows, columns=["dataset", "a", "b", "z", "ahead", "winner"])
    return table.set_index(["dataset", "a", "b"])


def run_pairs(run: CrossPrediction) -> pd.DataFrame:
    """Every pair's counts and z."""
    pairs = stats.mcnemar_pairs(run.truth, run.predictions)
    return pairs[["a", "b", "only_a", "only_b", "z", "p_value"]]


def winners(pairs: pd.DataFrame) -> pd.Series:
    """By the paper's rule, with no correction: the name of each pair's winner, or ""."""
    ahead = pairs["a"].where(pairs["only_a"] > pairs["only_b"], pairs["b"])
    return ahead.where(pairs["z"] >= CRITICAL_Z, "")


def arrow(z: float, winner: str, a: str) -> str:
    """A cell of Table 4. The arrow points at the winner: left to the row's, up to the column's."""
    return f"{'←' if winner == a else '↑'} {z:.3f}" if winner else f"{z:.3f}"


def pairs_beside_paper(pairs: pd.DataFrame) -> pd.DataFrame:
    """Our pairs, of any number of runs, with `winner`, `paper_z`, `paper_winner` and `agrees`."""
    both = pairs.assign(winner=winners(pairs)).join(
        paper_pairs().add_prefix("paper_"), on=["dataset", "a", "b"], how="inner"
    )
    return both.assign(agrees=both["winner"] == both["paper_winner"])


def scores_beside_paper(scores: pd.DataFrame) -> pd.DataFrame:
    return scores.join(paper_scores().add_prefix("paper_"), on=["dataset", "method"], how="inner")
