"""The panels of lesson 01."""

import inspect
from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import norm

from lessons._shared.ensembles import your_models
from lessons._shared.stored_ranks import with_baselines
from lessons.naive_bayes import figures as plots
from rolab import Dataset, NaiveBayes, load
from rolab.panels import Panel, Picture, controls, show

__all__ = ["against_logistic", "curves", "evidence", "smoothing", "two_gaussians", "your_models"]

SPREAD = 0.3
DIRECTIONS = {"both features": (1, 1), "x1 only": (1, 0)}


def clouds(n_rows: int, shift: list[float], correlation: float, seed: int) -> Dataset:
    y = np.arange(n_rows) % 2
    first, second = np.random.default_rng(seed).normal(0, 0.3, (n_rows, 2)).T
    noise = np.column_stack([first, correlation * first + np.sqrt(1 - correlation**2) * second])
    X = pd.DataFrame(noise + np.outer(y - 0.5, shift), columns=["x1", "x2"])
    return Dataset(X, pd.Categorical.from_codes(y, ["a", "b"]))


def best_rule(shift: list[float], correlation: float) -> tuple[np.ndarray, float]:
    """For `clouds`: the normal Σ⁻¹δ of the best boundary, and its accuracy Φ(½ √(δᵀ Σ⁻¹ δ))."""
    normal = np.linalg.solve(SPREAD**2 * np.array([[1, correlation], [correlation, 1]]), shift)
    return normal, float(norm.cdf(np.sqrt(normal @ shift) / 2))


def curves() -> Panel:
    """Two normal clouds: the curves that Naive Bayes fits, and the regions that follow."""

    def draw(
        correlation: float, distance: float, n_rows: int, direction: tuple[int, int]
    ) -> Picture:
        shift = [round(distance * d, 2) for d in direction]
        correlation = round(correlation, 2)
        train, test = clouds(n_rows, shift, correlation, 0), clouds(10_000, shift, correlation, 1)
        model = NaiveBayes().fit(train.X, train.y)
        proba = model.predict_proba(test.X)
        score = np.mean(proba.argmax(axis=1) == test.y.cat.codes.to_numpy())
        normal, best = best_rule(shift, correlation)
        return Picture(
            plots.curves_and_regions(model, train, normal),
            f"Naive Bayes gets {score:.1%} of 10,000 new rows right; in the long run the best "
            f"possible rule gets {best:.1%}. On average Naive Bayes claims to be "
            f"{proba.max(axis=1).mean():.1%} sure.",
            "import numpy as np\nimport pandas as pd\nfrom rolab import Dataset, NaiveBayes\n\n"
            f"{inspect.getsource(clouds)}\n"
            f"train = clouds({n_rows}, {shift}, {correlation}, seed=0)\n"
            f"test = clouds(10_000, {shift}, {correlation}, seed=1)\n"
            'print(f"{NaiveBayes().fit(train.X, train.y).score(test.X, test.y):.1%}")',
        )

    knobs = {
        "correlation": controls.slider("Correlation", -0.95, 0.95, 0, step=0.05),
        "distance": controls.slider("Class distance", 0.1, 1.2, 0.5, step=0.05),
        "n_rows": controls.steps("Training rows", [6, 10, 20, 50, 100, 200, 400, 800], 400),
        "direction": controls.choice("The classes differ in", DIRECTIONS),
    }
    correlations = [-0.9, -0.6, -0.3, 0.3, 0.6, 0.8, 0.9]
    recorded: dict = {"correlation": correlations, "distance": [0.2, 0.8, 1.2], "n_rows": [10, 50]}
    return Panel("Curves and regions", draw, knobs, recorded=recorded)


