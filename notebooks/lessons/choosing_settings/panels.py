"""The panels of lesson 05b."""

import json
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import binom

import rolab
from lessons._shared.committees import rule, shares, side_by_side
from lessons._shared.depths import with_depth
from lessons._shared.ensembles import Problem
from lessons._shared.regions import GRID, boundary, plane, points, shading
from lessons._shared.wording import counted
from lessons.choosing_settings import figures
from rolab.course import Lesson
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import GREEN, PINK, figure, on_subplot

__all__ = ["best_of_many", "bias_and_variance", "hunt", "more_cuts", "nested", "with_depth"]

DEEPEST = 7
TRAINING, VALIDATION = 300, 100  # rows of german-credit; the other 600 are sealed
FIRST_TRY = [3, 1, 0]  # depth, members and seed: a rough start, so that there is room to climb
DEEPEST_TRY = 4
SIZES = [1, 3, 5, 10]
SEEDS_ON_THE_SITE = 10
OUTER_FOLDS, INNER_FOLDS = 5, 3
MEMBERS = 10
TRAINING_SEEDS = range(2, 22)  # seed 1 draws the new rows
_IMPORTS = "from lessons.choosing_settings import panels\n\n"


def more_cuts() -> Panel:
    """One member's regions at each depth, beside its validation curve."""
    problem = Problem("pinwheel", noise=0.1)
    depths = range(DEEPEST + 1)
    train = problem.train
    layout = side_by_side(
        ["One member's regions", "Accuracy at each depth"],
        plane(),
        (figures.depth_axis(DEEPEST), shares("accuracy", 0.35, 1.02)),
    )

    @cache
    def fits(seed: int) -> tuple[list, list[float], list[float]]:
        models = [problem.fit(with_depth(depth, 1, seed)) for depth in depths]
        return models, [m.score(train.X, train.y) for m in models], [*map(problem.score, models)]

    def draw(depth: int, seed: int) -> Picture:
        models, seen, new = fits(seed)
        second = models[depth].predict_proba(GRID)[:, 1]
        traces = [
            *(shading(second), boundary(second > 0.5, width=1), *points(train, size=5)),
            figures.series(depths, seen, "training rows", PINK, "square") | on_subplot(1),
            figures.series(depths, new, "new rows", GREEN, "diamond") | on_subplot(1),
        ]
        return Picture(
            figure(traces, **layout, shapes=[rule(1, x=depth)]),
            f"At depth {depth}, the member has {counted(2**depth, 'NB')}. It is right on "
            f"{seen[depth]:.1%} of its training rows, and on {new[depth]:.1%} of the new rows.",
            f"from lessons.choosing_settings import panels\n{problem.code}"
            f"model = panels.with_depth({depth}, members=1, seed={seed}).fit(train.X, train.y)\n"
            'print(f"{model.score(test.X, test.y):.1%}")',
        )

    knobs = {
        "depth": controls.slider("Depth", 0, DEEPEST, 1),
        "seed": controls.Counter("Draw other spheres"),
    }
    recorded = {"seed": range(8)}  # the first few draws all have the same best depth
    return Panel("Oracles inside oracles", draw, knobs, recorded=recorded)


@cache
def errors_by_depth() -> pd.DataFrame:
    """One member's bias, variance and error, over fresh training sets and fresh spheres."""
    new = rolab.toy("pinwheel", n_rows=1000, seed=1)
    problems = {seed: Problem("pinwheel", noise=0.1, seed=seed) for seed in TRAINING_SEEDS}
    rows = []
    for depth in range(DEEPEST + 1):
        fits = [problem.fit(with_depth(depth, 1, seed)) for seed, problem in problems.items()]
        found = rolab.stats.bias_variance(new.y, [fit.predict(new.X) for fit in fits])
        rows.append({"bias": found.bias, "variance": found.variance, "error": found.error})
    return pd.DataFrame(rows)


def bias_and_variance() -> Panel:
    """Where the validation curve's shape comes from."""
    errors = errors_by_depth()
    return show(
        figures.errors_by_depth(errors),
        title="Bias and variance at each depth",
        caption=f"One member, trained on each of {len(TRAINING_SEEDS)} noisy pinwheels, with new "
        f"spheres each time. The error is lowest at depth {errors['error'].idxmin()}.",
    )


@cache
def one_try(depth: int, members: int, seed: int, split: int = 0) -> dict[str, float]:
    """One setting's accuracy on the validation rows of german-credit, and on its sealed rows."""
    data = rolab.load("german-credit")
    order = np.random.default_rng(split).permutation(len(data.y))
    train, validation, sealed = np.split(order, [TRAINING, TRAINING + VALIDATION])
    # With one seed for all settings, they would share their first spheres, and so their luck.
    own_seed = 1000 * seed + 100 * depth + members
    model = with_depth(depth, members, own_seed).fit(data.X.iloc[train], data.y.iloc[train])
    right = model.predict(data.X) == data.y.to_numpy()
    return {"validation": right[validation].mean(), "sealed": right[sealed].mean()}


def _name_of(setting: tuple[int, ...]) -> str:
    depth, members, seed = setting
    return f"depth {depth}, {counted(members, 'member')}, seed {seed}" if depth else "plain NB"


