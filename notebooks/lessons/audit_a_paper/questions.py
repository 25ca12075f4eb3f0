"""Lesson 07b's questions."""

import pandas as pd

from lessons.audit_a_paper.verdicts import signed_z, times_agreeing
from rolab import stored_mcnemar
from rolab.course import Answer, Question, Scale


def _pair(study: str, dataset: str, b: str) -> pd.Series:
    return stored_mcnemar(study).set_index(["dataset", "a", "b"]).loc[dataset, "NB", b]


def _without_names() -> Answer:
    pair = _pair("paper", "yeast", "Boosting")
    return Answer(
        float(pair["z"]),
        f"Of 1,484 rows, {pair['only_a']:.0f} go to NB alone and {pair['only_b']:.0f} to "
        "Boosting alone. The whole of the paper's difference came from a column that should not "
        "have been there.",
    )


def _nearest_alone() -> Answer:
    scores = stored_mcnemar("stacking", table="scores").set_index(["dataset", "method"])
    kappa = scores["kappa"]["tic-tac-toe", "1-NN"]
    return Answer(
        round(kappa, 2),
        f"1-NN alone reaches {kappa:.4f}. The stack did not improve Naive Bayes so much as "
        "bring in a classifier that suits the game.",
    )


def _other_folds() -> Answer:
    pairs = stored_mcnemar("seeds").query("dataset == 'yeast-with-ids' and b == 'Bagging'")
    [agree] = times_agreeing(pairs)
    z = signed_z(pairs)
    return Answer(
        int(agree),
        f"The same rows and the same methods give a z anywhere from {z.min():.2f} to "
        f"{z.max():.2f}, where a negative z has NB ahead. On average it is {z.mean():.2f}, so "
        "neither method is clearly ahead. The paper's verdict came from its seed.",
    )


QUESTIONS = {
    "without-names": Question(
        "On Yeast, the paper has NB beating Boosting with z = 3.902. Drop the column of "
        "protein names, and change nothing else. What is z now?",
        Scale(0, 8, step=0.1),
        _without_names,
    ),
    "nearest-alone": Question(
        "On Tic-Tac-Toe, NB has a kappa of 0.28, and the paper's Stacking has "
        "0.995. What does 1-NN get by itself?",
        Scale(0, 1, step=0.01),
        _nearest_alone,
    ),
    "other-folds": Question(
        "The paper finds Bagging significantly better than NB on Yeast (z = 2.285). We keep "
        "its data, names and all, and draw the folds with 20 different seeds. How many of the "
        "20 runs find the same?",
        Scale(0, 20),
        _other_folds,
    ),
}
