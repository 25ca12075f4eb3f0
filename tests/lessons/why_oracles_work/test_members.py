import numpy as np
import pandas as pd
import pytest
from store_members import FOLDS, METHODS, REPEATS, measure, measure_with_noise

import rolab
from lessons.random_oracles.noise import stored_accuracies
from lessons.why_oracles_work.members import STORED, STORED_NOISE, stored_means
from rolab.datasets.bundled import PAPER_2007


def test_stored_study_is_what_the_code_gives_today():
    stored = pd.read_csv(STORED).query("dataset == 'labor' and repeat == 3")
    pd.testing.assert_frame_equal(
        measure("labor", 3), stored.reset_index(drop=True), atol=1e-6, rtol=0
    )


def test_stored_study_is_complete():
    counts = pd.read_csv(STORED).groupby(["dataset", "method"]).size()
    assert counts.to_dict() == {(name, m): REPEATS for name in PAPER_2007 for m in METHODS}


def test_errors_are_those_of_cross_predict():
    run = rolab.cross_predict(METHODS, "labor", folds=FOLDS, seed=1)
    stored = pd.read_csv(STORED).query("dataset == 'labor' and repeat == 0")
    np.testing.assert_allclose(stored["error"], 1 - run.accuracy, atol=1e-6)


def test_members_error_and_kappa_agree_with_all_pairs_of_fresh_ensembles():
    data, clouds = rolab.load("vehicle"), []
    for train, test in rolab.WekaFolds(FOLDS).split(data.X, data.y):
        model = rolab.OracleEnsemble(random_state=len(clouds))
        model.fit(data.X.iloc[train], data.y.iloc[train])
        said = model.classes_[model.member_proba(data.X.iloc[test]).argmax(axis=2)]
        clouds.append(rolab.stats.pairwise_diversity(data.y.iloc[test], said))
    pairs, stored = pd.concat(clouds), stored_means().loc["vehicle"]
    assert stored["kappa", "S-Ensemble"] == pytest.approx(pairs["kappa"].mean(), abs=0.04)
    assert stored["member_error", "S-Ensemble"] == pytest.approx(pairs["error"].mean(), abs=0.02)


def test_the_stored_study_of_noise_is_todays_and_is_on_lesson_02s_training_sets():
    stored = pd.read_csv(STORED_NOISE, index_col=["features", "seed"])
    _, parts = measure_with_noise(5, 2)
    assert parts == pytest.approx({"features": 5, "seed": 2, **stored.loc[5, 2]}, abs=1e-6)
    pd.testing.assert_series_equal(
        1 - stored["error"], stored_accuracies()["S-Ensemble"], check_names=False
    )


def test_mixing_improves_on_lines_but_not_on_spheres():
    error = stored_means()["error"]
    change, luck = (error[name] - error["S-Ensemble"] for name in ("Mixed", "S-Ensemble again"))
    assert rolab.stats.sign_test(-error["Mixed"], -error["L-Ensemble"]).significant
    assert not rolab.stats.sign_test(-error["Mixed"], -error["S-Ensemble"]).significant
    records = [
        rolab.stats.win_tie_loss(-error["Mixed"], -error[name]).record
        for name in ("L-Ensemble", "S-Ensemble")
    ]
    assert records == ["25-0-10", "14-0-21"]  # as docs/reproduction.md gives them
    assert change.std() > 1.5 * luck.std()
