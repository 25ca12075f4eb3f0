"""The 2007 paper's two experiments: what each one runs, and our full run of them."""

from collections.abc import Sequence
from functools import cache

import pandas as pd

from rolab._checks import check_choice
from rolab._shipped import shipped
from rolab.experiments.methods import ENSEMBLES, METHODS, method
from rolab.models._base import Classifier


def table_methods(table: int, names: Sequence[str] = METHODS) -> dict[str, Classifier]:
    """Table 3 differs from Table 2 in one way: the plain ensembles have 50 members, not 25."""
    check_choice("table", table, [2, 3])
    return {
        name: method(name, n_estimators=50 if table == 3 and name in ENSEMBLES else 25)
        for name in names
    }


def reusable(table: int, repeats: int) -> pd.DataFrame | None:
    """The stored results that a run of Table 3 can take over from Table 2, if there are enough."""
    if table == 2:
        return None
    results = stored_study(2)
    if repeats > results["repeat"].nunique():
        return None
    return results[~results["method"].isin(list(ENSEMBLES))]


def stored_study(table: int = 2) -> pd.DataFrame:
    """The shipped run of 30 methods × 35 sets × 10 × 10 folds, as `run_study` returns it."""
    check_choice("table", table, [2, 3])
    if table == 2:
        return _read("table2").copy()
    results = _read("table2").set_index(["dataset", "method", "repeat", "fold"])
    results.update(_read("table3").set_index(results.index.names))  # the plain ensembles only
    return results.reset_index()


@cache
def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(shipped("data") / "studies" / f"{name}.csv.gz")
