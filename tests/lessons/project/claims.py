import math
import re
from itertools import count

import numpy as np
from scipy.stats import binom

from lessons.project.breaking import CLOSE, FAR, accuracies
from lessons.project.exercises import MyIdea
from lessons.project.fair_sets import MOST_ROWS, REPEATS, fair_arrays, fair_names
from lessons.project.heavy_exercises import FEWEST_WORDS
from lessons.project.panels import SETS
from rolab import list_datasets, stats
from tests.lessons.measures import lead
from tests.lessons.running import prose

GIVEN = "−0.3 +0.3 0.05 2.5 10 0.2 0.5 0.6 0.7 0.75 0.8 0.9 30 35 80"


def power(n, q):
    return binom.sf(stats.wins_needed(n) - 1, n, q)


def luck_of_the_spheres(names):
    """On each fair set, how far the S-Ensemble moves when only its random numbers change."""
    other = names["trial_methods"]()["S-Ensemble"].set_params(random_state=1)
    again = [names["quick_score"](other, *fair_arrays(name)) for name in fair_names()]
    return 100 * np.abs(names["trial"].scores["S-Ensemble"] - again)


def noisy_board():
    """The function that the text prints as a start for the exercise."""
    names = {}
    exec(re.search(r"(?s)```python\n(def noisy_board.*?)```", prose("09-project"))[1], names)
    return names["noisy_board"]


def claims(run):
    yield "the row $(3, 4, 9)$ is", math.dist((3, 4), (0, 0))
    yield "8 and 9, the radius is", np.median([1, 2, 4, 6, 7, 8, 9])
    gain = lead("S-Ensemble", "Single")
    others = gain.drop(list(SETS))
    yield "median gain over NB is", gain[list(SETS)].median(), others.median(), len(others)

    yield "The sign test needs at least", stats.wins_needed(9)
    yield "$0.8^9$ | 1 |", binom.pmf(9, 9, 0.8)
    yield "may be the loss |", binom.pmf(8, 9, 0.8)
    yield "they give a power of", power(9, 0.8)
    needed = {q: next(n for n in count(6) if power(n, q) >= 0.8) for q in (0.9, 0.75, 0.6)}
    yield "first gets there at", needed[0.9], needed[0.75], ..., needed[0.6]

    yield "Start with all", len(list_datasets())
    yield "Now there are", len(fair_names()) + len(REPEATS)
    yield "That leaves", len(fair_names())
    yield "we use at most", MOST_ROWS
    yield "| the power is |", *(100 * power(len(fair_names()), q) for q in (0.6, 0.7, 0.75, 0.8))
    yield "differ by less than", luck_of_the_spheres(run.namespace).median()

    yield "Your leads become", *(np.array([-1, -0.3, 0.3, 1]) + 0.6)

    scores = run.namespace["trial"].scores
    test = stats.sign_test(scores["My-Ensemble"], scores["S-Ensemble"])
    assert test.significant
    yield "sounds sensible. It wins", test.wins, test.ties, test.losses
    for row, is_hard in [("| a chequerboard |", False), ("columns of noise |", True)]:
        yield row, *accuracies(noisy_board(), MyIdea, is_hard)[["S-Ensemble", "Forest"]]
    yield "you must be within", CLOSE, FAR
    yield "paragraphs needs", FEWEST_WORDS
