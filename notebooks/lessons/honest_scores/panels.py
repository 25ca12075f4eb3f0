"""The panels of lesson 01b."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.metrics import precision_recall_curve, roc_auc_score, roc_curve
from sklearn.model_selection import KFold

from lessons.honest_scores import figures as plots
from rolab import NaiveBayes, WekaFolds, cross_predict, load
from rolab.panels import Panel, Picture, controls, show

__all__ = [
    "calibration",
    "five_patients",
    "folds",
    "intervals",
    "luck_of_the_test_set",
    "possible_truths",
    "threshold",
]

Z = 1.96
MODELS = {"Naive Bayes": "NB", "logistic regression": "Logistic"}
CLAIMS = [0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1]
CALIBRATION_SETS = ["vote", "vehicle", "sonar", "heart-statlog", "iris"]


@cache
def held_out(name: str, method: str) -> tuple[pd.Series, pd.DataFrame]:
    """Each row's class, and its probabilities from the fold that held it out."""
    run = cross_predict([method], load(name))
    return run.truth, run.proba[method]


def _running_code(name: str, method: str) -> str:
    return f'import rolab\n\nshown = rolab.cross_predict(["{method}"], "{name}")\n'


def folds() -> Panel:
    """Cross-validation on the irises, with columns of pure noise added."""
    data = load("iris")
    y = data.y.to_numpy(dtype=str)
    ways = {
        "stratified": (WekaFolds, {}),
        "at random": (KFold, {"shuffle": True, "random_state": 0}),
        "in file order": (KFold, {}),
    }

    def draw(n_folds: int, dealing: str, junk: int) -> Picture:
        X = np.hstack([data.X, np.random.default_rng(0).normal(size=(len(y), junk))])
        splitter, options = ways[dealing]
        fold = np.empty(len(y), dtype=int)
        errors = []
        mistakes = 0
        for number, (train, test) in enumerate(splitter(n_folds, **options).split(X, y)):
            model = NaiveBayes().fit(X[train], y[train])
            seen = model.score(X[train], y[train])
            wrong = model.predict(X[test]) != y[test]
            errors.append({"training error": 1 - seen, "held-out error": wrong.mean()})
            fold[test] = number
            mistakes += wrong.sum()
        table = pd.DataFrame(errors)
        counts = {kind.removeprefix("Iris-"): np.bincount(fold, y == kind) for kind in np.unique(y)}
        arguments = "".join(f", {name}={value}" for name, value in options.items())
        return Picture(
            plots.folds_and_errors(pd.DataFrame(counts), table),
            f"Error on the rows that it trained on: {table['training error'].mean():.1%}. "
            f"Error on held-out rows: {mistakes / len(y):.1%}.",
            "import numpy as np\nfrom rolab import NaiveBayes, WekaFolds, load\n"
            'from sklearn.model_selection import KFold, cross_val_predict\n\ndata = load("iris")\n'
            f"X = np.hstack([data.X, np.random.default_rng(0).normal(size=(150, {junk}))])\n"
            f"folds = {splitter.__name__}({n_folds}{arguments})\n"
            "predicted = cross_val_predict(NaiveBayes(), X, data.y, cv=folds)\n"
            'print(f"{np.mean(predicted != data.y):.1%}")',
        )

    knobs = {
        "n_folds": controls.slider("Folds", 2, 10, 5),
        "dealing": controls.choice("Rows are split", list(ways)),
        "junk": controls.steps("Columns of noise", [0, 10, 30, 100, 300, 1000], 0),
    }
    return Panel("Training error and held-out error", draw, knobs)


def threshold() -> Panel:
    """The confusion matrix on `sick`, as the probability needed to call a patient sick moves."""
    for method in MODELS.values():  # now, so that the first move is quick too
        held_out("sick", method)

    def draw(method: str, curve: str, at: float) -> Picture:
        truth, proba = held_out("sick", method)
        sick = (truth == "sick").to_numpy()
        scores = proba["sick"].to_numpy()
        called = scores >= at
        tp, fn, fp, tn = (int(np.sum(a & b)) for a in (sick, ~sick) for b in (called, ~called))
        recall = tp / (tp + fn)
        precision = tp / (tp + fp) if called.any() else np.nan
        if curve == "ROC":
            x, y, _ = roc_curve(sick, scores)
            now = {"false positive rate": fp / (fp + tn), "true positive rate (recall)": recall}
        else:
            y, x, _ = precision_recall_curve(sick, scores, drop_intermediate=True)
            x = x[:-1]
            y = y[:-1]
            now = {"recall": recall, "precision": precision}
        said = f"{precision:.1%}" if called.any() else "undefined (nobody is called sick)"
        return Picture(
            plots.matrix_and_curve([tp, fn, fp, tn], x, y, now),
            f"Accuracy {np.mean(sick == called):.1%}, precision {said}, recall {recall:.1%}, F1 "
            f"{2 * tp / (2 * tp + fp + fn):.1%}. The AUC is {roc_auc_score(sick, scores):.3f}.",
            f'{_running_code("sick", method)}called = shown.proba["{method}"]["sick"] >= {at}\n'
            'is_sick = shown.truth == "sick"\n'
            'print(f"recall {called[is_sick].mean():.1%}")',
        )

    levels = [0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.97, 0.99]
    knobs = {
        "method": controls.choice("Classifier", MODELS),
        "curve": controls.choice("Curve", ["precision and recall", "ROC"]),
        "at": controls.steps("Call a patient sick if P(sick) is at least", levels, 0.5),
    }
    return Panel("Two kinds of mistake", draw, knobs)


