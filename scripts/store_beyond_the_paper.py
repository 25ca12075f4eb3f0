"""Run lesson 06c's study, and store it in its folder. It takes some 20 minutes on two cores.

Run it after any change to a method's results:
PYTHONPATH=notebooks python scripts/store_beyond_the_paper.py
"""

from itertools import product

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.tree import DecisionTreeClassifier
from tqdm import tqdm

from lessons._shared.depths import with_depth
from lessons._shared.stored_ranks import BASELINES
from lessons.beyond_the_paper.qda import QDA
from lessons.beyond_the_paper.study import CHOSEN, DEPTHS, NEW_SPEAKERS, STORED
from rolab import Bagging, Dataset, OracleClassifier, OracleEnsemble, cross_predict, load
from rolab.datasets.bundled import PAPER_2007
from rolab.datasets.splits import take_groups
from rolab.experiments.methods import as_learners
from rolab.experiments.runner import EncodedData, run_folds
from rolab.models._adapter import Baseline

FOLDS, INNER_FOLDS = 10, 5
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


if __name__ == "__main__":
    plan = list(product([*PAPER_2007, NEW_SPEAKERS], range(FOLDS)))
    folds = Parallel(n_jobs=-1, return_as="generator")(delayed(measure)(*task) for task in plan)
    compression = {"method": "gzip", "mtime": 0}  # the same results give the same bytes
    pd.concat(tqdm(folds, total=len(plan))).to_csv(STORED, index=False, compression=compression)
