import numpy as np
import pandas as pd
import pytest

import rolab
from rolab.datasets.bundled import PAPER_2007
from rolab.lessons.why_oracles_work.members import (
    FOLDS,
    MOST_ROWS_FOR_TREES,
    REPEATS,
    STORED,
    measure,
    methods_over,
    stored_means,
)


@pytest.mark.parametrize(("dataset", "base", "repeat"), [("labor", "NB", 3), ("iris", "tree", 0)])
def test_stored_study_is_what_the_code_gives_today(dataset, base, repeat):
    stored = pd.read_csv(STORED).query(
        "dataset == @dataset and base == @base and repeat == @repeat"
    )
    pd.testing.assert_frame_equal(
        measure(dataset, base, repeat), stored.reset_index(drop=True), atol=1e-6, rtol=0
    )


def test_stored_study_is_complete():
    rows, sizes = pd.read_csv(STORED), rolab.list_datasets()["rows"]
    small = [name for name in PAPER_2007 if sizes[name] <= MOST_ROWS_FOR_TREES]
    for base, names in (("NB", PAPER_2007), ("tree", small)):
        counts = rows[rows["base"] == base].groupby(["dataset", "method"]).size()
        assert counts.to_dict() == {
            (n, m): REPEATS[base] for n in names for m in methods_over(base)
        }


def test_errors_are_those_of_cross_predict():
    run = rolab.cross_predict(methods_over("NB"), "labor", folds=FOLDS, seed=1)
    stored = pd.read_csv(STORED).query("dataset == 'labor' and base == 'NB' and repeat == 0")
    np.testing.assert_allclose(stored["error"], 1 - run.accuracy, atol=1e-6)


def test_members_error_and_kappa_agree_with_all_pairs_of_fresh_ensembles():
    data, clouds = rolab.load("vehicle"), []
    for train, test in rolab.WekaFolds(FOLDS).split(data.X, data.y):
        model = rolab.OracleEnsemble(random_state=len(clouds))
        model.fit(data.X.iloc[train], data.y.iloc[train])
        said = model.classes_[model.member_proba(data.X.iloc[test]).argmax(axis=2)]
        clouds.append(rolab.stats.pairwise_diversity(data.y.iloc[test], said))
    pairs, stored = pd.concat(clouds), stored_means("NB").loc["vehicle"]
    assert stored["kappa", "S-Ensemble"] == pytest.approx(pairs["kappa"].mean(), abs=0.04)
    assert stored["member_error", "S-Ensemble"] == pytest.approx(pairs["error"].mean(), abs=0.02)
