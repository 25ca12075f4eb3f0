"""The panels of lesson 05."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import betabinom, binom
from sklearn.tree import DecisionTreeClassifier

import rolab
from lessons._shared.regions import GRID
from lessons.why_oracles_work import figures as plots
from lessons.why_oracles_work.members import noise_means, stored_means
from rolab.panels import Panel, Picture, Report, controls

__all__ = ["clouds", "jury", "many_fits", "noise_columns", "stored", "two_gains"]

CLOUD_SETS = ["vehicle", "ionosphere", "sonar", "vowel-nocontext", "heart-statlog", "wisconsin-bc"]
FITS = 15
_STORED_CODE = "from lessons.why_oracles_work import panels\n\n"


def stored() -> pd.DataFrame:
    """The lesson's stored study, with a row for each data set.

    Pick "error", "member_error" or "kappa", and then a method: stored()["kappa"]["Bagging"].
    """
    return stored_means().copy()


def vote_shares(p: float, size: int, kappa: float) -> np.ndarray:
    """The share of rows on which 0, 1, … `size` members are right."""
    right = np.arange(size + 1)
    if kappa == 0:
        return binom.pmf(right, size, p)
    # Some rows are easy and some hard: a row's own chance follows a beta distribution with mean p.
    return betabinom.pmf(right, size, p * (1 / kappa - 1), (1 - p) * (1 / kappa - 1))


def jury(majority_accuracy: Callable[[float, int], float] | None = None) -> Panel:
    """A majority vote of members that are alike. Your `majority_accuracy` is drawn too."""
    sizes = np.arange(1, 52, 2)

    def draw(p: float, size: int, kappa: float) -> Picture:
        p, kappa = round(p, 2), round(kappa, 2)
        curves = pd.DataFrame({"independent": binom.sf(sizes // 2, sizes, p)}, index=sizes)
        curves["alike"] = [vote_shares(p, n, kappa)[n // 2 + 1 :].sum() for n in sizes.tolist()]
        if majority_accuracy:
            with suppress(Exception):  # unwritten or broken: the check says so, and says why
                curves["yours"] = [float(majority_accuracy(p, int(n))) for n in sizes]
        return Picture(
            plots.jury_votes(vote_shares(p, size, kappa), curves),
            f"Each member is right on {p:.0%} of rows. At kappa {kappa:.2f}, a majority of {size} "
            f"is right on {curves['alike'][size]:.1%}. "
            f"Independent members would reach {curves['independent'][size]:.1%}.",
            "import numpy as np\nfrom scipy.stats import betabinom, binom\n\n\n"
            f"{inspect.getsource(vote_shares)}\n\n"
            f'print(f"{{vote_shares({p}, {size}, {kappa})[{size // 2 + 1}:].sum():.1%}}")',
        )

    return Panel(
        "A majority vote of similar members",
        draw,
        {
            "kappa": controls.slider("Kappa", 0, 0.95, 0.0, step=0.05),
            "p": controls.slider("Accuracy of each", 0.3, 0.95, 0.7, step=0.05, readout=".0%"),
            "size": controls.slider("Members", 1, 51, 25, step=2),
        },
    )


@cache
def held_out(name: str, method: str, seed: int) -> tuple[pd.DataFrame | None, float]:
    """Train on two thirds of a set. On the rest: the members' pairs, if any, and the error."""
    data = rolab.load(name)
    train, test = next(rolab.WekaFolds(3, seed=seed).split(data.X, data.y))
    model = rolab.method(method, random_state=seed).fit(data.X.iloc[train], data.y.iloc[train])
    X, y = data.X.iloc[test], data.y.iloc[test]
    if len(getattr(model, "members_", ())) < 2:
        return None, 1 - model.score(X, y)
    said = model.classes_[model.member_proba(X).argmax(axis=2)]
    return rolab.stats.pairwise_diversity(y, said), 1 - model.score(X, y)


