"""What students might answer in lesson 04b, and what its questions must reveal."""

import numpy as np

REVEALS = {"few-features": "Within", "candidates": (1, 5)}
WRONG = {
    "wagging_weights": [
        (lambda n, rng: np.log(rng.random(n)), "minus"),
        (lambda n, rng: rng.random(n), "U itself"),
        (lambda n, rng: -np.log10(rng.random(n)), "natural logarithm"),
        (lambda n, rng: -np.log(rng.random()), "one number for each"),
        (lambda n, rng: np.full(n, -np.log(rng.random())), "separate U"),
        (lambda n, rng: rng.poisson(size=n), "above 0"),
        (lambda n, rng: rng.dirichlet(np.ones(n)), "add up to 1"),
        (lambda n, rng: 2 * rng.random(n), "above 2"),
    ],
    "label_chances": [
        (lambda p: 1 - p, "two classes only"),
        (lambda p: (1 - p) / (len(p) - 1), "in proportion to 1 − p"),
        (lambda p: p**-1, "Divide by their sum"),
    ],
}
RIGHT = {
    "wagging_weights": [
        lambda n, rng: rng.exponential(size=n),
        lambda n, rng: [np.log(1 / rng.uniform()) for _ in range(n)],
    ],
    "label_chances": [lambda p: [1 / sum(mine / other for other in p) for mine in p]],
}
