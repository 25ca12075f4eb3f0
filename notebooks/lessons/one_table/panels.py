"""The panels of lesson 07c."""

import numpy as np
from scipy.stats import sem, t

from lessons.one_table import examples, figures
from lessons.one_table.simulation import FOLDS, HALVINGS, REPEATS
from lessons.one_table.stored import STRONG, WEAK, rates
from rolab.panels import Panel, Picture, controls, show

__all__ = ["alarms_and_power", "halves", "standard_errors", "steady_and_shaky", "twenty_tables"]

FIVE_LEADS = {"steady": [0, 2, 3, 4, 6], "shaky": [-12, -2, 3, 8, 18]}
TABLES_SHOWN = 20


def steady_and_shaky() -> Panel:
    return show(
        figures.strips(FIVE_LEADS),
        caption="Two made-up results of five folds. Both have a mean lead of "
        f"{np.mean(FIVE_LEADS['steady']):.0f} points, but only the steady one is convincing.",
        title="The same mean, twice",
    )


def _means_and_half_widths(repeats: int) -> tuple[np.ndarray, np.ndarray]:
    leads = examples.equal_leads(repeats)
    return leads.mean(axis=1), t.isf(0.025, leads.shape[1] - 1) * sem(leads, axis=1)


def twenty_tables() -> Panel:
    """The ordinary t-test's interval on tables where the true lead is 0."""
    results = {n: _means_and_half_widths(n) for n in range(1, REPEATS + 1)}
    ends = [(np.abs(means) + widths)[:TABLES_SHOWN] for means, widths in results.values()]
    widest = 1 + np.max(ends)

    def draw(repeats: int) -> Picture:
        means, half_widths = results[repeats]
        misses = np.abs(means) > half_widths
        return Picture(
            figures.intervals(means[:TABLES_SHOWN], half_widths[:TABLES_SHOWN], widest=widest),
            "Each dot is a new table, with two equally good NBs. Its line is the ordinary t-test's "
            f"95% interval. With {repeats} × {FOLDS} folds, the line misses zero on "
            f"{misses[:TABLES_SHOWN].sum()} of these {TABLES_SHOWN}, and on {misses.sum()} of all "
            f"{len(misses)} tables that we drew.",
            "from scipy.stats import ttest_1samp\n\n"
            "from lessons.one_table.examples import equal_leads\n\n"
            f"leads = equal_leads(repeats={repeats})\n"
            "print(sum(ttest_1samp(leads, 0, axis=1).pvalue <= 0.05))",
        )

    slider = controls.slider("Repeats of ten folds", 1, REPEATS, 1)
    return Panel("Twenty tables with no winner", draw, {"repeats": slider})


def standard_errors() -> Panel:
    errors = examples.standard_errors()
    last = errors.iloc[-1]
    return show(
        figures.error_curves(errors),
        caption=f"Two equally good NBs, on {examples.TABLES} tables. After {REPEATS} repeats, the "
        f"mean lead still varies by {last['true']:.1f} points from table to table. The ordinary "
        f"t-test believes {last['ordinary']:.1f}, and the corrected one {last['corrected']:.1f}.",
        title="What repeats cannot remove",
    )


def halves() -> Panel:
    """The disjoint-parts test on one table, a split at a time."""
    table = examples.halved_table()

    def draw(splits: int) -> Picture:
        leads = table.halves_leads[:splits]
        variance = leads.var(axis=1, ddof=1).mean()
        return Picture(
            figures.halves(table, splits),
            f"On the whole table, A leads by {table.lead:.1f} points. In split {splits}, it leads "
            f"by {leads[-1, 0]:z.0f} in the first half, and by {leads[-1, 1]:z.0f} in the second. "
            f"The variance of the two halves, averaged over the splits so far, is {variance:.1f}.",
            "from lessons.one_table.examples import halved_table\n\n"
            f"leads = halved_table().halves_leads[:{splits}]\n"
            'print(f"{leads.var(axis=1, ddof=1).mean():.1f}")',
        )

    slider = controls.slider("Random splits", 1, HALVINGS, 1)
    return Panel("Two small tables from one", draw, {"splits": slider})


def alarms_and_power() -> Panel:
    """Each test's false alarms and power, from the stored simulation."""

    def draw(learner: str, signal: float, extra: float) -> Picture:
        alarms, power = rates(learner, signal), rates(learner, signal, extra)
        ours = power.loc["disjoint-parts test"]
        return Picture(
            figures.alarms_beside_power(alarms, power),
            f"Both methods are {learner}, and the signal is "
            f"{'weak' if signal == WEAK else 'strong'}. "
            f"On the right, A's true lead is {100 * ours['mean_lead']:.1f} points. The "
            f"disjoint-parts test finds it on {ours['rate']:.1%} of {ours['tables']:,} tables, and "
            f"the corrected t-test on {power['rate']['corrected t-test']:.1%}. The thin lines "
            "are 95% intervals, and the dashed line is the promised 5%.",
            "from lessons.one_table.stored import rates\n\n"
            f'power = rates("{learner}", signal={signal}, extra={extra})["rate"]\n'
            'for test in ["disjoint-parts test", "corrected t-test"]:\n'
            '    print(test, f"{power[test]:.1%}")',
        )

    knobs = {
        "learner": controls.choice("Both methods are", ["NB", "1-NN"]),
        "signal": controls.choice("Signal", {"weak": WEAK, "strong": STRONG}),
        "extra": controls.steps("A's extra signal", [0.25, 0.5, 0.75], 0.5),
    }
    return Panel("False alarms beside power", draw, knobs)
