"""The panels of lesson 07b. They show stored runs, and so answer at once."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

from lessons.audit_a_paper import figures
from lessons.audit_a_paper.verdicts import CRITICAL_Z, DATASETS, STUDENTS, signed_z, times_agreeing
from rolab import AdaBoostM1, NaiveBayes, load, paper_pairs, plots, stats, stored_mcnemar
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import axis

__all__ = [
    "other_seeds",
    "paper_tables",
    "protein_names",
    "sample_size",
    "stack_apart",
    "thirty_tests",
]

MEASURES = {"kappa": "kappa", "RMSE": "rmse"}


def _stored_code(study: str, table: str, where: str) -> str:
    return (
        f'import rolab\n\n{table} = rolab.stored_mcnemar("{study}", table="{table}")\n'
        f'{table} = {table}.query("{where}")\n'
    )


def _score_code(study: str, dataset: str, measure: str) -> str:
    return _stored_code(study, "scores", f"dataset == '{dataset}'") + (
        f'print(*(f"{{score:.4f}}" for score in scores["{measure}"]))'
    )


def _listed_scores(scores: pd.DataFrame, measure: str) -> str:
    listed = ", ".join(map("{} {:.4f}".format, scores["method"], scores[measure]))
    return f"Our {'RMSE' if measure == 'rmse' else measure}: {listed}."


def paper_tables() -> Panel:
    """Tables 4, 5 and 6 for one data set, ours beside the paper's."""
    scores, pairs = stored_mcnemar(table="scores"), stored_mcnemar()
    agrees = times_agreeing(pairs).groupby("dataset").sum()

    def draw(dataset: str, measure: str) -> Picture:
        figure = figures.one_dataset(scores, pairs, dataset, measure)
        if dataset == STUDENTS:
            return Picture(
                figure,
                "This set is not public, so these are the paper's figures alone, not rerun.",
                'print("The Students set is not public.")',
            )
        return Picture(
            figure,
            f"Our z is in bold, with the paper's in brackets: {agrees[dataset]} of the 6 verdicts "
            f"agree. {_listed_scores(scores[scores['dataset'] == dataset], measure)}",
            _score_code("paper", dataset, measure),
        )

    menus = {
        "dataset": controls.choice("Data set", (*DATASETS, STUDENTS)),
        "measure": controls.choice("Bars show", MEASURES),
    }
    return Panel("The paper's tables, and ours", draw, menus)


def protein_names() -> Panel:
    """Yeast with and without its name column: Table 4, and what Boosting memorises."""
    scores, pairs = stored_mcnemar(table="scores"), stored_mcnemar()
    held_out = scores.set_index(["dataset", "method"])["accuracy"]
    z = pairs.set_index(["dataset", "a", "b"])["z"]

    @cache
    def on_training_rows(dataset: str) -> pd.Series:
        data = load(dataset)
        nb = NaiveBayes(numeric="weka")
        methods = {"NB": nb, "Boosting": AdaBoostM1(nb, n_estimators=10)}
        fitted = {name: model.fit(data.X, data.y) for name, model in methods.items()}
        return pd.Series({name: model.score(data.X, data.y) for name, model in fitted.items()})

    def draw(names: bool) -> Picture:
        dataset = "yeast-with-ids" if names else "yeast"
        trained = on_training_rows(dataset)
        bars = {"held-out rows": held_out[dataset][trained.index], "its training rows": trained}
        bar_axis = axis("Accuracy", range=[0, 1], tickformat=".0%", hoverformat=".1%")
        return Picture(
            figures.arrows_beside(pairs, dataset, bars, bar_axis),
            f"{'With' if names else 'Without'} the names, Boosting gets "
            f"{trained['Boosting']:.1%} of its own training rows right, and "
            f"{held_out[dataset, 'Boosting']:.1%} of held-out rows. Against NB, "
            f"z = {z[dataset, 'NB', 'Boosting']:.3f}.",
            _stored_code("paper", "pairs", f"dataset == '{dataset}' and a == 'NB'")
            + """print(f"{pairs.set_index('b').z['Boosting']:.3f}")""",
        )

    for dataset in ("yeast", "yeast-with-ids"):  # now, so that the first click is quick too
        on_training_rows(dataset)
    keep = controls.toggle("Keep the column of protein names", True)
    return Panel("Yeast, with and without its names", draw, {"names": keep})


def stack_apart() -> Panel:
    """The stack beside its two members, without its 1-NN, and with a penalised final model."""
    scores = stored_mcnemar("stacking", table="scores")

    def draw(dataset: str, measure: str) -> Picture:
        own = scores[scores["dataset"] == dataset]
        code = _score_code("stacking", dataset, measure)
        return Picture(figures.stacking_bars(own, measure), _listed_scores(own, measure), code)

    menus = {
        "dataset": controls.choice("Data set", DATASETS, "tic-tac-toe"),
        "measure": controls.choice("Bars show", MEASURES),
    }
    return Panel("Stacking taken apart", draw, menus)


