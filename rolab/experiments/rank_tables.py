"""From a study's folds to a table of scores, and from that to a table like the 2007 paper's."""

from collections.abc import Container

import pandas as pd

from rolab import stats
from rolab.experiments.methods import ENSEMBLES

PLAIN_ENSEMBLES = tuple(ENSEMBLES)
COLUMNS = {
    "rank": "float",
    "wins": "Int64",
    "ties": "Int64",
    "losses": "Int64",
    "p_value": "float",
    "significant": "boolean",
    "benefit": "float",
}


def score_table(results: pd.DataFrame) -> pd.DataFrame:
    """Data sets by methods, in the study's order: each method's mean accuracy over its folds."""
    _check_study(results)
    accuracy = results["correct"] / results["total"]
    datasets = results["dataset"].astype(str)
    methods = results["method"].astype(str)
    means = accuracy.groupby([datasets, methods]).mean().unstack()
    return means.loc[datasets.unique(), methods.unique()]


def _check_study(results: pd.DataFrame) -> None:
    for column in ("dataset", "method", "correct", "total"):
        if column not in results:
            raise ValueError(f"results has no column {column!r}: pass what run_study returns.")
    if results.empty:
        raise ValueError("results has no rows.")
    folds = results.groupby(["dataset", "method"], observed=True).size().unstack(fill_value=0)
    for dataset, counts in folds.iterrows():
        if counts.min() < counts.max():
            raise ValueError(
                f"On data set {dataset!r}, {counts.idxmin()!r} has {counts.min()} folds but "
                f"{counts.idxmax()!r} has {counts.max()}. Every method needs the same folds."
            )


def plain_version(method: str, methods: Container[str]) -> str | None:
    """Which of `methods` this is, but for a prefix: "Bagging" for "S-Bagging" or "My-Bagging"."""
    words = str(method).split("-")
    endings = ("-".join(words[start:]) for start in range(1, len(words)))
    return next((ending for ending in endings if ending in methods), None)


def rank_table(scores: pd.DataFrame) -> pd.DataFrame:
    """The methods by average rank, best first.

    A method called "PREFIX-NAME", where "NAME" is in `scores` too, also gets its record against
    that plain version, the sign test's verdict, and its benefit: the gain in average rank.
    """
    ranks = stats.average_ranks(scores).sort_values(kind="stable")
    rows = []
    for method, rank in ranks.items():
        row = {"rank": rank}
        if plain := plain_version(str(method), ranks.index):
            test = stats.sign_test(scores[method], scores[plain])
            row |= {"wins": test.wins, "ties": test.ties, "losses": test.losses}
            row |= {"p_value": test.p_value, "significant": test.significant}
            row |= {"benefit": ranks[plain] - rank}
        rows.append(row)
    table = pd.DataFrame(rows, index=ranks.index.rename("method"), columns=list(COLUMNS))
    return table.astype(COLUMNS)


def records(table: pd.DataFrame) -> pd.Series:
    """A rank table's wins, ties and losses as the paper prints them, with • if significant."""
    texts = [
        "" if pd.isna(wins) else f"{'•' if significant else ''}{wins}-{ties}-{losses}"
        for wins, ties, losses, significant in zip(
            table["wins"], table["ties"], table["losses"], table["significant"], strict=True
        )
    ]
    return pd.Series(texts, index=table.index)
