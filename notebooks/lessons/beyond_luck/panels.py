"""The panels of lesson 06b."""

from typing import Any

import numpy as np

from lessons._shared.coins import two_tailed
from lessons._shared.stored_ranks import scores_code, stored_scores, with_baselines
from lessons._shared.wording import counted
from lessons.beyond_luck import figures
from rolab import METHODS, stats
from rolab.panels import Panel, Picture, controls, show
from rolab.plots import critical_difference_diagram

__all__ = ["coin_flips", "critical_difference", "shuffled_ranks", "with_baselines"]


def coin_flips() -> Panel:
    """A method's record beside those of a fair coin."""

    def draw(n: int, wins: int, runs: int, seed: int) -> Picture:
        wins = min(wins, n)
        heads = np.random.default_rng(seed).binomial(n, 0.5, size=runs)
        uneven = np.sum(np.abs(heads - n / 2) >= abs(wins - n / 2))
        p = two_tailed(wins, n - wins)
        verdict = "significant" if p <= 0.05 else "not significant"
        return Picture(
            figures.coin_flips(heads, n, wins),
            f"The coin split at least as unevenly as {wins} to {n - wins} in {uneven} of "
            f"{counted(runs, 'trial')} ({uneven / runs:.1%}). The exact chance is p = {p:.3g}: "
            f"{verdict} at the 0.05 level.",
            f"import numpy as np\nimport rolab\n\nn, wins = {n}, {wins}\n"
            f"heads = np.random.default_rng({seed}).binomial(n, 0.5, size={runs})\n"
            "print(np.sum(abs(heads - n / 2) >= abs(wins - n / 2)))\n"
            "test = rolab.stats.sign_test([1] * wins + [-1] * (n - wins), [0] * n)\n"
            'print(f"{test.p_value:.3g}")',
            highest={"wins": n},
        )

    n = controls.steps("Data sets", [5, 6, 10, 20, 35, 70, 100], 35)
    wins = controls.slider("The method's wins", 0, 35, 21)

    def keep_the_share(change: Any) -> None:
        share = wins.value / change.old
        with panel.hold():
            wins.max = change.new
            wins.value = round(share * change.new)

    n.observe(keep_the_share, "value")
    settings = {
        "n": n,
        "wins": wins,
        "runs": controls.steps("Trials", [1, 10, 100, 1000, 10000, 100000], 1000),
        "seed": controls.Counter("Flip again"),
    }
    recorded = {"n": [5, 10, 100], "wins": [*range(36), 50, 60, 61, 70], "runs": [10, 100000]}
    panel = Panel("Could a coin have done it?", draw, settings, recorded=recorded)
    return panel


def shuffled_ranks() -> Panel:
    """Our average ranks, above those that luck alone gives."""
    ranks = stats.dataset_ranks(stored_scores()).to_numpy()
    rng = np.random.default_rng(0)
    shuffled = [rng.permuted(ranks, axis=1).mean(axis=0) for _ in range(8)]
    return show(
        figures.rank_spreads(ranks.mean(axis=0), shuffled),
        title="What shuffling gives",
        caption="Each mark is one method's average rank. In a shuffle, every data set hands out "
        "its ranks at random. The dashed line is the middle.",
    )


def critical_difference() -> Panel:
    """Nemenyi's test on the stored run, for fewer data sets or fewer methods."""
    scores = stored_scores()
    shortlist = ["Single", "Bagging", "MultiBoost (W)", "S-Ensemble", "S-MultiBoost (W)"]
    fields = {
        "all 30": tuple(scores),
        "the 10 with no oracle": [name for name in METHODS if not name.startswith(("L-", "S-"))],
        "a shortlist of 5": tuple(shortlist),
    }

    def draw(methods: tuple[str, ...], n: int, alpha: float, place: int) -> Picture:
        part = scores[list(methods)].head(n)
        result = stats.nemenyi(part, alpha=alpha)
        focus = result.ranks.index[min(place, len(methods)) - 1]
        beats = result.beats
        return Picture(
            critical_difference_diagram(part, alpha=alpha, focus=focus),
            f"The critical difference is {result.critical_difference:.2f}. {focus} is shown to "
            f"rank better than {counted(beats.loc[focus].sum(), 'method')} and worse than "
            f"{beats[focus].sum()}. In all, {beats.to_numpy().sum()} of "
            f"{len(methods) * (len(methods) - 1) // 2} pairs are shown to differ.",
            f"{scores_code()}methods = {list(methods)}\n"
            f"result = rolab.stats.nemenyi(scores[methods].head({n}), alpha={alpha})\n"
            'print(f"{result.critical_difference:.2f}", result.beats.sum().sum())',
            highest={"place": len(methods)},
        )

    settings = {
        "methods": controls.choice("Methods", fields),
        "n": controls.slider("Data sets", 3, 35, 35),
        "alpha": controls.steps("Level α", [0.01, 0.05, 0.1], 0.05),
        "place": controls.slider("Highlight the method in position", 1, 30, 1),
    }
    return Panel("Which pairs differ?", draw, settings, recorded={"n": [3, 5, 9, 15, 25]})
