"""Lesson 07c's questions."""

from lessons.one_table.stored import STRONG, WEAK, rates
from rolab.course import Answer, Question, Scale


def _pooled_alarms() -> Answer:
    row = rates("NB", WEAK).loc["McNemar, pooled folds"]
    return Answer(
        round(100 * row["rate"], 1),
        f"That is {row['named']} of {row['tables']:,} tables, from a test that promises 5%. The "
        "test takes the rows' outcomes to be independent, but the folds' models share their "
        "training rows.",
    )


def _ten_repeats() -> Answer:
    row = rates("NB", WEAK).loc["ordinary t-test"]
    return Answer(
        round(100 * row["rate"]),
        f"It names a winner on {row['named']:,} of {row['tables']:,} tables that have none. The "
        "test believes that it has 100 independent leads, but they all come from the same rows.",
    )


def _price_of_caution() -> Answer:
    power, alarms = rates("1-NN", STRONG, 0.5)["rate"], rates("1-NN", STRONG)["rate"]
    ours, corrected = "disjoint-parts test", "corrected t-test"
    return Answer(
        round(100 * power[ours]),
        f"So it misses many leads that the corrected t-test finds. In return, between two equal "
        f"1-NNs it raises {alarms[ours]:.1%} false alarms, and the corrected t-test "
        f"{alarms[corrected]:.1%}. To see this below, choose 1-NN and the strong signal.",
    )


QUESTIONS = {
    "pooled-alarms": Question(
        "Two equally good NBs, 200 rows with a weak signal, ten folds pooled, and McNemar's z "
        "at the 0.05 level. On what share of such tables does it name a winner?",
        Scale(0, 30, "%", 0.5),
        _pooled_alarms,
    ),
    "ten-repeats": Question(
        "Take the same two equally good NBs. Give the leads from ten repeats of ten folds to an "
        "ordinary t-test, at the 0.05 level. On what share of tables does it name a winner?",
        Scale(0, 100, "%"),
        _ten_repeats,
    ),
    "price-of-caution": Question(
        "One 1-NN is truly 12 points better than another. On tables of 200 rows with a strong "
        "signal, the corrected t-test finds this 69% of the time. "
        "How often does the disjoint-parts test find it?",
        Scale(0, 100, "%"),
        _price_of_caution,
    ),
}