def hunt(lesson: Lesson) -> Panel:
    """Look for the best validation score. Every try is counted, and the test rows are sealed.

    The tries, and a seal that has been opened, outlast the panel: they cannot be unseen.
    """
    state = lesson.remembered("hunt") or {"tries": [FIRST_TRY], "at": FIRST_TRY, "opened": False}
    tried = {tuple(setting): one_try(*setting) for setting in state["tries"]}

    def draw(depth: int, members: int, seed: int, opened: bool) -> Picture:
        nonlocal state
        setting = (depth, members, seed) if depth else (0, 1, 0)  # one NB draws nothing
        tried[setting] = one_try(*setting)
        now = {
            "tries": [list(each) for each in tried],
            "at": [depth, members, seed],
            "opened": opened or state["opened"],
        }
        trouble = "" if now == state else lesson.remember("hunt", now)
        state = now
        scores = pd.DataFrame(tried.values(), index=range(1, len(tried) + 1))
        best = scores["validation"].idxmax()
        own = scores.loc[best]
        lead = 100 * (scores.loc[best] - scores.mean())
        caption = (
            f"This setting gets {tried[setting]['validation']:.0%} of the validation rows right. "
            f"Tries so far: {len(tried)}. The best is try {best} "
            f"({_name_of([*tried][best - 1])}), with {own['validation']:.0%}."
        )
        if opened:
            caption += (
                f"\nOn the sealed rows it gets {own['sealed']:.1%}. Its lead over your average try "
                f"was {lead['validation']:z.1f} points. There, it is {lead['sealed']:z.1f}."
            )
        return Picture(
            figures.tries(scores, [*tried].index(setting) + 1, opened=opened),
            f"{caption} {trouble}".strip(),
            f'{_IMPORTS}score = panels.one_try{setting}["validation"]\nprint(f"{{score:.0%}}")',
            disabled=() if depth else ("members", "seed"),
        )

    depth, members, seed = state["at"]
    knobs = {
        "depth": controls.slider("Depth", 0, DEEPEST_TRY, depth),
        "members": controls.steps("Members", SIZES, members),
        "seed": controls.Counter("Try another seed", seed),
        "opened": controls.toggle("Open the sealed rows", state["opened"]),
    }
    recorded = {"seed": range(SEEDS_ON_THE_SITE)}
    return Panel("Hunt for the best score", draw, knobs, recorded=recorded, replay=_hunt_script)


def _hunt_script() -> str:
    """For the site: the score of every try, and a figure for hunt.js to fill in with them."""
    settings = [(0, 1, 0), *product(range(1, DEEPEST_TRY + 1), SIZES, range(SEEDS_ON_THE_SITE))]
    scores = {
        ",".join(map(str, each)): one_try(*each) | {"name": _name_of(each)} for each in settings
    }
    first = pd.DataFrame([one_try(*FIRST_TRY)], index=[1])
    blanks = [json.loads(figures.tries(first, 1, opened=each).to_json()) for each in (False, True)]
    script = Path(__file__).with_name("hunt.js").read_text("utf-8")
    return f"({script})({json.dumps(scores)}, {json.dumps(blanks)})"


def chances_of_the_best(tries: int, rows: int) -> np.ndarray:
    """The chance that the best of some independent tries, each 70% accurate, gets 0, 1, … rows."""
    all_at_most = binom.cdf(np.arange(rows + 1), rows, 0.7) ** tries
    return np.diff(all_at_most, prepend=0)


def best_of_many() -> Panel:
    """What the best validation score is, among tries that are all equally good."""

    def draw(tries: int, rows: int) -> Picture:
        best = chances_of_the_best(tries, rows)
        return Picture(
            figures.best_scores(chances_of_the_best(1, rows), best),
            f"Every try is truly 70% accurate (dotted). On {rows} validation rows, the best of "
            f"{tries:,} scores {best @ np.linspace(0, 1, rows + 1):.1%} on average.",
            "import numpy as np\nfrom scipy.stats import binom\n\n"
            f"all_at_most = binom.cdf(np.arange({rows}), {rows}, 0.7) ** {tries}\n"
            'print(f"{np.mean(1 - all_at_most):.1%}")',
        )

    knobs = {
        "tries": controls.steps("Tries", [1, 2, 5, 10, 20, 50, 100, 1000], 10),
        "rows": controls.steps("Validation rows", [25, 50, 100, 400, 1600], 100),
    }
    return Panel("The best of many equal tries", draw, knobs)


@cache
def outer_fold(name: str, fold: int) -> tuple[pd.Series, float]:
    """Each depth's score by cross-validation without this fold, and the best one's on it."""
    data = rolab.load(name)
    train, test = [*rolab.WekaFolds(OUTER_FOLDS).split(data.X, data.y)][fold - 1]
    inside = rolab.Dataset(data.X.iloc[train], data.y.iloc[train])
    models = [with_depth(depth, MEMBERS, 0) for depth in range(4)]
    run = rolab.cross_predict(dict(zip("0123", models, strict=True)), inside, folds=INNER_FOLDS)
    inner = run.accuracy.reset_index(drop=True)
    best = models[inner.argmax()].fit(inside.X, inside.y)
    return inner, best.score(data.X.iloc[test], data.y.iloc[test])


def nested() -> Panel:
    """Nested cross-validation of the depth, one outer fold at a time."""

    def draw(name: str, fold: int) -> Picture:
        inner = outer_fold(name, fold)[0]
        outer = [outer_fold(name, each)[1] for each in range(1, fold + 1)]
        return Picture(
            figures.inner_and_outer(inner, outer, fold, OUTER_FOLDS),
            f"Without fold {fold}, the inner cross-validation chooses depth {inner.idxmax()}. "
            f"That model gets {outer[-1]:.1%} of fold {fold} right. The mean of the outer scores "
            f"so far is {np.mean(outer):.1%}.",
            f'{_IMPORTS}inner, outer = panels.outer_fold("{name}", {fold})\n'
            'print(inner.idxmax(), f"{outer:.1%}")',
        )

    knobs = {
        "name": controls.choice("Data set", ["vehicle", "heart-statlog", "sonar"]),
        "fold": controls.slider("Outer fold", 1, OUTER_FOLDS, 1),
    }
    return Panel("Nested cross-validation", draw, knobs)
