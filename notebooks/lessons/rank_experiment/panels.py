"""The panels of lesson 06."""

from functools import cache

import numpy as np
import pandas as pd

from lessons._shared.stored_ranks import TABLES, scores_code, stored_scores
from lessons._shared.wording import counted
from lessons.rank_experiment.figures import gain_bars, one_ranking, rank_moves
from lessons.rank_experiment.live_ranks import live_run
from rolab import list_datasets, paper_ranks, rank_table, score_table, stats, stored_study
from rolab.panels import Panel, Picture, controls, show
from rolab.plots import benefit_bars, ranks_against_paper

__all__ = [
    "against_paper",
    "change_the_field",
    "league_table",
    "live_run",
    "one_dataset",
    "uneven_gains",
]

_KINDS = ("Ensemble", "Bagging", "Wagging", "Rand. Subs.", "AdaBoost", "MultiBoost", "Decorate")
_SETS = {
    "all": "rows > 0",
    "small (under 300 rows)": "rows < 300",
    "large (over 2,000 rows)": "rows > 2000",
    "numeric features only": "nominal == 0",
    "nominal features only": "numeric == 0",
}


def uneven_gains() -> Panel:
    """Why a mean over data sets misleads: a few of them supply most of it."""
    scores = 100 * stored_scores()
    gain = scores["S-Ensemble"] - scores["Single"]
    share = gain.nlargest(5).sum() / gain.sum()
    return show(
        gain_bars(gain),
        title="Where a mean gain comes from",
        caption=f"The gain of S-Ensemble over Single on each data set. The five tallest bars "
        f"supply {share:.0%} of the total.",
    )


def one_dataset() -> Panel:
    """The 30 methods' stored accuracies on one data set, and the ranks that they become."""
    scores = stored_scores()
    ranks = stats.dataset_ranks(scores)

    def draw(name: str, same_axis: bool) -> Picture:
        row = scores.loc[name]
        lowest = scores.min(axis=None) - 0.02 if same_axis else None
        return Picture(
            one_ranking(row, ranks.loc[name], lowest=lowest),
            f"On {name}, the best accuracy is {row.max():.1%} ({row.idxmax()}) and the worst is "
            f"{row.min():.1%} ({row.idxmin()}). Single has rank {ranks.loc[name, 'Single']:g}.",
            f"{scores_code()}row = scores.loc[{name!r}]\n"
            f'print(f"{{row.max():.1%}} {{row.min():.1%}}")\n'
            f"print(f\"{{rolab.stats.dataset_ranks(scores).loc[{name!r}, 'Single']:g}}\")",
        )

    settings = {
        "name": controls.choice("Data set", scores.index, "vehicle"),
        "same_axis": controls.toggle("One axis for all data sets"),
    }
    return Panel("One data set, one ranking", draw, settings)


def league_table() -> Panel:
    """The paper's Table 2 or 3 from our stored run, with the printed figures beside it."""
    tables = cache(lambda table: (rank_table(stored_scores(table)), paper_ranks(table)))

    def draw(table: int, beside: bool) -> Picture:
        ours, paper = tables(table)
        pairs = ours.dropna()
        return Picture(
            benefit_bars(ours, paper=paper if beside else None),
            f"In the stored run, {ours.index[0]} leads with {ours['rank'].min():.2f}. The benefit "
            f"is positive for {(pairs['benefit'] > 0).sum()} of {len(pairs)} oracle methods, and "
            f"{pairs['significant'].sum()} records earn a •.",
            f"{scores_code(table)}table = rolab.rank_table(scores)\n"
            "print(f\"{table['rank'].min():.2f}\", (table['benefit'] > 0).sum())",
        )

    settings = {
        "table": controls.choice("Experiment", TABLES),
        "beside": controls.toggle("Show the paper's figures", True),
    }
    return Panel("The league table", draw, settings)


