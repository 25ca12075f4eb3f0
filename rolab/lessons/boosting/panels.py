"""The panels of lesson 04."""

from functools import lru_cache

import numpy as np
import pandas as pd

from rolab.lessons._shared.ensembles import (
    BAYES,
    IMPORT_TREE,
    ORACLE_BAYES,
    STUMP,
    Problem,
    training_seed,
    your_models,
)
from rolab.models.bagging import Bagging
from rolab.models.boosting import AdaBoostM1, is_useful, vote
from rolab.models.decorate import Decorate
from rolab.models.multiboost import MultiBoost
from rolab.models.naive_bayes import NaiveBayes
from rolab.panels import Panel, Picture, controls
from rolab.plots import committees as parts
from rolab.plots.regions import DASHED, GRID, boundary, key, plane, points, shading
from rolab.plots.theme import GREEN, GREY, INK, PINK, RED, SKY, Spec, figure, on_subplot

__all__ = ["artificial_rows", "label_noise", "restarts", "rounds", "your_models"]

ROUNDS = 25
TOYS = ["rings", "moons", "figure-1", "pinwheel"]
BASES = {base.name: base for base in (STUMP, BAYES, ORACLE_BAYES)}
PRINT_SCORE = 'print(f"{model.fit(train.X, train.y).score(test.X, test.y):.1%}")'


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
    if is_useful(error):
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
        model, train = run.model, run.problem.train
        shown = min(upto, len(model.members_))
        now = shown - 1
        member = model.members_[now].predict_proba(GRID.to_numpy())[:, 1]
        errors = {"type": "bar", "x": np.arange(shown) + 1, "y": model.errors_[:shown], "name": ""}
        traces = [
            shading(0.4 + 0.2 * (member > 0.5)),  # only its choice counts
            boundary(member, color=GREEN),
            *points(train, size=parts.diameters(model.weights_[now])),
            shading(run.on_grid[now], 1),
            boundary(run.on_grid[now], 1),
            *points(train, 1, size=5),
            errors | {"marker": {"color": GREEN}, "showlegend": False, **on_subplot(2)},
            parts.curve(run.accuracy[:shown], "", INK, 3, symbol="circle", legend=False),
        ]
        titles = [
            f"Member {shown} and its rows (area is weight)",
            f"The ensemble after round {shown}",
            "Each member's error (dotted: the limit)",
            "The ensemble on new points (dotted: a coin)",
        ]
        limits = [parts.rule(2, y=0.5), parts.rule(3, y=0.5)]
        ended = f" {model.stop_reason_}" if shown == len(model.members_) else ""
        return Picture(
            figure(traces, **parts.planes_over_charts(titles, charts), shapes=limits),
            f"{_vote_in_words(shown, model.errors_[now])} The ensemble gets "
            f"{run.accuracy[now]:.1%} of the new points right.{ended}",
            f"{IMPORT_TREE}{run.problem.code}base = {BASES[base].code}\n"
            f"model = rolab.AdaBoostM1(base, n_estimators={shown}, random_state=42)\n"
            f'{PRINT_SCORE}\nprint(f"{{model.errors_[-1]:.1%}}")',
            disabled=["upto"] * (len(model.members_) == 1),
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
    )


