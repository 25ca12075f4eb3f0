"""The panels of lesson 06."""

from functools import cache

import numpy as np
import pandas as pd

from rolab import stats
from rolab.datasets.bundled import list_datasets
from rolab.experiments.paper2007 import PLAIN, paper_ranks, spearman
from rolab.experiments.rank_tables import rank_table, score_table
from rolab.experiments.stored import stored_study
from rolab.lessons.rank_experiment import figures
from rolab.lessons.rank_experiment.figures import one_ranking, rank_moves
from rolab.lessons.rank_experiment.live_ranks import live_run
from rolab.lessons.rank_experiment.multiboost_guess import multiboost_ranks
from rolab.lessons.rank_experiment.stored import scores_code, stored_scores, with_baselines
from rolab.panels import Panel, Picture, controls
from rolab.plots.ranks import benefit_bars, critical_difference_diagram, ranks_against_paper
from rolab.stats.coin import coin_p_value
from rolab.stats.results import counted

__all__ = [
    "against_paper",
    "change_the_field",
    "coin_flips",
    "critical_difference",
    "league_table",
    "live_run",
    "multiboost_guess",
    "one_dataset",
    "with_baselines",
]

_TABLES = {"Table 2: all ensembles have 25 members": 2, "Table 3: the plain ones have 50": 3}
_KINDS = ("Ensemble", "Bagging", "Wagging", "Rand. Subs.", "AdaBoost", "MultiBoost", "Decorate")
_SETS = {
    "all": "rows > 0",
    "small (under 300 rows)": "rows < 300",
    "large (over 2,000 rows)": "rows > 2000",
    "numeric features only": "nominal == 0",
    "nominal features only": "numeric == 0",
}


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
        "name": controls.choice("Data set", scores.index, "vowel-context"),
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
        "table": controls.choice("Experiment", _TABLES),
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
        chosen = facts.query(sets).index.difference(gain.index[:hidden])
        if chosen.empty:
            raise ValueError("No data set is left. Hide fewer, or choose another kind.")
        after = stats.average_ranks(scores.loc[chosen, methods])
        size = f"{counted(len(methods), 'method')}, {counted(len(chosen), 'set')}"
        leads = [np.subtract.outer(*[r[methods].to_numpy()] * 2) for r in (before, after)]
        swaps = np.sum(leads[0] * leads[1] < 0) // 2
        place = int(after.rank(method="min")["Single"])
        return Picture(
            rank_moves(before, after, ("<b>30 methods, 35 sets</b>", f"<b>{size}</b>")),
            f"With {size}, {after.idxmin()} leads with {after.min():.2f}, and Single is in place "
            f"{place}. Pairs of methods that have changed order: {swaps}.",
            f"{scores_code()}methods = {methods}\ndatasets = {list(chosen)}\n"
            "ranks = rolab.stats.average_ranks(scores.loc[datasets, methods])\n"
            'print(f"{ranks.idxmin()} {ranks.min():.2f}")',
        )

    settings = {
        "kinds": controls.Several("Keep", _KINDS, _KINDS),
        "sets": controls.choice("Data sets", _SETS),
        "hidden": controls.slider("Hide the sets where the sphere helps most", 0, 28, 0),
    }
    return Panel("Change the field", draw, settings)


def coin_flips() -> Panel:
    """A method's record beside those of a fair coin."""

    def draw(n: int, wins: int, runs: int, seed: int) -> Picture:
        heads = np.random.default_rng(seed).binomial(n, 0.5, size=runs)
        uneven = np.sum(np.abs(heads - n / 2) >= abs(wins - n / 2))
        p = coin_p_value(wins, n - wins)
        verdict = "significant" if p <= 0.05 else "not significant"
        return Picture(
            figures.coin_flips(heads, n, wins),
            f"The coin split at least as unevenly as {wins} to {n - wins} in {uneven} of "
            f"{counted(runs, 'run')} ({uneven / runs:.1%}). The exact chance is p = {p:.3g}: "
            f"{verdict} at the 0.05 level.",
            f"import numpy as np\nimport rolab\n\nn, wins = {n}, {wins}\n"
            f"heads = np.random.default_rng({seed}).binomial(n, 0.5, size={runs})\n"
            "print(np.sum(abs(heads - n / 2) >= abs(wins - n / 2)))\n"
            "test = rolab.stats.sign_test([1] * wins + [-1] * (n - wins), [0] * n)\n"
            'print(f"{test.p_value:.3g}")',
        )

    n = controls.steps("Data sets", [5, 6, 10, 20, 35, 70, 100], 35)
    wins = controls.slider("The method's wins", 0, 35, 21)
    n.observe(lambda change: setattr(wins, "max", change.new), "value")
    settings = {
        "n": n,
        "wins": wins,
        "runs": controls.steps("Runs of the coin", [1, 10, 100, 1000, 10000, 100000], 1000),
        "seed": controls.Counter("Flip again"),
    }
    return Panel("Could a coin have done it?", draw, settings)