def change_the_field() -> Panel:
    """Drop methods or data sets, and see who overtakes whom."""
    scores = stored_scores()
    before = stats.average_ranks(scores)
    facts = list_datasets().loc[scores.index]
    gain = (scores["S-Ensemble"] - scores["Single"]).sort_values(ascending=False, kind="stable")

    def draw(kinds: tuple[str, ...], sets: str, hidden: int) -> Picture:
        methods = [m for m in scores if m == "Single" or any(kind in m for kind in kinds)]
        of_this_kind = gain.index.intersection(facts.query(sets).index, sort=False)
        most = min(len(of_this_kind) - 1, 28)
        chosen = of_this_kind[min(hidden, most) :].sort_values()
        after = stats.average_ranks(scores.loc[chosen, methods])
        size = f"{counted(len(methods), 'method')}, {counted(len(chosen), 'set')}"
        leads = [np.subtract.outer(*[r[methods].to_numpy()] * 2) for r in (before, after)]
        swaps = np.sum(leads[0] * leads[1] < 0) // 2
        place = int(after.rank(method="min")["Single"])
        return Picture(
            rank_moves(before, after, ("<b>30 methods, 35 sets</b>", f"<b>{size}</b>")),
            f"With {size}, {after.idxmin()} leads with {after.min():.2f}, and Single is in "
            f"position {place}. Pairs of methods that have changed order: {swaps}.",
            f"{scores_code()}methods = {methods}\ndatasets = {list(chosen)}\n"
            "ranks = rolab.stats.average_ranks(scores.loc[datasets, methods])\n"
            'print(f"{ranks.idxmin()} {ranks.min():.2f}")',
            highest={"hidden": most},
        )

    settings = {
        "kinds": controls.Several("Keep", _KINDS, _KINDS),
        "sets": controls.choice("Data sets", _SETS),
        "hidden": controls.slider("Hide the sets where the sphere helps most", 0, 28, 0),
    }
    without = [("AdaBoost", "MultiBoost"), *((kind,) for kind in _KINDS)]
    fields = [tuple(kind for kind in _KINDS if kind not in out) for out in without]
    return Panel(
        "Other methods, other data sets",
        draw,
        settings,
        recorded={"kinds": fields, "hidden": [3, 6, 10, 15, 20, 21, 22, 28]},
    )


def against_paper() -> Panel:
    """Our average ranks against the printed ones, from all ten repeats or from a single one."""
    study, papers = cache(stored_study), cache(paper_ranks)

    @cache
    def ranks_of(table: int, repeat: int) -> pd.DataFrame:
        rows = study(table)
        scores = score_table(rows[rows["repeat"] == repeat - 1]) if repeat else stored_scores(table)
        return stats.average_ranks(scores).to_frame("rank")

    def draw(table: int, repeat: int) -> Picture:
        ours = ranks_of(table, repeat)
        paper = papers(table)
        distance = (ours["rank"] - paper["rank"]).abs()
        correlation = ours["rank"].corr(paper["rank"], method="spearman")
        only = f'results = results[results["repeat"] == {repeat - 1}]\n' if repeat else ""
        return Picture(
            ranks_against_paper(ours, paper),
            f"The Spearman correlation is {correlation:.3f}. Our average ranks are "
            f"{distance.mean():.2f} from the paper's on average; the furthest is "
            f"{distance.idxmax()}, by {distance.max():.2f}. Below the diagonal, a method does "
            "better here than in the paper.",
            f"import rolab\n\nresults = rolab.stored_study(table={table})\n{only}"
            "ours = rolab.stats.average_ranks(rolab.score_table(results))\n"
            f'paper = rolab.paper_ranks({table})["rank"]\n'
            "print(f\"{ours.corr(paper, method='spearman'):.3f}\")",
        )

    repeats = {"all": 0} | {f"no. {r + 1} alone": r + 1 for r in study(2)["repeat"].unique()}
    settings = {
        "table": controls.choice("Experiment", TABLES),
        "repeat": controls.steps("Our repeats", repeats, 0),
    }
    return Panel("Ours against the paper's", draw, settings)