def clouds() -> Panel:
    """Kappa-error clouds on a real set."""

    def draw(name: str, third: str, seed: int) -> Picture:
        runs = {m: held_out(name, m, seed) for m in ["Bagging", "S-Ensemble", third] if m}
        pairs = {method: run[0] for method, run in runs.items() if run[0] is not None}
        together = {method: run[1] for method, run in runs.items()}
        alone = held_out(name, "Single", seed)[1]
        table = pd.DataFrame(
            {
                "mean kappa": {m: f"{p['kappa'].mean():.2f}" for m, p in pairs.items()},
                "error of a member": {m: f"{p['error'].mean():.1%}" for m, p in pairs.items()},
                "error of the ensemble": {m: f"{error:.1%}" for m, error in together.items()},
            },
            index=list(runs),
        )
        lone = (
            f" {third} stopped at one member, so it has no pairs." if len(pairs) < len(runs) else ""
        )
        return Picture(
            plots.clouds_and_drops(pairs, together, alone),
            f"Trained on two thirds of {name} and tested on the rest, one NB's error is "
            f"{alone:.1%}.{lone} Each small marker is a pair of members, and the large one is "
            "their mean.",
            f"""
            import rolab

            data = rolab.load("{name}")
            train, test = next(rolab.WekaFolds(3, seed={seed}).split(data.X, data.y))
            X, y = data.X.iloc[test], data.y.iloc[test]
            for name in {list(pairs)}:
                model = rolab.method(name, random_state={seed})
                model.fit(data.X.iloc[train], data.y.iloc[train])
                said = model.classes_[model.member_proba(X).argmax(axis=2)]  # (members, rows)
                pairs = rolab.stats.pairwise_diversity(y, said)
                print(name, f"{{pairs.kappa.mean():.2f}} {{pairs.error.mean():.1%}}", end=" ")
                print(f"{{1 - model.score(X, y):.1%}}")
            """,
            html=table.to_html(border=0, na_rep="–"),
        )

    others = ["L-Ensemble", "Rand. Subs. (50%)", "AdaBoostM1 (W)"]
    return Panel(
        "Kappa-error clouds",
        draw,
        {
            "name": controls.choice("Data set", CLOUD_SETS),
            "third": controls.choice("Add", {"nothing": ""} | {name: name for name in others}),
            "seed": controls.Counter("Split and train again", 1),
        },
    )


def two_gains() -> Panel:
    """Each set's gain over one NB, divided into the members' gain and the team gain."""
    study = 100 * stored()
    members = study["member_error"].rsub(study["error"]["Single"], axis=0)
    team = study["member_error"] - study["error"]
    order = (members + team)["S-Ensemble"].sort_values(ascending=False).index
    limits = (members.min(axis=None) - 1, (members + team).max(axis=None) + 1)

    def draw(method: str) -> Picture:
        own = members.loc[order, method]
        shared = team.loc[order, method]
        return Picture(
            plots.two_gains(own, shared, limits),
            f"Stored results for {method}, over {len(order)} sets. The members' gain is positive "
            f"on {(own > 0).sum()} sets, and the team gain on {(shared > 0).sum()}. Over all "
            f"sets, their medians are {own.median():+z.1f} and {shared.median():+z.1f} points. "
            f"Median kappa: {study['kappa'][method].median() / 100:.2f}.",
            f"{_STORED_CODE}study = 100 * panels.stored()\n"
            f'members = study["error"]["Single"] - study["member_error"]["{method}"]\n'
            f'team = study["member_error"]["{method}"] - study["error"]["{method}"]\n'
            'print(f"{members.median():+z.1f} {team.median():+z.1f}")',
        )

    methods = ["S-Ensemble", "Bagging", "L-Ensemble", "S-Bagging"]
    return Panel("Two gains on 35 data sets", draw, {"method": controls.choice("Method", methods)})


def four_fits(shape: str, n_rows: int, seed: int) -> dict:
    """Four methods, fitted to one fresh training set."""
    train = rolab.toy(shape, n_rows=n_rows, seed=seed)
    models = {
        "One NB": rolab.NaiveBayes(),
        "Bagging": rolab.Bagging(random_state=seed),
        "S-Ensemble": rolab.OracleEnsemble(random_state=seed),
        "One tree": DecisionTreeClassifier(random_state=seed),
    }
    return {name: model.fit(train.X, train.y) for name, model in models.items()}


