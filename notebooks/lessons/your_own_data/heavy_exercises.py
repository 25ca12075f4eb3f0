"""Lesson 08's exercises that are held against a comparison or a fitted model."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from lessons.your_own_data.exercises import cost_threshold
from lessons.your_own_data.loans import COST_FN, COST_FP
from rolab import Comparison, load
from rolab.course import Exercise

BASELINE = "Majority class"
FEWEST_WORDS = 20
SOLUTION = '''
conclusion = {
    "tolerable_loss": 1,
    "use": "1-NN",
    "accuracy": 98.7,
    "baseline": 9.1,
    "shown_to_beat": ["NB", "S-Ensemble"],
    "in_words": """For more vowels from these same 15 speakers, use 1-NN. In cross-validation it
        got 99% right, where always naming one vowel gets 9%, and it was shown to beat NB and
        the S-Ensemble. This says nothing of a new speaker, on whom it got only 64%.""",
}
'''
GROUPED = (
    "grouped = rolab.compare(vowels, methods, groups=speaker, folds=15, repeats=1, progress=False)"
)
RECOMMENDATION = '''
recommendation = {
    "tolerable_loss": 2,
    "use": "S-Ensemble",
    "accuracy": 67.4,
    "baseline": 9.1,
    "shown_to_beat": [],
    "in_words": """Use the S-Ensemble. On speakers that it had never heard it got 67% right, where
        always naming one vowel gets 9%. No difference from NB or 1-NN was shown, but either could
        be more than 2 points worse. To learn more, record more than these 15 people.""",
}
'''
REFUSED = """
new_risk = model.predict_proba(new.X)[:, list(model.classes_).index("bad")]
refused = list(new.others["id"][new_risk > 1 / (1 + 5)])
"""


def _judge_grouped(result: Any) -> str | None:
    if not isinstance(result, Comparison):
        return "Give the check the whole result of `rolab.compare`, and not a part of it."
    speaker = load("vowel-context").X["Speaker Number"]
    if not result.predictions["truth"].equals(load("vowel-nocontext").y.rename("truth")):
        return "Compare the methods on `vowels`, with all of its rows."
    if (result.predictions["fold"].groupby(speaker).nunique() > 1).any():
        return "A speaker's rows are in several folds, so the leak remains. Pass `groups=speaker`."
    if result.predictions["fold"].nunique() < 5:
        return "With so few folds, each model hears too few speakers. Pass `folds=15`."
    if missing := [
        name for name in ("NB", "S-Ensemble", "1-NN") if name not in result.scores.index
    ]:
        return f"{missing[0]} is missing. Pass the same `methods` as before."
    return None


def _judge_recommendation(recommendation: Any, result: Any) -> str | None:
    if not isinstance(result, Comparison) or _judge_grouped(result):
        if isinstance(recommendation, Mapping) and all(v is ... for v in recommendation.values()):
            raise NotImplementedError
        return "This advice needs the grouped comparison. Pass exercise 1 first."
    complaint = _judge(recommendation, result)
    if complaint and "not the mean accuracy" in complaint and recommendation["accuracy"] > 90:
        return (
            "That figure is from random folds, where each test row had near copies in training. "
            "For new speakers, read the accuracy from your grouped comparison."
        )
    return complaint


def _judge(conclusion: Any, result: Any) -> str | None:
    """Hold the facts against the comparison. Whether the words are wise, no program can say."""
    keys = ["tolerable_loss", "use", "accuracy", "baseline", "shown_to_beat", "in_words"]
    if not isinstance(conclusion, Mapping) or not conclusion.keys() >= set(keys):
        return f"The conclusion must be a dict with the keys {', '.join(keys)}."
    if all(conclusion[key] is ... for key in keys):
        raise NotImplementedError
    if not isinstance(result, Comparison):
        return "There is no comparison to check it against. Press Run in step 2 first."
    if result.doubts:
        return f"This comparison recommends nothing yet, while a doubt stands. {result.doubts[0]}"
    if blank := [key for key, value in conclusion.items() if value is ...]:
        return f"Still to fill in: {', '.join(blank)}."
    use = conclusion["use"]
    percent = 100 * result.scores["mean_accuracy"]
    if use not in list(percent.index):
        return f"`use` must be one of those that were compared: {', '.join(percent.index)}."
    return (
        _choice_complaint(use, conclusion["tolerable_loss"], result)
        or _figure_complaint("accuracy", conclusion["accuracy"], use, result)
        or _figure_complaint("baseline", conclusion["baseline"], BASELINE, result)
        or _wins_complaint(conclusion["shown_to_beat"], use, result)
        or _words_complaint(conclusion["in_words"])
    )


def _rivals(use: str, result: Any) -> dict[str, Any]:
    """For each other method, the winner of its pair with `use`."""
    pairs = result.pairs[["a", "b", "winner"]].itertuples(index=False)
    return {b if a == use else a: winner for a, b, winner in pairs if use in (a, b)}


def _choice_complaint(use: str, tolerable_loss: Any, result: Any) -> str | None:
    """The leader is a fair choice, and so is a method shown to lose little to those above it."""
    if not isinstance(tolerable_loss, Real) or tolerable_loss < 0:
        return "Give `tolerable_loss` as a number of points, such as 2."
    if result.by_time:  # nothing is tested, so the scores alone must decide
        means = result.scores[f"mean_{result.metric}"]
        best = means.idxmax()
        is_level = means[use] >= means[best] - 1e-12
        why = "A run by time cannot show that another is nearly as good."
        return None if is_level else f"{best} scores higher than {use}. {why}"
    better = result.scores.index[result.scores["beats_baseline"]]
    if use == BASELINE:
        return f"{better[0]} was shown to beat {use}." if len(better) else None
    if use not in better:
        return f"{use} was not shown to beat the baseline, so these rows do not recommend it."
    for pair in result.pairs.itertuples():
        lead, most = (
            (pair.difference, pair.high) if pair.b == use else (-pair.difference, -pair.low)
        )
        if use in (pair.a, pair.b) and lead > 0 and not 100 * most <= tolerable_loss:
            return (
                f"{pair.a if pair.b == use else pair.b} scores higher than {use}, and its true "
                f"lead could be {100 * most:.1f} points. That is more than your `tolerable_loss` "
                f"of {tolerable_loss}. “No difference was shown” does not mean “as good”."
            )
    return None


def _figure_complaint(key: str, given: Any, method: str, result: Any) -> str | None:
    percent = 100 * result.scores.loc[method, "mean_accuracy"]
    if not isinstance(given, Real):
        return f"Give `{key}` as a plain number, such as 83.5, with no quotes or % sign."
    if abs(float(given) - percent) <= 0.5:
        return None
    if abs(100 * float(given) - percent) <= 0.5:
        return f"Give `{key}` as a percentage, such as 83.5, and not as a share."
    if key == "baseline":
        return "The `baseline` is the accuracy of always naming the commonest class. Look again."
    return f"That is not the mean accuracy of {method}. Read it from the table of scores."


def _wins_complaint(claimed: Any, use: str, result: Any) -> str | None:
    if not isinstance(claimed, str | list | tuple | set):
        return "`shown_to_beat` is a list of methods' names. If there are none, write `[]`."
    rivals = _rivals(use, result)
    claimed = [claimed] if isinstance(claimed, str) else list(claimed)
    if BASELINE in claimed and result.scores["beats_baseline"][use]:  # true, though not asked for
        claimed.remove(BASELINE)
    for name in claimed:
        if name == BASELINE:
            return f"{use} was not shown to beat the baseline."
        if name not in rivals:
            return f"{name!r} is not among the methods that {use} was compared with."
        if rivals[name] != use:
            return (
                f"{use} was not shown to beat {name}. A higher score is not enough: the lead must "
                "pass the test. The verdict lists the wins, and `[]` is a respectable answer."
            )
    if left := [name for name, winner in rivals.items() if winner == use and name not in claimed]:
        return f"You are too modest: {use} was also shown to beat {', '.join(left)}."
    return None


def _words_complaint(words: Any) -> str | None:
    if isinstance(words, str) and len(words.split()) >= FEWEST_WORDS:
        return None
    return (
        f"The facts are right. Now write `in_words`, in {FEWEST_WORDS} words or more: what to use, "
        "on what evidence, and one thing that this experiment cannot tell."
    )


def _judge_refused(refused: Any, model: Any, new: Any) -> str | None:
    ids = new.others["id"].to_numpy()
    given = list(refused) if isinstance(refused, set) else np.ravel(refused).tolist()
    if not set(given) <= set(ids):
        return f'Give a list of ids, such as ["{ids[0]}"]. They are in `new.others["id"]`.'
    risk = model.predict_proba(new.X)[:, list(model.classes_).index("bad")]
    threshold = cost_threshold(COST_FP, COST_FN)
    if set(given) == set(ids[risk > threshold]):
        return None
    slips = {
        "Those are the ones that `predict` refuses, at a threshold of a half.": risk > 0.5,
        "Those are the ones to lend to. Refuse where P(bad) is higher.": risk <= threshold,
        "You have used P(good). `model.classes_` gives the columns' order.": 1 - risk > threshold,
        "The two costs have changed places. A bad loan is a false negative.": risk > 1 - threshold,
    }
    usual = (advice for advice, refuse in slips.items() if set(given) == set(ids[refuse]))
    return next(usual, "Refuse just those whose P(bad) is above the threshold from the costs.")


_HINTS = [
    "Both numbers are in the column of mean accuracy. The baseline is the row `Majority class`.",
    "Look in the verdict for a line in which your method “did significantly better than” other "
    "methods. If there is none, `shown_to_beat` is `[]`.",
]
_BARS_HINT = (
    '`panels.leads_over("NB", grouped, tolerance=2)` draws the bars for NB. If no method has all '
    "of its bars within your tolerance, take the leader."
)
EXERCISES = {
    "grouped": Exercise(
        GROUPED,
        judge=_judge_grouped,
        hints=[
            "Start from the call that made `on_vowels`.",
            "In place of `independent=True` it needs `groups=`, which says who spoke each row.",
        ],
    ),
    "recommendation": Exercise(
        RECOMMENDATION, judge=_judge_recommendation, hints=[_BARS_HINT, *_HINTS]
    ),
    "conclusion": Exercise(
        SOLUTION,
        judge=_judge,
        hints=[*_HINTS, "The solution is for the vowels. For your own table, copy its shape only."],
    ),
    "refused": Exercise(
        REFUSED,
        judge=_judge_refused,
        hints=[
            "`model.predict_proba(new.X)` has a column for each class in `model.classes_`.",
            'Compare the column for `bad` with your threshold, and index `new.others["id"]` with '
            "the result.",
        ],
    ),
}
