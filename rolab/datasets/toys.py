"""Made-up sets with two features and two classes, for drawing decision regions."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from rolab._checks import check_count
from rolab.datasets.dataset import Dataset

# Each shape places one point for each class code in y, and returns (rows, 2).
Shape = Callable[[np.ndarray, np.random.Generator], np.ndarray]


def xor(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A square whose opposite quarters share a class: our stand-in for the paper's Figure 1.

    Along either axis alone both classes are uniform from −1 to 1. Naive Bayes sees nothing else,
    so it can only guess.
    """
    x1 = rng.uniform(-1, 1, len(y))
    return np.column_stack([x1, rng.random(len(y)) * np.sign(x1) * (1 - 2 * y)])


def pinwheel(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A disc in six slices of alternating class. Both classes have the same means and spreads."""
    angle = (2 * rng.integers(3, size=len(y)) + y + rng.random(len(y))) * np.pi / 3
    return _polar(np.sqrt(rng.random(len(y))), angle)


def moons(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Two half circles that hook into each other."""
    arc = _polar(0.65, np.pi * rng.random(len(y))) - [0.325, 0.16]
    return arc * (1 - 2 * y)[:, None] + rng.normal(0, 0.08, (len(y), 2))


def rings(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """One class surrounds the other."""
    return _polar(rng.normal(0.35 + 0.45 * y, 0.1), 2 * np.pi * rng.random(len(y)))


def blobs(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Two round clouds, for which the assumptions of Naive Bayes are true."""
    return rng.normal(0.6 * y[:, None] - 0.3, 0.3, (len(y), 2))


SHAPES: dict[str, Shape] = {
    "figure-1": xor,
    "pinwheel": pinwheel,
    "moons": moons,
    "rings": rings,
    "blobs": blobs,
}


def toy(name: str = "figure-1", *, n_rows: int = 400, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Features x1 and x2, about −1 to 1, and classes "a" and "b" in turn.

    `noise` is the share of rows whose label is flipped; it does not move the points.
    """
    if name not in SHAPES:
        raise ValueError(f"There is no toy set called {name!r}. Choose from {', '.join(SHAPES)}.")
    check_count("n_rows", n_rows, least=2)
    if not 0 <= noise <= 1:
        raise ValueError(f"noise is a share of the rows, from 0 to 1, not {noise!r}.")
    # A stream of its own: a model with the same seed must not redraw what placed the rows.
    rng = np.random.default_rng(seed).spawn(1)[0]
    y = np.arange(n_rows) % 2
    X = pd.DataFrame(SHAPES[name](y, rng), columns=["x1", "x2"])
    flipped = rng.permutation(n_rows) < round(noise * n_rows)
    return Dataset(X, pd.Categorical.from_codes(y ^ flipped, ["a", "b"]), name=name)


def _polar(radius: float | np.ndarray, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
