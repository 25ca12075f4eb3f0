"""Lesson 01b's exercises."""

import numpy as np

from rolab.course import Exercise


def precision_recall(is_positive: np.ndarray, called_positive: np.ndarray) -> tuple[float, float]:
    true_positives = np.sum(is_positive & called_positive)
    return true_positives / np.sum(called_positive), true_positives / np.sum(is_positive)


def roc_points(is_positive: np.ndarray, scores: np.ndarray, thresholds: list[float]) -> np.ndarray:
    points = []
    for threshold in thresholds:
        called = scores >= threshold
        points.append((called[~is_positive].mean(), called[is_positive].mean()))
    return np.array(points)


EXERCISES = {
    "precision_recall": Exercise(
        precision_recall,
        cases=[
            tuple(np.array(list(marks)) == "1" for marks in case)
            for case in [("10", "11"), ("1100", "1000"), ("1110000", "1101100")]
        ],
        slips={
            "They are swapped. Precision divides by the rows called positive, and comes first.": (
                lambda truth, called: precision_recall(called, truth)
            ),
            "You count every right answer. Count only the true positives: use `&`, and not `==`.": (
                lambda t, c: (np.sum(t == c) / c.sum(), np.sum(t == c) / t.sum())
            ),
            "You divide by all of the rows. Each measure has a total of its own.": (
                lambda t, c: (np.mean(t & c), np.mean(t & c))
            ),
        },
        hints=[
            "`is_positive & called_positive` is True for the true positives. `np.sum` counts them.",
            "Divide that count by the number called positive, and by the number that are positive.",
        ],
    ),
    "roc_points": Exercise(
        roc_points,
        cases=[
            (np.array(list(marks)) == "1", np.array(scores), thresholds)
            for marks, scores, thresholds in [
                ("10", [0.9, 0.2], [0.5]),
                ("10", [0.9, 0.2], [0.5, 0.1]),
                ("100", [0.9, 0.6, 0.2], [0.5]),
                ("10100", [0.9, 0.7, 0.6, 0.3, 0.1], [0.9, 0.7, 0.6, 0.0]),
            ]
        ],
        slips={
            "They are swapped. The false positive rate comes first.": (
                lambda *given: roc_points(*given)[:, ::-1]
            ),
            "A row exactly at the threshold is called positive: use `>=`.": (
                lambda truth, scores, at: roc_points(truth, scores - 1e-9, at)
            ),
            "You divide FP by the rows called positive. Divide it by all of the negative rows.": (
                lambda t, s, at: [(np.mean(~t[s >= a]), np.mean(s[t] >= a)) for a in at]
            ),
            "You divide by all of the rows. Divide the false positives by the negative rows, and "
            "the true positives by the positive rows.": (
                lambda t, *rest: roc_points(t, *rest) * [np.mean(~t), np.mean(t)]
            ),
        },
        hints=[
            "For one threshold, `called = scores >= threshold`.",
            "`called[is_positive].mean()` is the true positive rate. `~is_positive` picks the "
            "negative rows.",
        ],
    ),
}
