"""The panels of lesson 04."""

from functools import lru_cache

import numpy as np
import pandas as pd

from lessons._shared import committees as parts
from lessons._shared.ensembles import (
    BAYES,
    IMPORT_TREE,
    ORACLE_BAYES,
    STUMP,
    Problem,
    training_seed,
    your_models,
)
from lessons._shared.label_noise import (
    PRINT_SCORE,
    ROUNDS,
    TOYS,
    flipped_chart,
    noise_controls,
    scores_code,
    share_of_weight,
)
from lessons._shared.quick_charts import bars, growing_curve
from lessons._shared.regions import GRID, boundary, plane, points, shading
from lessons.boosting.exercises import vote
from lessons.boosting.figures import real_sets, six_rows
from rolab import AdaBoostM1, Bagging
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import GREEN, GREY, INK, RED, Spec, axis, figure, on_subplot

__all__ = ["best_vote", "label_noise", "real_sets", "rounds", "six_rows", "your_models"]

NEGLIGIBLE = 1e-6  # an error this near to 0 or to 0.5 stops the boosting

BASES = {base.name: base for base in (STUMP, BAYES, ORACLE_BAYES)}


class _Run:
    """AdaBoost on a toy set, with all that is shown of each round."""

    def __init__(self, name: str, base: str, seed: int) -> None:
        self.problem = Problem(name, seed=seed)
        self.model = self.problem.fit(AdaBoostM1(BASES[base].model, random_state=42))
        staged = self.model.staged_proba(pd.concat([GRID, self.problem.test.X]))
        self.on_grid = staged[:, : len(GRID), 1]
        self.accuracy = self.problem.accuracy(staged[:, len(GRID) :])


def _vote_in_words(number: int, error: float) -> str:
    wrong = f"Member {number} is wrong on {error:.1%} of the weight"
    if NEGLIGIBLE <= error <= 0.5 - NEGLIGIBLE:
        return f"{wrong}, so its vote is {vote(error):.2f}."
    earned = "an infinite vote" if error < 0.25 else f"a vote of {vote(error):z.2f}"
    return f"{wrong}. The formula would give it {earned}, but as the only member it decides alone."


def rounds(name: str = "rings", *, base: str = "stump", upto: int = 1) -> Panel:
    """AdaBoost, a round at a time. The arguments say where the controls start."""
    run_of = lru_cache(maxsize=12)(_Run)
    charts = [
        (parts.counting("round", ROUNDS), parts.shares("weighted error", 0, 0.6)),
        (parts.counting("round", ROUNDS), parts.shares("accuracy", 0.3, 1.04)),
    ]

    def draw(upto: int, name: str, base: str, presses: int) -> Picture:
        run = run_of(name, base, training_seed(presses))
        model = run.model
        train = run.problem.train
        shown = min(upto, len(model.members_))
        now = shown - 1
        member = model.members_[now].predict_proba(GRID.to_numpy())[:, 1]
        so_far = np.arange(shown) + 1
        traces = [
            shading(0.4 + 0.2 * (member > 0.5)),  # only its choice counts
            boundary(member, color=GREEN),
            *points(train, size=parts.diameters(model.weights_[now])),
            shading(run.on_grid[now], 1),
            boundary(run.on_grid[now], 1),
            *points(train, 1, size=5),
            bars(so_far, model.errors_[:shown], 0.8, GREEN, 2),
            *growing_curve(so_far, run.accuracy[:shown], 3),
        ]
        titles = [
            f"Member {shown} and its rows (area is weight)",
            f"The ensemble after round {shown}",
            "Each member's error (dotted: the limit)",
            "The ensemble on new rows (dotted: chance)",
        ]
        limits = [parts.rule(2, y=0.5), parts.rule(3, y=0.5)]
        ended = f"{model.stop_reason_} ".lstrip() if shown == len(model.members_) else ""
        return Picture(
            figure(traces, **parts.planes_over_charts(titles, charts), shapes=limits),
            f"{ended}{_vote_in_words(shown, model.errors_[now])} The ensemble gets "
            f"{run.accuracy[now]:.1%} of the new rows right.",
            f"{IMPORT_TREE}{run.problem.code}base = {BASES[base].code}\n"
            f"model = rolab.AdaBoostM1(base, n_estimators={shown}, random_state=42)\n"
            f'{PRINT_SCORE}\nprint(f"{{model.errors_[-1]:.1%}}")',
            disabled=["upto"] if len(model.members_) == 1 else [],
            highest={"upto": len(model.members_)},
        )

    return Panel(
        "AdaBoost, round by round",
        draw,
        {
            "upto": controls.Player("Round", 1, ROUNDS, upto, interval=800),
            "name": controls.choice("Data set", TOYS, name),
            "base": controls.choice("Members", BASES.keys(), base),
            "presses": controls.Counter("Draw another training set"),
        },
        # The steps include every round at which one of these runs stops.
        recorded={"upto": [1, 2, 3, 4, 5, 6, 9, 11, 15, 18, ROUNDS], "presses": [1]},
    )


