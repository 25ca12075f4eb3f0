"""The 2015 study and its variations, each a list of cross-validation runs.

Together they take some minutes, so their results are shipped in data/studies/.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from rolab import stats
from rolab._checks import check_choice
from rolab._shipped import shipped
from rolab.datasets.bundled import CATALOGUE, load
from rolab.datasets.dataset import Dataset
from rolab.experiments.cross_validation import CrossPrediction, cross_predict
from rolab.experiments.paper2015 import (
    DATASETS,
    MENDED,
    pairs_beside_paper,
    paper_methods,
    run_pairs,
    scores_beside_paper,
)
from rolab.models._base import Classifier
from rolab.models.nearest import NearestNeighbour
from rolab.models.stacking import Stacking

FOLDER = shipped("data") / "studies" / "mcnemar"
SEEDS = range(1, 21)
SIZES = {"car": (50, 100, 200, 400, 800, 1600), "tic-tac-toe": (50, 100, 200, 400, 800)}
SAMPLES = range(1, 11)
SIMULATED = ("false-alarms", "false-alarms-1nn")


@dataclass(frozen=True)
class Job:
    """One 10-fold run. What `seed` changes depends on the study.

    paper     nothing: the paper's folds, on its sets and on the two mended ones
    seeds     the folds, and Bagging's and Stacking's random numbers
    sizes     which `rows` rows are sampled, for NB, Bagging and Boosting
    stacking  nothing: the stack and its parts, on the paper's folds
    """

    study: str
    dataset: str
    rows: int
    seed: int


@dataclass(frozen=True)
class Results:
    """Each row begins with its Job's fields."""

    scores: pd.DataFrame  # method, accuracy, kappa, rmse
    pairs: pd.DataFrame  # a, b, only_a, only_b, z, p_value


def whole(study: str, datasets: Iterable[str], seeds: Iterable[int] = (1,)) -> list[Job]:
    return [Job(study, name, CATALOGUE[name]["rows"], s) for name, s in product(datasets, seeds)]


JOBS = (
    *whole("paper", (*DATASETS, *MENDED.values())),
    *whole("stacking", DATASETS),
    *whole("seeds", DATASETS, SEEDS),
    *(Job("sizes", name, n, seed) for name in SIZES for n in SIZES[name] for seed in SAMPLES),
)


def stacking_parts() -> dict[str, Classifier]:
    paper = paper_methods()
    nb = ("NB", paper["NB"])
    nearest = ("1-NN", NearestNeighbour())
    return {
        **dict([nb, nearest]),
        "Stacking": paper["Stacking"],
        "Stacking without 1-NN": Stacking([nb]),
        "Stacking with a penalty": Stacking([nb, nearest], final_estimator=LogisticRegression()),
    }


def run_job(job: Job) -> Results:
    data = load(job.dataset)
    methods = stacking_parts() if job.study == "stacking" else paper_methods()
    if job.study == "sizes":
        rows = np.random.default_rng(job.seed).permutation(len(data.y))[: job.rows]
        data = Dataset(data.X.iloc[rows], data.y.iloc[rows])
        del methods["Stacking"]
    run = cross_predict(methods, data, seed=job.seed if job.study == "seeds" else 1)
    scores, pairs = (
        pd.DataFrame(asdict(job), index=table.index).join(table)
        for table in (run_scores(run).reset_index(), run_pairs(run))
    )
    return Results(scores, pairs)


def run_jobs(jobs: Iterable[Job]) -> Results:
    done = [run_job(job) for job in jobs]
    return Results(
        pd.concat([results.scores for results in done], ignore_index=True),
        pd.concat([results.pairs for results in done], ignore_index=True),
    )


def run_scores(run: CrossPrediction) -> pd.DataFrame:
    """Accuracy, kappa and RMSE of the pooled folds, indexed by method."""
    scores = {
        "accuracy": run.accuracy,
        "kappa": {name: stats.kappa(run.truth, run.predictions[name]) for name in run.proba},
        "rmse": {name: stats.rmse(run.truth, proba) for name, proba in run.proba.items()},
    }
    return pd.DataFrame(scores).rename_axis("method")


@cache
def _stored(table: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / f"{table}.csv")


def stored_mcnemar(study: str = "paper", *, table: str = "pairs") -> pd.DataFrame:
    """The shipped results of our rerun of the 2015 paper, and of the studies that go past it.

    `study` is "paper", "seeds", "sizes" or "stacking", each with the tables "pairs" and
    "scores"; or "false-alarms" (of NB) or "false-alarms-1nn", which have one table.
    """
    check_choice("study", study, [*dict.fromkeys(job.study for job in JOBS), *SIMULATED])
    check_choice("table", table, ["pairs", "scores"])
    if study in SIMULATED:
        return _stored(study).copy()
    rows = _stored(table)
    return rows[rows["study"] == study].drop(columns="study").reset_index(drop=True)


def kappa_ranges(scores: pd.DataFrame) -> pd.DataFrame:
    """Our lowest and highest kappa over the seeds, and how far outside them the paper's lies."""
    groups = scores_beside_paper(scores).groupby(["dataset", "method"], sort=False)
    table = groups.agg(paper=("paper_kappa", "first"), low=("kappa", "min"), high=("kappa", "max"))
    nearest = table["paper"].clip(table["low"].round(4), table["high"].round(4))
    return table.assign(outside=(table["paper"] - nearest).abs())


def survival(pairs: pd.DataFrame) -> pd.DataFrame:
    """For each cell of Table 4: our range of z, and on how many seeds its verdict comes again."""
    groups = pairs_beside_paper(pairs).groupby(["dataset", "a", "b"], sort=False)
    return groups.agg(
        paper_z=("paper_z", "first"),
        paper_winner=("paper_winner", "first"),
        low=("z", "min"),
        high=("z", "max"),
        agree=("agrees", "sum"),
        seeds=("agrees", "size"),
    )
