import math

from scipy.stats import binom

from lessons.project.heavy_exercises import FEWEST_WORDS
from lessons.project.panels import SETS
from rolab import stats
from tests.lessons.measures import lead

GIVEN = "0.05 30 35 80"


def claims(run):
    yield "the point $(3, 4, 9)$ is", math.dist((3, 4), (0, 0))
    gain = lead("S-Ensemble", "Single")
    others = gain.drop(list(SETS))
    yield "median gain over NB is", gain[list(SETS)].median(), others.median(), len(others)
    power = {n: binom.sf(stats.wins_needed(n) - 1, n, 0.75) for n in range(8, 50)}
    yield "power is only", 100 * power[8]
    yield "would need about", min(n for n in power if power[n] >= 0.8)
    yield "paragraphs needs", FEWEST_WORDS
