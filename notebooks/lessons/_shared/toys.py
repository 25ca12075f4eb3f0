"""What the panels on two-feature sets share."""

from functools import cache

from rolab import Dataset, toy
from rolab.course import program


@cache
def train_and_test(name: str) -> tuple[Dataset, Dataset]:
    """400 rows to learn from, and 2,000 fresh ones to be scored on."""
    return toy(name), toy(name, n_rows=2000, seed=1)


def loading_code(name: str) -> str:
    """The lines with which a panel's code gets `train_and_test(name)`."""
    return (
        "import rolab\n\n"
        f'train, test = rolab.toy("{name}"), rolab.toy("{name}", n_rows=2000, seed=1)\n'
    )


def defining_code(oracle_class: type) -> str:
    """The lines that define a student's oracle, which may have come from another lesson."""
    try:
        return f"\n{program(oracle_class)}\n\n"
    except ValueError:  # then it was never saved, so it is this notebook's own
        return ""