def five_patients() -> Panel:
    """The worked example of an ROC curve."""
    return show(
        plots.roc_of_pairs(sick=[0.9, 0.6], well=[0.7, 0.3, 0.1]),
        title="Five patients",
        caption="Each box compares the P(sick) of one sick patient with that of one well patient.",
    )


def luck_of_the_test_set() -> Panel:
    truth = 0.6
    return show(
        plots.chances_of_scores(truth, sizes=[10, 40]),
        title="The luck of the test set",
        caption=f"The dashed line is the true accuracy, {truth:.0%}. With more rows, the scores "
        "stay closer to it.",
    )


def possible_truths() -> Panel:
    """Where Wilson's interval comes from."""
    seen = 0.9
    n = 50
    truths = np.linspace(0.6, 1, 401)
    reach = Z * np.sqrt(truths * (1 - truths) / n)
    low, high = wilson(np.array(seen), n)
    return show(
        plots.band_of_scores(truths, reach, seen, ends=[float(low), float(high)]),
        title="Which values of p could give our score?",
        caption=f"Above each value of p, the band shows its usual scores on {n} rows: those "
        f"within {Z} standard errors. Our score is in the band from {low:.1%} to {high:.1%}.",
    )


def wald(seen: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    margin = Z * np.sqrt(seen * (1 - seen) / n)
    return seen - margin, seen + margin


def wilson(seen: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Every true accuracy p from which `seen` is at most Z of p's own standard errors away."""
    centre, shrink = seen + Z**2 / (2 * n), 1 + Z**2 / n
    margin = Z * np.sqrt(seen * (1 - seen) / n + (Z / (2 * n)) ** 2)
    return (centre - margin) / shrink, (centre + margin) / shrink


def intervals() -> Panel:
    """A hundred test sets for one classifier, each with its 95% confidence interval."""
    formulas = {"Wilson's": wilson, "Wald's": wald}

    def draw(truth: float, n: int, formula: str, seed: int) -> Picture:
        seen = np.random.default_rng(seed).binomial(n, truth, size=100) / n
        low, high = formulas[formula](seen, n)
        lows, highs = formulas[formula](np.arange(n + 1) / n, n)
        long_run = binom.pmf(np.arange(n + 1), n, truth)[(lows <= truth) & (truth <= highs)].sum()
        return Picture(
            plots.intervals(seen, low, high, truth),
            f"The measured accuracy runs from {seen.min():.1%} to {seen.max():.1%}. Of these 100 "
            f"intervals, {np.sum((low <= truth) & (truth <= high))} contain the true accuracy. "
            f"In the long run, {long_run:.1%} do.",
            f"import numpy as np\n\nseen = np.random.default_rng({seed})"
            f".binomial({n}, {truth}, size=100) / {n}\n"
            'print(f"{seen.min():.1%} to {seen.max():.1%}")',
        )

    accuracies = {f"{p:.0%}": p for p in (0.6, 0.7, 0.8, 0.9, 0.95, 0.98)}
    knobs = {
        "truth": controls.steps("True accuracy", accuracies, 0.8),
        "n": controls.steps("Test rows", [25, 50, 100, 400, 1600, 6400], 50),
        "formula": controls.choice("Interval", list(formulas)),
        "seed": controls.Counter("Draw other test sets"),
    }
    return Panel("A hundred test sets", draw, knobs)


def calibration() -> Panel:
    """How often a classifier is right, against how sure it says that it is."""

    def draw(name: str, method: str) -> Picture:
        truth, proba = held_out(name, method)
        rows = pd.DataFrame({"claim": proba.max(axis=1), "right": proba.idxmax(axis=1) == truth})
        groups = rows.groupby(pd.cut(rows["claim"].clip(upper=1), CLAIMS), observed=True)
        return Picture(
            plots.reliability(groups.mean().assign(rows=groups.size())),
            f"On average it claims to be {rows['claim'].mean():.1%} sure, and it is right on "
            f"{rows['right'].mean():.1%} of the held-out rows.",
            f'{_running_code(name, method)}claim = shown.proba["{method}"].max(axis=1)\n'
            f"""print(f"{{claim.mean():.1%}} {{shown.accuracy['{method}']:.1%}}")""",
        )

    for name in CALIBRATION_SETS:
        for method in MODELS.values():
            held_out(name, method)
    knobs = {
        "name": controls.choice("Data set", CALIBRATION_SETS),
        "method": controls.choice("Classifier", MODELS),
    }
    return Panel("Calibration", draw, knobs)
