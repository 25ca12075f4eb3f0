"""Lesson 02's questions."""

import numpy as np

from lessons._shared.toys import train_and_test
from lessons.random_oracles.noise import TRAINING_SETS, stored_accuracies
from rolab import NaiveBayes, OracleEnsemble
from rolab.course import Answer, Question, Scale

_PLACES = [
    "Below the average member",
    "About level with the average member",
    "Between the average member and the best",
    "Above even the best member",
]
_EFFECTS = [
    "It loses more than 2 points",
    "It stays within 2 points",
    "It gains more than 2 points",
]


def _scores(name: str, size: int, seed: int = 0) -> tuple[float, np.ndarray, float]:
    """The accuracy of plain NB, of each member of a linear ensemble, and of that ensemble."""
    train, test = train_and_test(name)
    model = OracleEnsemble(oracle="linear", n_estimators=size, random_state=seed)
    model.fit(train.X, train.y)
    members = model.member_proba(test.X).argmax(axis=2) == test.y.cat.codes.to_numpy()
    plain = NaiveBayes().fit(train.X, train.y)
    return plain.score(test.X, test.y), members.mean(axis=1), model.score(test.X, test.y)


def _blind_cuts() -> Answer:
    plain, members, _ = _scores("figure-1", 100)
    return Answer(
        int(np.sum(members > plain)),
        f"Plain Naive Bayes gets {plain:.1%}, and the median oracle {np.median(members):.1%}. "
        "Naive Bayes fails here because of a perfect symmetry, and nearly any cut breaks it.",
    )


def _whole_and_parts() -> Answer:
    _, members, together = _scores("pinwheel", 25)
    again = [_scores("pinwheel", 25, seed) for seed in range(1, 21)]
    wins = sum(whole > parts.max() for _, parts, whole in again)
    marks = [members.mean() - 0.02, members.mean() + 0.02, members.max()]
    return Answer(
        _PLACES[np.searchsorted(marks, together)],
        f"The average member gets {members.mean():.1%}, the best {members.max():.1%}, and the "
        f"ensemble {together:.1%}. It is no law: with other oracles, the ensemble beat its best "
        f"member {wins} times out of 20. Nor is it just luck. We average probabilities, not "
        "accuracies, and the members go wrong in different places.",
    )


def _nothing_to_mend() -> Answer:
    plain, _, together = _scores("blobs", 25)
    return Answer(
        _EFFECTS[np.searchsorted([-0.02, 0.02], together - plain)],
        f"Plain Naive Bayes gets {plain:.1%}, and the ensemble {together:.1%}. There was nothing "
        "to gain. Each side learns from fewer rows, but every member still uses all of the rows "
        "on one side or the other, and averaging smooths out their small errors.",
    )


def _noise_columns() -> Answer:
    means = stored_accuracies().groupby("features").mean()
    spheres = means["S-Ensemble"]
    return Answer(
        round(100 * spheres[10]),
        f"It falls from {spheres[2]:.1%} to {spheres[10]:.1%}. These are stored means over "
        f"{TRAINING_SETS} training sets. The chequerboard is still there, but an oracle cannot "
        "tell its two columns from the noise.",
    )


QUESTIONS = {
    "blind-cuts": Question(
        "We draw 100 linear oracles on the chequerboard, none of which has seen a label. How "
        "many of the 100 oracle classifiers beat plain Naive Bayes on new rows?",
        Scale(0, 100, "of 100"),
        _blind_cuts,
    ),
    "whole-and-parts": Question(
        "We average the probabilities of 25 linear oracle classifiers on the pinwheel. How "
        "does the ensemble's accuracy compare with its members' own accuracies?",
        _PLACES,
        _whole_and_parts,
    ),
    "nothing-to-mend": Question(
        "The blobs are two round clouds, for which the assumptions of Naive Bayes are exactly "
        "true. What happens to its accuracy when we cut them up, with 25 linear oracles?",
        _EFFECTS,
        _nothing_to_mend,
    ),
    "noise-columns": Question(
        "We give the chequerboard eight more columns, full of random numbers. Its own two "
        "columns stay as they were. What share of new rows does the S-Ensemble get right now?",
        Scale(40, 100, "%"),
        _noise_columns,
    ),
}
