"""The claims in the text of lessons 00 to 02 that no cell prints."""

import re

import numpy as np
import pandas as pd
import pytest

import rolab
from lessons._shared.toys import train_and_test
from lessons.naive_bayes import panels as naive_bayes
from lessons.naive_bayes.exercises import laplace, posterior
from lessons.random_oracles import panels as random_oracles
from lessons.random_oracles.exercises import linear_side, sphere_radius
from lessons.start_here import panels as start_here


def numbers(panel, pattern=r"(\d+\.\d)%", **values):
    """What the caption says at this setting; by default, its percentages."""
    panel.set(**values)
    return [float(number) for number in re.findall(pattern, panel.picture.caption)]


def test_the_chequerboard_gives_class_a_the_top_right_and_bottom_left():
    data = rolab.toy("figure-1")
    assert len(data.y) == 400
    assert ((data.X["x1"] * data.X["x2"] > 0) == (data.y == "a")).all()


def test_the_three_exercises_are_what_the_library_does():
    vote = rolab.load("vote")
    member = vote.X.iloc[5]
    likelihoods = [
        [laplace(vote.X[bill][vote.y == party].value_counts())[v] for bill, v in member.items()]
        for party in vote.y.cat.categories
    ]
    ours = posterior(laplace(vote.y.value_counts(sort=False).to_numpy()), np.array(likelihoods))
    model = rolab.NaiveBayes().fit(vote.X, vote.y)
    assert model.predict_proba(vote.X.iloc[[5]])[0] == pytest.approx(ours)
    assert 0.2 < ours[0] < 0.8, "the panel opens on a close call"


def test_reversing_one_vote_moves_only_its_own_bar():
    def bars():
        return {y: x for trace in panel.figure.data for x, y in zip(trace.x, trace.y, strict=True)}

    panel = naive_bayes.evidence()
    before = bars()
    panel.set(bills=("physician-fee-freeze",))
    assert [y for y, x in bars().items() if x != pytest.approx(before[y])] == [4]
    panel.set(edit="forgotten")
    assert bars()[4] == 0


def test_the_best_rule_s_accuracy_is_what_its_boundary_scores():
    data = naive_bayes.clouds(200_000, [0.5, 0], 0.9, seed=5)
    normal, accuracy = naive_bayes.best_rule([0.5, 0], 0.9)
    assert np.mean((data.X @ normal > 0) == (data.y == "b")) == pytest.approx(accuracy, abs=0.002)
    assert data.X[data.y == "a"].corr().iloc[0, 1] == pytest.approx(0.9, abs=0.005)


def test_the_worked_examples_of_lesson_02():
    points = np.array([[1, 3], [1.99, -7], [2.01, 7]])
    assert linear_side(points, np.zeros(2), np.array([4, 0])).tolist() == [True, True, False]
    assert sphere_radius(np.zeros(1), np.array([[1], [9], [2]])) == 2


def test_the_side_exercise_is_what_the_library_does():
    points = np.random.default_rng(0).random((200, 5))
    oracle = rolab.LinearOracle().fit(points, np.random.default_rng(1))
    assert (oracle.side(points) == linear_side(points, oracle.first_, oracle.second_)).all()


def test_a_sphere_holds_about_half_the_rows_and_more_evenly_with_a_large_k():
    train, _ = train_and_test("figure-1")
    points, rng = train.X.to_numpy(), np.random.default_rng(0)
    inside = {
        k: [rolab.SphericalOracle(k=k).fit(points, rng).side(points).mean() for _ in range(300)]
        for k in (1, 7, 31)
    }
    assert np.mean(inside[7]) == pytest.approx(0.5, abs=0.05)
    assert np.std(inside[1]) > np.std(inside[7]) > np.std(inside[31])


def test_clicks_can_place_a_very_good_oracle_and_a_very_bad_one():
    panel = random_oracles.one_oracle()
    assert numbers(panel, clicks=((-0.5, 0), (0.5, 0)))[0] >= 97
    assert numbers(panel, clicks=((0.9, 0.9), (1.0, 1.0)))[0] < 65


@pytest.mark.parametrize("kind", random_oracles.KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_the_cut_on_screen_is_where_the_oracle_changes_side(kind, seed):
    panel, (train, _) = random_oracles.one_oracle(), train_and_test("figure-1")
    panel.set(kind=kind, seed=seed)
    oracle = {"linear": rolab.LinearOracle(), "spherical": rolab.SphericalOracle()}[kind]
    model = rolab.OracleClassifier(oracle=oracle, random_state=seed).fit(train.X, train.y)
    cut = next(shape.path for shape in panel.figure.layout.shapes if shape.line.dash)
    on_cut = np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", cut)[:2], dtype=float).mean(axis=0)
    around = on_cut + 0.01 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    assert set(model.side(pd.DataFrame(around, columns=["x1", "x2"]))) == {True, False}


def test_the_sphere_has_more_bad_draws_and_an_ensemble_is_less_of_a_gamble_than_one_oracle():
    panel = random_oracles.spread()
    line, sphere = (numbers(panel, r"(\d+) of the", kind=k)[0] for k in random_oracles.KINDS)
    assert sphere < line
    train, test = train_and_test("figure-1")
    models = (rolab.OracleEnsemble(random_state=s).fit(train.X, train.y) for s in range(10))
    scores = np.array([[m.score(test.X, test.y) for m in (e.members_[0], e)] for e in models])
    assert scores[:, 1].std() < scores[:, 0].std() / 3


def test_both_reasons_show_on_vehicle_and_only_the_second_on_heart_statlog():
    panel = random_oracles.real_data()
    plain, member, ensemble = numbers(panel, name="vehicle")
    assert plain + 5 < member < ensemble - 3
    plain, member, ensemble = numbers(panel, name="heart-statlog")
    assert member < plain and member < ensemble


def test_the_student_s_own_oracle_draws_the_regions():
    class Upright(start_here.Cut):
        def __init__(self):
            super().__init__(0.5)

    panel = random_oracles.ensemble(Upright)
    assert numbers(panel)[0] == numbers(start_here.one_cut(), at=0.5)[1]
    assert "oracle=Upright()" in panel.picture.code


def test_a_fault_in_the_student_s_oracle_shows_in_the_panel():
    class Faulty:
        def fit(self, points, rng):
            self.level = points[1000]

        def side(self, points): ...

    assert "IndexError" in random_oracles.ensemble(Faulty).error
