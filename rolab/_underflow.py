"""A probability too small for a float is rightly 0, even if the user has told NumPy to raise."""

import numpy as np


def underflow_allowed() -> np.errstate:
    """A context or a decorator. Other faults, such as a NaN, are treated as the user asked."""
    return np.errstate(under="ignore")
