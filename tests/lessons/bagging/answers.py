"""What students might answer in lesson 03, and what its questions must reveal."""

from collections import Counter

import numpy as np

from tests.lessons.slips import with_slips

REVEALS = {
    "left-out": (35, 38.5),
    "bagged-trees": (93, 97),
    "figure-1": (46, 54),
}
_OWN_RNG = np.random.default_rng(5)


def _counts_by_loop(n, rng):
    counts = [0] * n
    for _ in range(n):
        counts[rng.choice(n)] += 1
    return counts


WRONG = {
    **with_slips(
        "out_of_bag_proba",
        ("== 0", "> 0", "that trained on the row"),
        ("counts[:, row] == 0", ":", "all of the members"),
    ),
    "bootstrap_counts": [
        (lambda n, rng: rng.integers(n, size=n), "row numbers that you drew"),
        (lambda n, rng: np.bincount(rng.integers(n, size=n)), "one number for each"),
        (lambda n, rng: np.bincount(rng.permutation(n)), "without replacement"),
        (lambda n, rng: np.bincount(rng.integers(0, n - 1, n), minlength=n), "never drawn"),
        (lambda n, rng: rng.poisson(size=n), "add up to 4"),
        (lambda n, rng: rng.multinomial(n, [1 / n] * n) / n, "whole numbers"),
        (lambda n, rng: _counts_by_loop(n, np.random.default_rng(3)), "Every call gives the same"),
        (lambda n, rng: _counts_by_loop(n, _OWN_RNG), "Draw from `rng`"),
        (lambda n, rng: Counter(rng.integers(n, size=n)), "one number for each"),
        (lambda n, rng: None, "`return`"),
    ],
    "average": [
        (lambda p: sum(p), "Divide"),
        (lambda p: np.mean(p, axis=1), "over the rows"),
        (lambda p: np.round(p).mean(axis=0), "smallest input"),
        (lambda p: np.eye(p.shape[2])[p.argmax(axis=2)].mean(axis=0), "counts votes"),
    ],
    **with_slips(
        "MyBagging",
        (".fit(X, y, sample_weight=counts)", "", "`members_` is not trained"),
        (", sample_weight=counts", "", "Pass the counts"),
        ("X, y, sample_weight=counts", "X.repeat(counts, 0), y.repeat(counts)", "all of `X`"),
        ("new_member(self.estimator, rng)", "self.estimator", "one object many times"),
    ),
}
RIGHT = {
    "out_of_bag_proba": [
        lambda p, counts: np.einsum("mrc,mr->rc", p, (counts == 0) / (counts == 0).sum(0))
    ],
    "bootstrap_counts": [_counts_by_loop, lambda n, rng: rng.multinomial(n, [1 / n] * n)],
    "average": [lambda p: sum(p) / len(p)],
}