def sample_size() -> Panel:
    """z for NB against one ensemble, on ever larger samples of one data set."""
    pairs = stored_mcnemar("sizes")

    def draw(dataset: str, rival: str) -> Picture:
        where = f"dataset == '{dataset}' and a == 'NB' and b == '{rival}'"
        own = pairs.query(where)
        z = signed_z(own)
        wins = (z >= CRITICAL_Z).groupby(own["rows"]).sum()
        listed = ", ".join(f"{n} at {rows} rows" for rows, n in wins.items())
        return Picture(
            plots.z_against_size(own),
            f"Of {own['seed'].nunique()} samples of each size, those on which {rival} is "
            f"significantly better: {listed}. NB is significantly better on "
            f"{(z <= -CRITICAL_Z).sum()} of all {len(own)} samples.",
            _stored_code("sizes", "pairs", where)
            + "wins = (pairs.z >= 1.96) & (pairs.only_b > pairs.only_a)\n"
            "print(wins.groupby(pairs.rows).sum().to_dict())",
        )

    menus = {
        "dataset": controls.choice("Data set", pairs["dataset"].unique().tolist()),
        "rival": controls.choice("NB against", ["Boosting", "Bagging"]),
    }
    return Panel("One data set, more and more of it", draw, menus)


def other_seeds() -> Panel:
    """Table 4 over twenty seeds."""
    pairs = stored_mcnemar("seeds")
    verdicts = times_agreeing(pairs)
    n_seeds = pairs["seed"].nunique()

    def draw(dataset: str) -> Picture:
        agree = verdicts[dataset]
        where = f"dataset == '{dataset}' and a == 'NB'"
        z = signed_z(pairs.query(f"{where} and b == 'Bagging'"))
        unsteady = agree[agree < n_seeds].items()
        rest = "".join(
            f" The verdict on {a} against {b} comes again on {n} of the seeds."
            for (a, b), n in unsteady
        )
        return Picture(
            plots.z_over_seeds(pairs, dataset),
            f"Of the paper's 6 verdicts, {(agree == n_seeds).sum()} come again on all "
            f"{n_seeds} seeds.{rest} For NB and Bagging, z runs from {z.min():z.2f} to "
            f"{z.max():z.2f}.",
            _stored_code("seeds", "pairs", f"{where} and b == 'Bagging'")
            + "z = pairs.z.where(pairs.only_b > pairs.only_a, -pairs.z)\n"
            'print(f"{z.min():z.2f} to {z.max():z.2f}")',
        )

    menu = controls.choice("Data set", DATASETS, "yeast-with-ids")
    return Panel("The same experiment, twenty times", draw, {"dataset": menu})


def thirty_tests(holm: Callable[[np.ndarray], Any] = stats.holm) -> Panel:
    """The paper's thirty p-values, corrected by the student's `holm` once it is written."""
    paper = paper_pairs().sort_values("z", ascending=False, kind="stable")
    p = 2 * norm.sf(paper["z"].to_numpy())
    labels = [f"{dataset}: {a} and {b}" for dataset, a, b in paper.index]

    def corrected(correction: str) -> tuple[np.ndarray, str]:
        if correction == "Bonferroni":
            return np.minimum(len(p) * p, 1), "Bonferroni's correction"
        try:
            adjusted = np.asarray(holm(p.copy()), dtype=float)
        except NotImplementedError:
            return stats.holm(p), "rolab's holm (yours is not written yet)"
        if adjusted.shape != p.shape:
            raise ValueError(f"holm must return one number for each of the {len(p)} p-values.")
        return adjusted, "rolab's holm" if holm is stats.holm else "your holm"

    def draw(correction: str, alpha: float) -> Picture:
        adjusted, whose = corrected(correction)
        tests = pd.DataFrame({"label": labels, "p_value": p, "adjusted": adjusted})
        lost = "; ".join(tests["label"][(p <= alpha) & (adjusted > alpha)]) or "none"
        adjust = "rolab.stats.holm(p)" if correction == "Holm" else "len(p) * p"
        return Picture(
            figures.adjusted_p_values(tests, alpha),
            f"Of the paper's {len(p)} tests, {(p <= alpha).sum()} are significant as they stand, "
            f"and {(adjusted <= alpha).sum()} after {whose}. Lost: {lost}.",
            f"from scipy.stats import norm\n\nimport rolab\n\nz = {paper['z'].tolist()}\n"
            f"p = 2 * norm.sf(z)\nprint(sum(p <= {alpha}), sum({adjust} <= {alpha}))",
        )

    menus = {
        "correction": controls.choice("Correction", ["Holm", "Bonferroni"]),
        "alpha": controls.steps("Level α", [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1], 0.05),
    }
    return Panel("Thirty tests at once", draw, menus)
