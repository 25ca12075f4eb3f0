import re

import numpy as np
import pandas as pd
import pytest
import store_beyond_the_paper as maker
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.preprocessing import scale

import rolab
from lessons._shared.stored_ranks import with_baselines
from lessons.beyond_the_paper import panels, study
from lessons.beyond_the_paper.exercises import median_interval
from rolab import stats
from rolab.datasets.bundled import PAPER_2007
from tests.lessons.numbers_in_prose import plain, wrong
from tests.lessons.running import NOTEBOOKS

STORED = pd.read_csv(study.STORED)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_a_stored_fold_is_what_the_code_gives_today():
    stored = STORED.query("dataset == 'iris' and fold == 3").reset_index(drop=True)
    pd.testing.assert_frame_equal(maker.measure("iris", 3), stored)


def test_it_is_complete_and_on_the_folds_of_the_papers_experiment():
    ours = rolab.score_table(STORED.query("dataset in @PAPER_2007"))
    assert ours.shape == (35, len(study.DEPTHS) + len(maker.OTHERS) + 1)
    both = ["Single", "S-Ensemble"]
    pd.testing.assert_frame_equal(ours[both], with_baselines()[both])
    assert study.chosen_depths().shape == (len(PAPER_2007) + 1, maker.FOLDS)


def test_the_choice_of_depth_sees_only_training_rows_and_no_speaker_of_the_test(monkeypatch):
    def stop(methods, training, *, folds, groups):
        raise LookupError(training.X, groups)

    monkeypatch.setattr(maker, "cross_predict", stop)
    with pytest.raises(LookupError) as seen:
        maker.measure(study.NEW_SPEAKERS, 0)
    (X, groups), speaker = seen.value.args, rolab.load("vowel-context").X["Speaker Number"]
    [total] = set(STORED.query("dataset == @study.NEW_SPEAKERS and fold == 0")["total"])
    is_training = speaker.isin(groups)
    assert (~is_training).sum() == total and list(groups) == list(speaker[is_training])
    np.testing.assert_array_equal(X, rolab.load("vowel-nocontext").X[is_training])


def test_with_many_rows_the_qda_is_scikit_learns():
    data = rolab.load("waveform")
    X, y = scale(data.X), data.y.to_numpy(dtype=str)
    ours, theirs = (m.fit(X, y).predict(X) for m in (panels.QDA(), QuadraticDiscriminantAnalysis()))
    assert np.mean(ours == theirs) > 0.995


def test_the_manual_and_the_readme_give_the_stored_results():
    page = plain((NOTEBOOKS.parent / "docs" / "reproduction.md").read_text("utf-8"))
    scores, new = 100 * study.scores(), 100 * study.new_speakers()
    more = panels.gains_by_base("Bagging → S-Bagging")
    gains = {"for NB minus for trees |": more["NB"] - more["tree"]}
    for a, b in re.findall(r"\| `([^`]+)` minus `([^`]+)` \|", page):
        gains[f"`{a}` minus `{b}` |"] = scores[a] - scores[b]
    claims = []
    for row, gain in gains.items():
        test, ends = stats.sign_test(gain, 0 * gain), median_interval(gain, stats.wins_needed(35))
        claims.append((row, test.wins, test.ties, test.losses, test.p_value, gain.median(), *ends))
    vowels = ["Single", "S-Ensemble", "Depth 5", study.CHOSEN, "Forest"]
    claims.append(("| at random |", *scores.loc["vowel-nocontext", vowels]))
    claims.append(("| by speaker |", *new[vowels]))
    assert len(claims) == 10 and not wrong(page, claims)
    readme = plain((NOTEBOOKS.parent / "README.md").read_text("utf-8"))
    wins = [
        gains[f"`{study.CHOSEN}` minus `{b}` |"].gt(1e-9).sum() for b in ("S-Ensemble", "Forest")
    ]
    assert not wrong(readme, [("beat the paper's single cut on", wins[0], 35, wins[1])])