def evidence() -> Panel:
    """One politician, vote by vote. Ticked votes are reversed or forgotten."""
    data = load("vote")
    model = NaiveBayes().fit(data.X, data.y)
    votes = data.X.astype(object)

    def draw(row: int, edit: str, bills: tuple[str, ...]) -> Picture:
        politician = votes.iloc[[row]].copy()
        becomes = {"y": "n", "n": "y"} if edit == "reversed" else {}
        changes = {bill: becomes.get(politician[bill].item()) for bill in bills}
        politician = politician.assign(**changes)
        terms = model.evidence(politician)
        push = terms["republican"] - terms["democrat"]
        said = politician.iloc[0].map({"y": "yes", "n": "no"}).fillna("missing")
        push.index = ["prior", *(f"{bill}: {vote}" for bill, vote in said.items())]
        return Picture(
            plots.evidence_bars(push, model.classes_, reach=4.5, whose=f"politician {row}"),
            f"The bars add up to {push.sum():+z.2f}, so P(republican) = "
            f"{1 / (1 + np.exp(-push.sum())):.4f}. This politician was a {data.y[row]}.",
            'import rolab\n\ndata = rolab.load("vote")\n'
            "model = rolab.NaiveBayes().fit(data.X, data.y)\n"
            f"politician = data.X.iloc[[{row}]].copy()\n"
            + "".join(f"politician[{bill!r}] = {vote!r}\n" for bill, vote in changes.items())
            + "terms = model.evidence(politician).sum()\n"
            "print(f\"{terms['republican'] - terms['democrat']:+z.2f}\")",
            disabled=() if bills else ["edit"],
        )

    knobs = {
        "row": controls.slider("Politician (row)", 0, len(votes) - 1, 5),
        "edit": controls.choice("A ticked vote is", ["reversed", "forgotten"]),
        "bills": controls.Several("Edit:", votes.columns, ()),
    }
    recorded = {"row": range(12), "bills": [(bill,) for bill in votes.columns]}
    return Panel("One politician's evidence", draw, knobs, recorded=recorded)


def smoothing() -> Panel:
    """Naive Bayes learns the two parties from a few politicians, with more or less smoothing."""
    data = load("vote")
    alphas = [0.001, 0.01, 0.1, 0.3, 1, 3, 10, 30, 100]
    yes, voted = data.X.eq("y"), data.X.notna()
    truth = yes.groupby(data.y).sum() / voted.groupby(data.y).sum()
    test_X = data.X[200:]
    test_y = data.y.cat.codes[200:].to_numpy()

    @cache
    def losses(n_rows: int) -> pd.Series:
        models = (NaiveBayes(smoothing=a).fit(data.X[:n_rows], data.y[:n_rows]) for a in alphas)
        given = (model.predict_proba(test_X)[np.arange(len(test_y)), test_y] for model in models)
        return pd.Series([-np.log(p).mean() for p in given], alphas)

    def draw(alpha: float, n_rows: int) -> Picture:
        yeses, totals = (marks[:n_rows].groupby(data.y[:n_rows]).sum() for marks in (yes, voted))
        never = int(((yeses == 0) | (yeses == totals)).to_numpy().sum())
        estimates = (yeses + alpha) / (totals + 2 * alpha)
        return Picture(
            plots.smoothing_effect(estimates, truth, losses(n_rows), alpha),
            f"Among these {n_rows} politicians, {never} of the {truth.size} pairs of bill and "
            f"party have a count of zero. The log loss on {len(test_y)} other politicians is "
            f"{losses(n_rows)[alpha]:.2f}.",
            'import numpy as np\nimport rolab\n\ndata = rolab.load("vote")\n'
            f"model = rolab.NaiveBayes(smoothing={alpha})"
            f".fit(data.X[:{n_rows}], data.y[:{n_rows}])\n"
            "proba, party = model.predict_proba(data.X[200:]), data.y.cat.codes[200:]\n"
            'print(f"{-np.log(proba[np.arange(len(party)), party]).mean():.2f}")',
        )

    knobs = {
        "alpha": controls.steps("Smoothing λ", alphas, 0.001),
        "n_rows": controls.choice("Politicians to learn from", [10, 20, 50, 200]),
    }
    return Panel("Smoothing", draw, knobs)


def two_gaussians() -> Panel:
    """The worked example: two classes of two values each, and one new value."""
    values = {"a": np.array([1, 3]), "b": np.array([3, 9])}
    return show(
        plots.gaussians(values, new=4),
        title="One curve for each class",
        caption="The markers show each curve's height at the new value.",
    )


def against_logistic() -> Panel:
    scores = with_baselines()
    return show(
        plots.accuracy_against(scores["Single"], scores["Logistic"]),
        title="Naive Bayes and a rival",
        caption="Each marker is one data set. Below the dashed line, Naive Bayes is the less "
        "accurate. Both are scored on rows that they have not seen.",
    )
