"""The panels of lesson 04b."""

from functools import cache, lru_cache

import numpy as np
import pandas as pd

from lessons._shared import committees as parts
from lessons._shared.ensembles import (
    BAYES,
    ORACLE_BAYES,
    Problem,
    training_seed,
)
from lessons._shared.held_out import (
    REAL_SETS,
    fold_fits,
    held_out_code,
    mean_accuracy,
    plain_accuracy,
    strips_of_leads,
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
from lessons._shared.regions import DASHED, GRID, boundary, key, plane, points, shading
from lessons._shared.stored_ranks import stored_scores
from rolab import AdaBoostM1, Bagging, Decorate, MultiBoost, NaiveBayes, RandomSubspaces, Wagging
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import (
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    Spec,
    axis,
    figure,
    on_subplot,
    translucent,
)

__all__ = ["artificial_rows", "on_35_sets", "restarts", "row_weights", "subspaces"]

METHODS = {"Bagging": Bagging, "Wagging": Wagging}
# Each method and its rival, as the stored run names them.
COMPARISONS = {
    "Wagging over NB": ("Wagging", "Single"),
    "Random Subspaces over NB": ("Rand. Subs. (50%)", "Single"),
    "MultiBoost over AdaBoost": ("MultiBoost (W)", "AdaBoostM1 (W)"),
    "Decorate over NB": ("Decorate", "Single"),
}


_problem = lru_cache(maxsize=32)(Problem)  # making the rows takes as long as fitting NB to them


@cache
def _plain_bayes(name: str, n_rows: int = 400) -> tuple[np.ndarray, Spec]:
    """Plain NB's probabilities for a toy set's test rows, and its boundary."""
    problem = _problem(name, n_rows=n_rows)
    plain = problem.fit(NaiveBayes())
    edge = boundary(plain.predict_proba(GRID)[:, 1], dash=DASHED)
    return plain.predict_proba(problem.test.X), edge


def _histogram(weights: np.ndarray, *, whole: bool) -> Spec:
    width = 1 if whole else 0.5
    counts = np.bincount((weights // width).astype(int))
    centres = width * (np.arange(len(counts)) + (0 if whole else 0.5))
    bars = {"type": "bar", "x": centres, "y": counts / len(weights), "width": 0.45}
    return bars | {"marker": {"color": GREEN}, "name": "", "showlegend": False, **on_subplot(1)}


def row_weights() -> Panel:
    """One member's weights under Bagging or Wagging, and how far they move Naive Bayes."""
    titles = ["One member's rows (area is weight)", "How the weights are spread"]
    sizes_of_sets = [10, 20, 50, 100, 200, 400]
    plain_fits = {n_rows: _plain_bayes("moons", n_rows) for n_rows in sizes_of_sets}

    def draw(method: str, n_rows: int, seed: int) -> Picture:
        problem = _problem("moons", n_rows=n_rows)
        plain, plain_edge = plain_fits[n_rows]
        member = problem.fit(METHODS[method](n_estimators=1, random_state=seed))
        weights = member.weights_[0]
        differ = np.mean(member.predict_proba(problem.test.X).argmax(1) != plain.argmax(1))
        sizes = parts.diameters(weights, 9 if n_rows <= 100 else 6)
        traces = [
            *points(problem.train, rows=weights > 0, size=sizes),
            *parts.circled(problem.train, weights == 0, 4, "left out"),
            plain_edge,
            key("plain Naive Bayes", dash=DASHED),
            boundary(member.predict_proba(GRID)[:, 1], color=GREEN),
            key("this member", color=GREEN),
            bars := _histogram(weights, whole=method == "Bagging"),
        ]
        chart = (
            axis("weight", range=[-0.5, max(8, weights.max() + 0.5)], dtick=1),
            parts.shares("share of the rows", 0, max(0.7, bars["y"].max())),
        )
        return Picture(
            figure(traces, **parts.side_by_side(titles, plane(), chart)),
            f"{np.sum(weights == 0)} of the {n_rows} rows are left out, and the heaviest weighs "
            f"{weights.max():.3g}. This member disagrees with plain Naive Bayes on {differ:.1%} of "
            "the test rows.",
            f"{problem.code}member = rolab.{method}(n_estimators=1, random_state={seed})\n"
            "weights = member.fit(train.X, train.y).weights_[0]\n"
            'print((weights == 0).sum(), f"{weights.max():.3g}")',
        )

    return Panel(
        "Two kinds of row weights",
        draw,
        {
            "method": controls.choice("Method", METHODS.keys(), "Wagging"),
            "n_rows": controls.steps("Training rows", sizes_of_sets, 100),
            "seed": controls.Counter("Draw another member", 42),
        },
    )


@cache
def _subspaces_on(name: str, share: float) -> tuple[np.ndarray, np.ndarray, float]:
    """The features that each member sees, each member's accuracy, and the ensemble's."""
    fits = list(fold_fits(RandomSubspaces(feature_share=share, random_state=42), name))
    seen = fits[0].model.features_  # the same in every fold
    return seen, mean_accuracy(f.members_right for f in fits), mean_accuracy(f.right for f in fits)


def subspaces() -> Panel:
    """Which features each member of Random Subspaces sees, and how well it does with them."""
    for tenths in range(1, 11):  # fitted now, so that the first slide is smooth
        _subspaces_on(REAL_SETS[0], tenths / 10)

    def draw(name: str, share: float) -> Picture:
        seen, alone, together = _subspaces_on(name, round(share, 2))
        plain = plain_accuracy(name)
        size, n_features = seen.shape
        grid = {"type": "heatmap", "z": seen.T.astype(np.uint8), "x0": 1, "y0": 1, "xgap": 2}
        grid |= {"zmin": 0, "zmax": 1, "showscale": False, "hoverinfo": "skip", "ygap": 1}
        traces = [
            grid | {"colorscale": [[0, translucent(GREEN, 0.08)], [1, GREEN]]},
            parts.curve(alone, "each member", GREEN, 1) | {"mode": "markers"},
            parts.curve([together] * size, "the ensemble", INK, 1),
            parts.curve([plain] * size, "plain Naive Bayes", ORANGE, 1, dash="dash"),
        ]
        layout = parts.side_by_side(
            ["The features that each member sees", "Accuracy on held-out rows"],
            (parts.counting("member", size), parts.counting("feature", n_features, 10)),
            (parts.counting("member", size), parts.shares("accuracy", 0.25, 0.95)),
        )
        return Picture(
            figure(traces, **layout),
            f"Each member sees {seen[0].sum()} of the {n_features} features. The average member "
            f"gets {alone.mean():.1%} right and the ensemble {together:.1%}. Plain Naive Bayes, "
            f"with every feature, gets {plain:.1%}.",
            held_out_code(
                name,
                [f"rolab.RandomSubspaces(feature_share={share:.1f}, random_state=42)", BAYES.code],
            ),
        )

    return Panel(
        "Random Subspaces",
        draw,
        {
            "name": controls.choice("Data set", REAL_SETS),
            "share": controls.slider("Share of the features", 0.1, 1, 0.1, step=0.1, readout=".0%"),
        },
    )


@lru_cache(maxsize=512)
def _history(size: int | None, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The flipped rows' share of the weight, and the accuracy, by round. No size is AdaBoost."""
    problem = _problem("figure-1", noise=noise, seed=seed)
    base = ORACLE_BAYES.model
    model = AdaBoostM1(base) if size is None else MultiBoost(base, subcommittee_size=size)
    problem.fit(model.set_params(random_state=42))
    held = share_of_weight(model.weights_, problem.flipped)
    return held, problem.accuracy(model.staged_proba(problem.test.X))


def restarts() -> Panel:
    """MultiBoost beside AdaBoost, on the same noisy rows."""
    accuracy = parts.counting("round", ROUNDS), parts.shares("accuracy", 0.5, 1)
    titles = ["The weight on the flipped rows", "The ensemble on test rows"]
    layout = parts.side_by_side(titles, flipped_chart(), accuracy)

    def draw(size: int, noise: float, presses: int) -> Picture:
        noise = round(noise, 2)
        seed = training_seed(presses)
        plain, multi = _history(None, noise, seed), _history(size, noise, seed)
        problem = _problem("figure-1", noise=noise, seed=seed)
        traces = []
        lines = []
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
            scores_code(problem, ["AdaBoostM1(base", f"MultiBoost(base, subcommittee_size={size}"]),
            highest={"size": min(len(plain[0]) + 1, ROUNDS)},  # by then AdaBoost has stopped
        )

    size = controls.slider("Rounds in a sub-committee", 1, ROUNDS, 5)
    panel = Panel("MultiBoost's fresh starts", draw, {"size": size, **noise_controls(0.05)})
    start = panel.values
    for rounds in range(1, ROUNDS + 1):  # fitted now, so that each slider's first slide is smooth
        draw(rounds, start["noise"], start["presses"])
    for percent in range(5, 31, 5):
        draw(start["size"], percent / 100, start["presses"])
    return panel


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
    """Decorate's ensemble so far, the rows that it would draw next, and its trials."""
    titles = [
        "The ensemble so far, and the real rows",
        "The next candidate's artificial rows",
        "The ensemble's training error with each candidate (■ kept, ✖ refused)",
    ]

    @lru_cache(maxsize=4 * ROUNDS)
    def picture(name: str, size: int, seed: int) -> Picture:
        problem = _problem(name)
        real = problem.train
        model = problem.fit(Decorate(n_estimators=size, random_state=seed))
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
            f"{problem.score(model):.1%} of the test rows right; plain Naive Bayes gets "
            f"{problem.accuracy(_plain_bayes(name)[0]):.1%}. The ensemble disagrees with "
            f"{1 - model.score(fake.X, fake.y):.0%} of the artificial labels.",
            f"{problem.code}model = rolab.Decorate(n_estimators={size}, random_state={seed})\n"
            f"{PRINT_SCORE}\nfake = model.artificial_rows(random_state={seed})\n"
            'print(f"{1 - model.score(fake.X, fake.y):.0%}")',
        )

    for size in range(1, ROUNDS + 1):  # drawn now, so that the first slide is smooth
        picture("moons", size, 42)

    return Panel(
        "Decorate's artificial rows",
        lambda name, size, seed: picture(name, size, seed),  # by position, as the cache has them
        {
            "name": controls.choice("Data set", TOYS, "moons"),
            "size": controls.slider("Members wanted", 1, ROUNDS, ROUNDS),
            "seed": controls.Counter("Draw other rows", 42),
        },
        recorded={"size": [1, 2, 3, 5, 10, 15]},
    )


def on_35_sets() -> Panel:
    """Each method's lead over the simpler one that it would replace, in the stored run."""
    scores = 100 * stored_scores()
    leads = pd.DataFrame({name: scores[a] - scores[b] for name, (a, b) in COMPARISONS.items()})
    medians = "; ".join(f"{name}, {median:z.1f}" for name, median in leads.median().items())
    return show(
        strips_of_leads(leads),
        title="Four methods on 35 data sets",
        caption=f"The median leads, in points: {medians}. "
        "Random Subspaces has half of the features.",
    )