def _share_of_weight(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each round of (rounds, rows): the share of its weight that is on the `rows`."""
    return weights @ rows / weights.sum(axis=1)


def _noise_controls(least: float) -> dict[str, object]:
    return {
        "noise": controls.slider("Labels flipped", least, 0.3, 0.1, step=0.05, readout=".0%"),
        # Start on a run long enough to show a restart: some stop before their first.
        "presses": controls.Counter("Draw another training set", 3),
    }


def _flipped_chart() -> parts.Axes:
    return parts.counting("round", ROUNDS), parts.shares("share of all the weight", -0.01, 0.6)


def _scores_code(problem: Problem, models: list[str]) -> str:
    listed = "".join(f"    rolab.{model}, random_state=42),\n" for model in models)
    return (
        f"{problem.code}base = {ORACLE_BAYES.code}\nfor model in [\n{listed}]:\n    {PRINT_SCORE}"
    )


def label_noise() -> Panel:
    """Where AdaBoost's weight goes when some of the training labels are wrong."""
    titles = ["AdaBoost's last weights (area is weight)", "The weight on the flipped rows"]
    layout = parts.side_by_side(titles, plane(), _flipped_chart())

    def draw(noise: float, presses: int) -> Picture:
        problem = Problem("figure-1", noise=round(noise, 2), seed=training_seed(presses))
        flipped = problem.flipped
        boosted = problem.fit(AdaBoostM1(ORACLE_BAYES.model, random_state=42))
        bagged = problem.fit(Bagging(ORACLE_BAYES.model, random_state=42))
        held = _share_of_weight(boosted.weights_, flipped)
        sizes = parts.diameters(boosted.weights_[-1])
        traces = [
            *points(problem.train, size=sizes),
            *parts.circled(problem.train, flipped, sizes + 6, "label flipped"),
            parts.curve(held, "AdaBoost", RED, 1, symbol="diamond"),
            parts.curve(
                _share_of_weight(bagged.weights_, flipped), "Bagging", GREY, 1, symbol="square"
            ),
        ]
        return Picture(
            figure(traces, **layout),
            f"The {flipped.sum()} flipped rows are {flipped.mean():.0%} of the data, and hold "
            f"{held[-1]:.0%} of the last member's weight. On new points Bagging gets "
            f"{problem.score(bagged):.1%} right, and AdaBoost {problem.score(boosted):.1%}, with "
            f"{len(held)} of its {ROUNDS} members.",
            _scores_code(problem, ["AdaBoostM1(base", "Bagging(base"]),
        )

    return Panel("When the labels lie", draw, _noise_controls(0))


def restarts() -> Panel:
    """MultiBoost beside AdaBoost, on the same noisy rows."""
    accuracy = parts.counting("round", ROUNDS), parts.shares("accuracy", 0.5, 1)
    titles = ["The weight on the flipped rows", "The ensemble on new points"]
    layout = parts.side_by_side(titles, _flipped_chart(), accuracy)

    @lru_cache(maxsize=2)  # AdaBoost's run stays while the sub-committee's size moves
    def history(size: int | None, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
        problem, base = Problem("figure-1", noise=noise, seed=seed), ORACLE_BAYES.model
        model = AdaBoostM1(base) if size is None else MultiBoost(base, subcommittee_size=size)
        problem.fit(model.set_params(random_state=42))
        held = _share_of_weight(model.weights_, problem.flipped)
        return held, problem.accuracy(model.staged_proba(problem.test.X))

    def draw(size: int, noise: float, presses: int) -> Picture:
        noise, seed = round(noise, 2), training_seed(presses)
        plain, multi = history(None, noise, seed), history(size, noise, seed)
        problem, traces, lines = Problem("figure-1", noise=noise, seed=seed), [], []
        for name, (held, right), colour, symbol in [
            ("AdaBoost", plain, RED, "diamond"),
            ("MultiBoost", multi, SKY, "circle"),
        ]:
            traces.append(parts.curve(held, name, colour, symbol=symbol))
            traces.append(parts.curve(right, name, colour, 1, symbol=symbol, legend=False))
            lines.append(
                f"{name} keeps {len(held)} of {ROUNDS} members, gives the flipped rows "
                f"{held.mean():.0%} of the weight on average, and gets {right[-1]:.1%} right."
            )
        traces.append(key("MultiBoost starts afresh", color=GREY, dash="dot"))
        marks = [parts.rule(0, x=at) for at in range(size + 1, len(multi[0]) + 1, size)]
        return Picture(
            figure(traces, **layout, shapes=marks),
            "\n".join(lines),
            _scores_code(
                problem, ["AdaBoostM1(base", f"MultiBoost(base, subcommittee_size={size}"]
            ),
            highest={"size": min(len(plain[0]) + 1, ROUNDS)},  # by then AdaBoost has stopped
        )

    size = controls.slider("Rounds in a sub-committee", 1, ROUNDS, 5)
    return Panel("MultiBoost's fresh starts", draw, {"size": size, **_noise_controls(0.05)})


def _trial_marks(trials: pd.DataFrame) -> list[Spec]:
    traces = []
    for kept, name, colour, symbol in [
        (True, "kept", GREEN, "square"),
        (False, "refused", PINK, "x"),
    ]:
        errors = trials["error"].where(trials["kept"] == kept)
        marks = parts.curve(errors, name, colour, 2, symbol=symbol, legend=False)
        traces.append(marks | {"mode": "markers"})
    return traces


def artificial_rows() -> Panel:
    """Decorate's ensemble so far, the rows that it would invent next, and its trials."""
    titles = [
        "The ensemble so far, and the real rows",
        "The next candidate's artificial rows",
        "The ensemble's training error with each candidate (■ kept, ✖ refused)",
    ]

    def draw(name: str, size: int, seed: int) -> Picture:
        problem = Problem(name)
        real, model = problem.train, problem.fit(Decorate(n_estimators=size, random_state=seed))
        fake = model.artificial_rows(random_state=seed)
        candidate = NaiveBayes().fit(pd.concat([real.X, fake.X]), pd.concat([real.y, fake.y]))
        together = model.predict_proba(GRID)[:, 1]
        traces = [
            shading(together),
            boundary(together),
            key("the ensemble"),
            *points(real, size=5),
            *points(fake, 1, size=5),
            boundary(together, 1),
            boundary(candidate.predict_proba(GRID)[:, 1], 1, color=GREEN, dash=DASHED),
            key("candidate", color=GREEN, dash=DASHED),
            *_trial_marks(model.trials_),
        ]
        errors = model.trials_["error"]  # they differ by a row or two, so the axis must hug them
        close = parts.shares("error", max(errors.min() - 0.01, -0.002), errors.max() + 0.01)
        chart = parts.counting("trial", 2 * ROUNDS), close | {"tickformat": ".1%", "nticks": 4}
        return Picture(
            figure(traces, **parts.planes_over_charts(titles, [chart])),
            f"Members: {len(model.members_)}. Trials: {len(model.trials_)}. Decorate gets "
            f"{problem.score(model):.1%} of the new points right; plain Naive Bayes gets "
            f"{problem.score(problem.fit(NaiveBayes())):.1%}. The ensemble disagrees with "
            f"{1 - model.score(fake.X, fake.y):.0%} of the artificial labels.",
            f"{problem.code}model = rolab.Decorate(n_estimators={size}, random_state={seed})\n"
            f"{PRINT_SCORE}\nfake = model.artificial_rows(random_state={seed})\n"
            'print(f"{1 - model.score(fake.X, fake.y):.0%}")',
        )

    return Panel(
        "Decorate's invented rows",
        draw,
        {
            "name": controls.choice("Data set", TOYS, "moons"),
            "size": controls.slider("Members wanted", 1, ROUNDS, 10),
            "seed": controls.Counter("Invent other rows", 42),
        },
    )
