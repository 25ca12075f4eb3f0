"""Lesson 09's questions."""

from scipy.stats import binom

from lessons._shared.stored_ranks import stored_scores
from lessons.project.panels import SETS
from rolab import stats
from rolab.course import Answer, Question, Scale


def _slice_wins() -> Answer:
    scores = stored_scores().loc[list(SETS)]
    gain = 100 * (scores["S-Ensemble"] - scores["Single"])
    return Answer(
        int((gain > 0).sum()),
        f"Its gains run from {gain.min():+z.1f} points on {gain.idxmin()} to {gain.max():+z.1f} on "
        f"{gain.idxmax()}. Where the difference is a fraction of a point, your run may fall "
        "either way.",
    )


def _good_idea() -> Answer:
    needed = stats.wins_needed(len(SETS)) or len(SETS)
    return Answer(
        round(100 * binom.sf(needed - 1, len(SETS), 0.75)),
        f"With {len(SETS)} sets, the sign test needs {needed} wins. One loss is too many. "
        "So even a good idea will usually end in “no difference was shown”.",
    )


QUESTIONS = {
    "slice-wins": Question(
        "In rolab's stored run, on how many of these eight sets does the S-Ensemble score higher "
        "than a single NB?",
        Scale(0, 8, "sets"),
        _slice_wins,
    ),
    "good-idea": Question(
        "Suppose that your oracle is truly better: it beats the sphere on 75% of all data sets. "
        "You draw eight sets at random. What is the chance that the sign test shows it to be "
        "better?",
        Scale(0, 100, "%"),
        _good_idea,
    ),
}
