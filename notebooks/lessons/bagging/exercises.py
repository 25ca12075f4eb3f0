"""Lesson 03's exercises."""

import numpy as np

from lessons._shared.draws import judged
from rolab.course import Exercise


def bootstrap_counts(n: int, rng: np.random.Generator) -> np.ndarray:
    picks = rng.integers(n, size=n)
    return np.bincount(picks, minlength=n)


def average(member_proba: np.ndarray) -> np.ndarray:
    return member_proba.mean(axis=0)


def out_of_bag_proba(member_proba: np.ndarray, counts: np.ndarray) -> np.ndarray:
    rows = range(counts.shape[1])
    return np.array([member_proba[counts[:, row] == 0, row].mean(axis=0) for row in rows])


def _judge_counts(draws: np.ndarray) -> str | None:
    n = draws.shape[1]
    totals = draws.sum(axis=1)
    if (draws < 0).any() or (draws % 1).any():
        return f"With n = {n} it gave {draws[0].round(2)}. Counts are whole numbers: 0, 1, 2, …"
    if (totals != n).any():
        bad = draws[totals != n][0].astype(int)
        picks = draws.max() <= n and totals.mean() > 1.2 * n
        slip = "Those look like the row numbers that you drew. Now count them." if picks else ""
        return f"With n = {n} it gave {bad}, but {n} draws give counts that add up to {n}. {slip}"
    if (draws == 1).all():
        return "Every row comes up exactly once, so you drew without replacement. Allow repeats."
    if (never := np.flatnonzero(draws.sum(axis=0) == 0)).size and draws.std(axis=0).any():
        return (
            f"With n = {n}, row {never[0]} was never drawn in {len(draws)} samples. "
            "`rng.integers(low, high)` includes `low` and leaves out `high`."
        )
    missed = np.mean(draws == 0)
    expected = (1 - 1 / n) ** n
    uneven = np.abs(draws.mean(axis=0) - 1).max() > 0.3
    if draws.std(axis=0).any() and (uneven or abs(missed - expected) > 0.04):
        return "The counts add up, but each draw must give every row the same chance, 1/n."
    return None


EXERCISES = {
    "bootstrap_counts": Exercise(
        bootstrap_counts,
        judge=judged(_judge_counts),
        hints=[
            "`rng.integers(n, size=n)` draws n row numbers from 0 to n − 1, repeats allowed.",
            "`np.bincount` counts how often each number occurs. Its `minlength` keeps the "
            "last rows in the result even if they were never drawn.",
        ],
    ),
    "average": Exercise(
        average,
        cases=[
            (np.array([[[0.6, 0.4]], [[0.6, 0.4]], [[0.0, 1.0]]]),),
            (np.array([[[0.9, 0.1], [0.2, 0.8]], [[0.7, 0.3], [0.6, 0.4]]]),),
            (np.random.default_rng(0).dirichlet(np.ones(3), size=(5, 4)),),
        ],
        slips={
            "That is the sum. Divide by the number of members, to get probabilities again.": (
                lambda p: p.sum(axis=0)
            ),
            "That averages over the rows. The members are along axis 0.": (
                lambda p: p.mean(axis=1)
            ),
            "That averages over the classes. The members are along axis 0.": (
                lambda p: p.mean(axis=2)
            ),
            "That averages everything into one number. Give `mean` an `axis`.": (
                lambda p: p.mean()
            ),
            "That counts votes, and forgets how sure each member was. Use the probabilities.": (
                lambda p: (p == p.max(axis=2, keepdims=True)).mean(axis=0)
            ),
            "That is the winning class. Stop one step sooner, at the probabilities.": (
                lambda p: p.mean(axis=0).argmax(axis=1)
            ),
        },
        hints=[
            "`member_proba[0]` is the first member's table, of shape (rows, classes). "
            "Your result has that shape too.",
            "`array.mean(axis=k)` averages axis k away. Which axis runs over the members?",
        ],
    ),
    "out_of_bag_proba": Exercise(
        out_of_bag_proba,
        cases=[
            (
                np.array([[[0.9, 0.1], [0.6, 0.4]], [[0.7, 0.3], [0.2, 0.8]]]),
                np.array([[2, 0], [0, 2]]),
            ),
            (
                np.random.default_rng(0).dirichlet([1, 1, 1], size=(4, 3)).round(2),
                np.array([[3, 0, 0], [0, 2, 1], [1, 0, 2], [0, 1, 2]]),
            ),
        ],
        slips={
            "You average all of the members. Use only those whose count for the row is 0.": (
                lambda proba, counts: proba.mean(axis=0)
            ),
            "You use the members that trained on the row. Use those whose count for it is 0.": (
                lambda proba, counts: out_of_bag_proba(proba, counts == 0)
            ),
            "You pick the right members, but divide by the number of all members.": (
                lambda proba, counts: (proba * (counts == 0)[:, :, None]).mean(axis=0)
            ),
        },
        hints=[
            "For row r, `counts[:, r] == 0` is True for the members that did not train on it.",
            "`member_proba[chosen, r]` holds those members' probabilities. Average it on axis 0.",
        ],
    ),
}