def many_fits() -> Panel:
    """Bias and variance, from fitting the same methods to one fresh training set after another."""

    def backdrop(shape: str) -> rolab.Dataset:
        return rolab.toy(shape, n_rows=200, seed=100)

    def says_b(models: dict) -> dict[str, np.ndarray]:
        return {name: model.predict_proba(GRID).argmax(axis=1) for name, model in models.items()}

    def draw(shape: str, n_rows: int) -> Picture:
        return Picture(
            plots.blur_and_errors(says_b(four_fits(shape, n_rows, 0)), {}, backdrop(shape)),
            f"One fit of each method, to {n_rows} rows of {shape}. The markers are test rows. "
            "Press the button, and watch which boundaries move.",
        )

    def work(report: Report, shape: str, n_rows: int) -> Picture:
        test = rolab.toy(shape, n_rows=1000, seed=100)
        maps, said = [], []
        for seed in range(FITS):
            models = four_fits(shape, n_rows, seed)
            maps.append(says_b(models))
            said.append({name: model.predict(test.X) for name, model in models.items()})
            shown = plots.blur_and_errors(maps[-1], {}, backdrop(shape))
            report((seed + 1) / FITS, Picture(shown, f"Training set {seed + 1} of {FITS}."))
        shares = {name: np.mean([fit[name] for fit in maps], axis=0) for name in models}
        splits = {n: rolab.stats.bias_variance(test.y, [fit[n] for fit in said]) for n in models}
        told = "; ".join(f"{n}, {s.bias:.1%} and {s.variance:.1%}" for n, s in splits.items())
        return Picture(
            plots.blur_and_errors(shares, splits, backdrop(shape)),
            f"All {FITS} fits at once. The line is the boundary of the main prediction, and the "
            f"colour fades where the fits disagree. Bias and variance: {told}.",
            "from sklearn.tree import DecisionTreeClassifier\n\nimport rolab\n\n\n"
            f"{inspect.getsource(four_fits)}\n\n"
            f'test = rolab.toy("{shape}", n_rows=1000, seed=100)\n'
            f'fits = [four_fits("{shape}", {n_rows}, seed) for seed in range({FITS})]\n'
            "for name in fits[0]:\n"
            "    said = [fit[name].predict(test.X) for fit in fits]\n"
            "    split = rolab.stats.bias_variance(test.y, said)\n"
            '    print(name, f"{split.bias:.1%} {split.variance:.1%}")',
        )

    return Panel(
        "One training set after another",
        draw,
        {
            "shape": controls.choice("Data", ["moons", "blobs", "pinwheel"]),
            "n_rows": controls.choice("Training rows", [30, 100, 400], 100),
        },
        work=work,
        work_label=f"Fit to {FITS} training sets",
    )


def noise_columns() -> Panel:
    """The S-Ensemble's two gains and its kappa, as noise columns join the chequerboard."""
    means = noise_means()
    counts = means.index.tolist()

    def draw(n_features: int) -> Picture:
        row = means.loc[n_features]
        members = 100 * (row["single_error"] - row["member_error"])
        team = 100 * (row["member_error"] - row["error"])
        return Picture(
            plots.errors_and_kappa(means.loc[:n_features], counts),
            f"With {n_features} features, the members' gain is {members:.1f} points, the team "
            f"gain is {team:.1f}, and kappa is {row['kappa']:.2f}. These are stored means, over "
            "the same training sets as in lesson 02.",
            "from lessons.why_oracles_work.members import noise_means\n\n"
            f"row = noise_means().loc[{n_features}]\n"
            'members = 100 * (row["single_error"] - row["member_error"])\n'
            'team = 100 * (row["member_error"] - row["error"])\n'
            'print(f"{members:.1f} {team:.1f} {row.kappa:.2f}")',
        )

    knobs = {"n_features": controls.steps("Features", counts, 2)}
    return Panel("Members among noise", draw, knobs)
