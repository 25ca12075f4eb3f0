"""The 2015 study against Weka 3.6.14 and the paper. weka_2015.json has a digit for each row."""

import json
import math
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import rolab
from rolab import stats
from rolab.experiments import mcnemar_studies as studies
from rolab.experiments.mcnemar_studies import Job, kappa_ranges, stored_mcnemar, survival
from rolab.experiments.paper2015 import (
    DATASETS,
    pairs_beside_paper,
    paper_methods,
    paper_pairs,
    paper_scores,
)
from rolab.models.nearest import NearestNeighbour

WEKA = json.loads(Path(__file__).with_name("weka_2015.json").read_text())
FIXED = ["NB", "Boosting"]


@cache
def run(dataset):
    methods = {name: paper_methods()[name] for name in FIXED}
    return rolab.cross_predict(methods | {"1-NN": NearestNeighbour()}, dataset)


def digits(numbers):
    return "".join(map(str, numbers))


@pytest.mark.parametrize("dataset", WEKA)
def test_nb_and_boosting_give_wekas_prediction_on_every_row(dataset):
    ours = run(dataset)
    assert digits(ours.fold) == WEKA[dataset]["fold"]
    for name in FIXED:
        assert digits(ours.predictions[name].cat.codes) == WEKA[dataset][name]
        scores = [
            stats.kappa(ours.truth, ours.predictions[name]),
            stats.rmse(ours.truth, ours.proba[name]),
        ]
        assert [round(score, 4) for score in scores] == WEKA[dataset]["kappa and RMSE"][name]
        if dataset in DATASETS:
            assert [round(score, 4) for score in scores] == [*paper_scores().loc[dataset, name]]


@pytest.mark.parametrize("dataset", DATASETS)
def test_nb_against_boosting_gives_the_papers_z(dataset):
    ours = run(dataset)
    z = stats.mcnemar(ours.truth, *(ours.predictions[name] for name in FIXED)).z
    assert math.floor(1000 * z) / 1000 == paper_pairs()["z"][dataset, "NB", "Boosting"]


@pytest.mark.parametrize("dataset", WEKA)
def test_1nn_is_wekas_on_nominal_data_and_on_99_percent_of_numeric_rows(dataset):
    ours = digits(run(dataset).predictions["1-NN"].cat.codes)
    differ = sum(a != b for a, b in zip(ours, WEKA[dataset]["1-NN"], strict=True))
    assert differ <= (0 if dataset in ("car", "tic-tac-toe") else 0.01 * len(ours))


def test_the_papers_kappas_lie_within_a_hundredth_of_our_range_over_20_seeds():
    ranges = kappa_ranges(stored_mcnemar("seeds", table="scores"))
    assert len(ranges) == 16
    assert ranges["outside"].max() <= 0.01


def test_each_verdict_of_table_4_agrees_or_turns_on_the_seed():
    ours = pairs_beside_paper(stored_mcnemar()).set_index(["dataset", "a", "b"])
    seeds = survival(stored_mcnemar("seeds"))
    assert len(ours) == 24
    assert (seeds["seeds"] == 20).all()
    assert seeds["agree"][~ours["agrees"]].between(1, 19).all()


def test_every_job_is_stored():
    stored = pd.read_csv(studies.FOLDER / "pairs.csv").iloc[:, :4].drop_duplicates()
    assert [Job(*row) for row in stored.itertuples(index=False)] == [*studies.JOBS]


@pytest.mark.parametrize(
    "job",
    [
        Job("stacking", "tic-tac-toe", 958, 1),
        Job("seeds", "user-knowledge-258", 258, 20),
        Job("sizes", "car", 200, 3),
    ],
    ids=lambda job: job.study,
)
def test_stored_results_are_what_the_code_gives_today(job):
    fresh = studies.run_job(job).scores
    stored = stored_mcnemar(job.study, table="scores").merge(fresh[["dataset", "rows", "seed"]][:1])
    assert list(stored["method"]) == list(fresh["method"])
    for measure in ("accuracy", "kappa", "rmse"):
        assert [*stored[measure]] == pytest.approx([*fresh[measure]], abs=1e-4)


@pytest.mark.parametrize(
    ("options", "cause"), [({"study": "folds"}, "study"), ({"table": "x"}, "table")]
)
def test_an_unknown_stored_study_is_refused(options, cause):
    with pytest.raises(ValueError, match=f"{cause} must be"):
        stored_mcnemar(**options)


@pytest.mark.parametrize("study", studies.SIMULATED)
def test_in_the_stored_simulation_compare_keeps_its_level_and_pooled_mcnemar_does_not(study):
    table = stored_mcnemar(study).set_index(["design", "test", "signal"]).sort_index()
    rate = table["alarms"] / table["trials"]
    allowed = 0.05 + 2 * math.sqrt(0.05 * 0.95 / table["trials"].min())
    assert rate["10 × 10 folds", "compare"].max() < allowed
    assert rate["pooled folds", "McNemar z"][[0, 0.25]].min() > allowed