def _dot(x: float, y: float, name: str, subplot: int, **marker: object) -> Spec:
    trace = {"type": "scatter", "mode": "markers", "x": [x], "y": [y], "name": name}
    return trace | {"marker": marker, **on_subplot(subplot)}


def best_vote() -> Panel:
    """The exponential loss of six rows after one round, for any vote of the member."""
    margins = np.linspace(-3.2, 3.2, 65)
    votes = np.linspace(0, 3, 61)
    layout = parts.side_by_side(
        ["One row's loss", "The mean over the six rows"],
        (axis("margin", range=[-3.3, 3.3]), axis("loss", range=[-0.2, 5.1])),
        (axis("the member's vote", range=[-0.1, 3.1]), axis("mean loss", range=[0.6, 2.4])),
    )
    line = {"type": "scatter", "mode": "lines", "line": {"color": INK}, "showlegend": False}
    mistakes = {"x": [-3.2, 0, 0, 3.2], "y": [1, 1, 0, 0], "line": {"color": GREY, "dash": "dash"}}

    def draw(size: float, n_wrong: int) -> Picture:
        error = n_wrong / 6
        means = (1 - error) * np.exp(-votes / 2) + error * np.exp(votes / 2)
        if_right = np.exp(-size / 2)
        if_wrong = np.exp(size / 2)
        mean = (1 - error) * if_right + error * if_wrong
        traces = [
            line | {"x": margins, "y": np.exp(-margins / 2)},
            line | mistakes | {"name": "1 for a mistake", "showlegend": True},
            _dot(size, if_right, "right rows", 0, color=GREEN, size=18),
            _dot(-size, if_wrong, "wrong rows", 0, color=RED, size=12, symbol="x"),
            line | {"x": votes, "y": means, **on_subplot(1)},
            _dot(size, mean, "your vote", 1, color=INK, size=12, symbol="diamond"),
        ]
        return Picture(
            figure(traces, **layout),
            f"With a vote of {size:.1f}, each right row has a loss of {if_right:.2f}, and each "
            f"wrong row {if_wrong:.2f}. The mean loss is {mean:.3f}.",
            f"import numpy as np\n\nright = np.arange(6) >= {n_wrong}\n"
            f"margins = np.where(right, {size:.1f}, -{size:.1f})\n"
            'print(f"{np.exp(-margins / 2).mean():.3f}")',
        )

    return Panel(
        "The best vote",
        draw,
        {
            "size": controls.slider("Vote", 0, 3, 0.6, step=0.1, readout=".1f"),
            "n_wrong": controls.slider("Wrong rows", 1, 3, 1),
        },
    )


def label_noise() -> Panel:
    """Where AdaBoost's weight goes when some of the training labels are wrong."""
    titles = ["AdaBoost's last weights (area is weight)", "The weight on the flipped rows"]
    layout = parts.side_by_side(titles, plane(), flipped_chart())

    def draw(noise: float, presses: int) -> Picture:
        problem = Problem("figure-1", noise=round(noise, 2), seed=training_seed(presses))
        flipped = problem.flipped
        boosted = problem.fit(AdaBoostM1(ORACLE_BAYES.model, random_state=42))
        bagged = problem.fit(Bagging(ORACLE_BAYES.model, random_state=42))
        held = share_of_weight(boosted.weights_, flipped)
        sizes = parts.diameters(boosted.weights_[-1])
        traces = [
            *points(problem.train, size=sizes),
            *parts.circled(problem.train, flipped, sizes + 6, "label flipped"),
            parts.curve(held, "AdaBoost", RED, 1, symbol="diamond"),
            parts.curve(
                share_of_weight(bagged.weights_, flipped), "Bagging", GREY, 1, symbol="square"
            ),
        ]
        ended = "ran all" if len(held) == ROUNDS else f"stopped early, after {len(held)} of its"
        return Picture(
            figure(traces, **layout),
            f"The {flipped.sum()} flipped rows are {flipped.mean():.0%} of the data, and hold "
            f"{held[-1]:.0%} of the final member's weight. On new rows Bagging gets "
            f"{problem.score(bagged):.1%} right, and AdaBoost {problem.score(boosted):.1%}. "
            f"AdaBoost {ended} {ROUNDS} rounds.",
            scores_code(problem, ["AdaBoostM1(base", "Bagging(base"]),
        )

    return Panel("Wrong labels", draw, noise_controls(0))
