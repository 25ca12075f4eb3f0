"""The ensemble that lesson 04 builds, and its check."""

from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from lessons._shared.heavy_pieces import MyAdaBoost, MyNaiveBayes
from lessons._shared.model_checks import column, curved_arrays, fitted
from rolab import AdaBoostM1
from rolab.course import Exercise, Fault


def _use(answer: Any, estimator: Any, n_estimators: int, X: np.ndarray, y: np.ndarray) -> Any:
    model = fitted(answer(estimator, n_estimators, random_state=0), X, y, "members_", "votes_")
    if len(set(map(id, model.members_))) < len(model.members_):
        raise Fault("`members_` holds one object many times. Call `new_member` in each round.")
    if len(model.members_) != len(model.votes_):
        raise Fault("`members_` and `votes_` must be equally long: one vote for each member kept.")
    votes = np.array(model.votes_, dtype=float)
    return {
        "members": len(votes) > 0,
        "first vote": votes[:1],
        "votes_": votes,
        "said": model.predict(X) if len(votes) else None,
    }


def _judge(answer: Any) -> str | None:
    for name in ("sonar", "ionosphere", "vehicle"):
        X, y = curved_arrays(name)
        got = fitted(answer(MyNaiveBayes(), n_estimators=10), X, y).predict(X)
        if not np.array_equal(got, AdaBoostM1(n_estimators=10).fit(X, y).predict(X)):
            return (
                f"On `{name}`, with NB members, it predicts otherwise than rolab's. Each member "
                "names one class, with `predict`, and that class gains the member's whole vote."
            )
    models = (fitted(answer(_STUMP, 3, random_state=seed), _X, _Y) for seed in (0, 0, 1))
    seeds = [[member.random_state for member in model.members_] for model in models]
    if seeds[0] != seeds[1] or seeds[0] == seeds[2] or len(set(seeds[0])) < len(seeds[0]):
        return "Make each member with `new_member` and the one `rng`, so that it has its own seed."
    return None


_STUMP = DecisionTreeClassifier(max_depth=1)
_X = column(1, 2, 3, 4, 5, 6, 7, 8, 9)
_Y = np.array(list("aaaabbbaa"))
EXERCISES = {
    "MyAdaBoost": Exercise(
        MyAdaBoost,
        use=_use,
        cases=[
            (_STUMP, 1, _X, _Y),
            (_STUMP, 2, _X, _Y),
            (_STUMP, 3, _X, _Y),
            (_STUMP, 3, column(1, 2), np.array(list("ab"))),
            (_STUMP, 3, column(1, 1, 1), np.array(list("abc"))),
            (_STUMP, 3, column(1, 1, 1), np.array(list("aab"))),
            (MyNaiveBayes(), 4, _X**2, np.array(list("aabaabbbc"))),
        ],
        stages={
            "members": "No member is kept. If round 1 stops the loop, keep that member, with a "
            "vote of 1.",
            "first vote": "The first vote is wrong. It is log((1 − e) / e); but if e is 0, or is "
            "0.5 or more, the loop stops and this lone member gets a vote of 1.",
            "votes_": "Round 1 is right, and a later one is not. Pass the new weights as "
            "`sample_weight`, keep their sum at n, and weigh the error by them. Stop before you "
            "keep a member whose error is not between 1e-6 and 0.5 - 1e-6.",
            "said": "`fit` is right here, and `predict` is not. Add each member's vote to the "
            "class that it names, and return the name of the class with the largest total.",
        },
        judge=_judge,
        is_piece=True,
        hints=[
            "A round: fit a `new_member` with the weights; find `wrong` and the error; `break` if "
            "it is not useful; keep the member and its `vote`; `reweight`.",
            "After the loop, `if not self.members_:` finds a stop in round 1. `member` is still "
            "the last one trained.",
            "`member.predict(X)[:, None] == self.classes_` is a table of (rows, classes), True "
            "where the member names the class. Multiply it by the vote, and add those up. Then "
            "`argmax(axis=1)` gives each winner's place in `self.classes_`.",
        ],
    )
}
