"""The bank's table: its costs, and each applicant's held-out probability of being a bad payer."""

from functools import cache
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from rolab import load, method

COST_FP, COST_FN = 1, 5  # as the table's own documentation gives them
NEW_APPLICANTS = Path(__file__).with_name("new-applicants.csv")  # made up, for practice


@cache
def is_bad() -> np.ndarray:
    return (load("german-credit").y == "bad").to_numpy()


@cache
def held_out_risk(name: str, is_doubled: bool = False) -> np.ndarray:
    """P(bad) by cross-validation. With every column given twice, NB counts its evidence twice."""
    X = load("german-credit").X
    if is_doubled:
        X = X.join(X.add_suffix(" again"))
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    return cross_val_predict(method(name), X, is_bad(), cv=folds, method="predict_proba")[:, 1]


def risk_code(name: str, is_doubled: bool) -> str:
    """The lines with which a panel's code gets `held_out_risk`."""
    X = 'loans.X.join(loans.X.add_suffix(" again"))' if is_doubled else "loans.X"
    return (
        "import rolab\n"
        "from sklearn.model_selection import StratifiedKFold, cross_val_predict\n\n"
        'loans = rolab.load("german-credit")\n'
        f'X, is_bad = {X}, (loans.y == "bad").to_numpy()\n'
        "folds = StratifiedKFold(10, shuffle=True, random_state=0)\n"
        f'model = rolab.method("{name}")\n'
        'risk = cross_val_predict(model, X, is_bad, cv=folds, method="predict_proba")[:, 1]\n'
    )
