"""What the 2007 paper did not try, on the ten folds of its experiment's first repeat."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.tree import DecisionTreeClassifier

from rolab import Bagging, Dataset, OracleClassifier, OracleEnsemble, cross_predict, load
from rolab._shipped import shipped
from rolab.datasets.splits import take_groups
from rolab.experiments.methods import as_learners
from rolab.experiments.rank_tables import score_table
from rolab.experiments.runner import EncodedData, run_folds
from rolab.lessons._shared.depths import with_depth
from rolab.lessons._shared.stored_ranks import BASELINES, with_baselines
from rolab.lessons.beyond_the_paper.qda import QDA
from rolab.models._adapter import Baseline

STORED = shipped("data") / "studies" / "beyond-the-paper.csv.gz"
FOLDS, INNER_FOLDS = 10, 5
DEPTHS = ("Single", "S-Ensemble", "Depth 2", "Depth 3", "Depth 4", "Depth 5")
CHOSEN = "Depth chosen"
NEW_SPEAKERS = "vowels, new speakers"
OTHERS = {
    "Tree": DecisionTreeClassifier(),
    "S-Ensemble of trees": OracleEnsemble(DecisionTreeClassifier()),
    "Bagging of trees": Bagging(DecisionTreeClassifier()),
    "S-Bagging of trees": Bagging(OracleClassifier(DecisionTreeClassifier())),
    # Without shrinkage, LDA breaks down on one-hot columns, whose covariance has no inverse.
    "LDA": Baseline(LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto"), scaled=True),
    "QDA": Baseline(QDA(), scaled=True),
}


def data_and_groups(name: str) -> tuple[Dataset, np.ndarray | None]:
    if name != NEW_SPEAKERS:
        return load(name), None
    return take_groups(load("vowel-nocontext"), load("vowel-context").X["Speaker Number"])


def measure(name: str, number: int) -> pd.DataFrame:
    """One fold of one data set, in the form that `run_study` gives, with the depth chosen."""
    data, groups = data_and_groups(name)
    encoded = EncodedData.of(data)
    fold = encoded.split(FOLDS, groups=groups)[number]
    deeper = {method: with_depth(depth) for depth, method in enumerate(DEPTHS)}

    training = Dataset(data.X.iloc[fold.train], data.y.iloc[fold.train])
    inner_groups = None if groups is None else groups[fold.train]
    inner = cross_predict(deeper, training, folds=INNER_FOLDS, groups=inner_groups)
    depth = int(inner.accuracy.argmax())  # of equals, the shallowest

    # On the paper's own folds, these are stored already.
    earlier = {} if groups is None else {m: m for m in ("Bagging", "S-Bagging", *BASELINES)}
    fits = run_folds(as_learners(deeper | OTHERS | earlier), encoded, [fold])
    correct = {fitted.name: int(fitted.right.sum()) for fitted in fits}
    correct[CHOSEN] = correct[DEPTHS[depth]]
    where = {"dataset": name, "method": list(correct), "repeat": 0, "fold": number}
    counts = {"correct": list(correct.values()), "total": len(fold.test), "chosen_depth": depth}
    return pd.DataFrame(where | counts)


@cache
def _stored() -> pd.DataFrame:
    return pd.read_csv(STORED)


def scores() -> pd.DataFrame:
    """Accuracy, data sets by methods: the paper's 30, the baselines and the new ones."""
    earlier, new = with_baselines(), score_table(_stored().query("dataset != @NEW_SPEAKERS"))
    return earlier.join(new[new.columns.difference(earlier.columns, sort=False)])


def new_speakers() -> pd.Series:
    """Each method's accuracy on vowel-nocontext, with whole speakers held out."""
    return score_table(_stored().query("dataset == @NEW_SPEAKERS")).iloc[0]


def chosen_depths() -> pd.DataFrame:
    """Data sets by folds: the depth that each fold's training rows chose."""
    return _stored().groupby(["dataset", "fold"])["chosen_depth"].first().unstack()