def critical_difference() -> Panel:
    """Nemenyi's test on the stored run, for fewer data sets or fewer methods."""
    scores = stored_scores()
    shortlist = ["Single", "Bagging", "MultiBoost (W)", "S-Ensemble", "S-MultiBoost (W)"]
    fields = {
        "all 30": tuple(scores),
        "the 10 with no oracle": PLAIN,
        "a shortlist of 5": tuple(shortlist),
    }

    def draw(methods: tuple[str, ...], n: int, alpha: float, place: int) -> Picture:
        part = scores[list(methods)].head(n)
        result = stats.nemenyi(part, alpha=alpha)
        focus, beats = result.ranks.index[place - 1], result.beats
        return Picture(
            critical_difference_diagram(part, alpha=alpha, focus=focus),
            f"The critical difference is {result.critical_difference:.2f}. {focus} is shown to "
            f"rank better than {counted(beats.loc[focus].sum(), 'method')} and worse than "
            f"{beats[focus].sum()}. In all, {beats.to_numpy().sum()} of "
            f"{len(methods) * (len(methods) - 1) // 2} pairs are shown to differ.",
            f"{scores_code()}methods = {list(methods)}\n"
            f"result = rolab.stats.nemenyi(scores[methods].head({n}), alpha={alpha})\n"
            'print(f"{result.critical_difference:.2f}", result.beats.sum().sum())',
        )

    methods = controls.choice("Methods", fields)
    place = controls.slider("Shade around place", 1, 30, 1)
    methods.observe(lambda change: setattr(place, "max", len(change.new)), "value")
    settings = {
        "methods": methods,
        "n": controls.slider("How many data sets", 3, 35, 35),
        "alpha": controls.steps("Level α", [0.01, 0.05, 0.1], 0.05),
        "place": place,
    }
    return Panel("Which gaps are wide enough?", draw, settings)


def against_paper() -> Panel:
    """Our average ranks against the printed ones, from all ten repeats or from a single one."""
    study, papers = cache(stored_study), cache(paper_ranks)

    @cache
    def ranks_of(table: int, repeat: int) -> pd.DataFrame:
        rows = study(table)
        scores = score_table(rows[rows["repeat"] == repeat - 1]) if repeat else stored_scores(table)
        return stats.average_ranks(scores).to_frame("rank")

    def draw(table: int, repeat: int) -> Picture:
        ours, paper = ranks_of(table, repeat), papers(table)
        gap = (ours["rank"] - paper["rank"]).abs()
        only = f'results = results[results["repeat"] == {repeat - 1}]\n' if repeat else ""
        return Picture(
            ranks_against_paper(ours, paper),
            f"The Spearman correlation is {spearman(ours, paper):.3f}. Our average ranks are "
            f"{gap.mean():.2f} from the paper's on average; the furthest is {gap.idxmax()}, by "
            f"{gap.max():.2f}. Below the diagonal, a method does better here than in the paper.",
            f"import rolab\n\nresults = rolab.stored_study(table={table})\n{only}"
            "ours = rolab.stats.average_ranks(rolab.score_table(results))\n"
            f'paper = rolab.paper_ranks({table})["rank"]\n'
            "print(f\"{ours.corr(paper, method='spearman'):.3f}\")",
        )

    repeats = {"all": 0} | {f"no. {r + 1} alone": r + 1 for r in study(2)["repeat"].unique()}
    settings = {
        "table": controls.choice("Experiment", _TABLES),
        "repeat": controls.steps("Our repeats", repeats, 0),
    }
    return Panel("Ours against the paper's", draw, settings)


def multiboost_guess() -> Panel:
    """Plain MultiBoost's stored ranks with 50 members, in sub-committees of 5 and of 10."""
    ranks = multiboost_ranks(stored_scores(2), stored_scores(3))
    paper_25, paper_50, ours_25, in_fives, in_tens = ranks.mean()
    caption = (
        f"Going from 25 members to 50 changes MultiBoost's average rank by "
        f"{paper_50 - paper_25:+.2f} in the paper (+ is worse; the mean of its two versions). "
        f"Here it changes by {in_fives - ours_25:+.2f} with sub-committees of 5, and by "
        f"{in_tens - ours_25:+.2f} with sub-committees of 10. So the longer sub-committees "
        f"account for {in_tens - in_fives:+.2f}."
    )
    table = ranks.rename_axis(None).T.to_html(float_format="{:.2f}".format, border=0)
    return Panel("MultiBoost's average rank", lambda: Picture(caption=caption, html=table))
