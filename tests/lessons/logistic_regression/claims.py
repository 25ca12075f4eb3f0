import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit
from scipy.stats import bernoulli
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB

import rolab
from tests.lessons.measures import decimals, percents

GIVEN = "0.1 0.5 100 10,000"
X, Y = np.arange(5), np.array([0, 0, 1, 0, 1])


def loss(numbers):
    a, b = numbers
    return log_loss(Y, expit(a + b * X))


def claims(run):
    yield from _the_sum_and_the_likelihood()
    yield from _the_five_messages()

    ends = [decimals(run, "Walking", rate=rate, n_steps=100)[2] for rate in (1, 0.1, 4)]
    yield "steps bring the log loss to", ends[0]
    yield "but the loss is still", ends[1]
    yield "the loss ends at", ends[2]
    free, held = (decimals(run, "A long run", n_steps=10_000, penalty=each) for each in (0, 0.1))
    yield "steps it is", free[3], free[1]
    yield "the coefficient settles at", held[1], held[3]
    yield "smoothing.) With", 0.1, 2, approx_fprime([2], lambda b: 0.1 / 2 * b[0] ** 2)[0]

    yield "When NB gives a log-odds of", 4, 100 * expit(4), 0.5 * 4, 100 * expit(0.5 * 4)
    alone = rolab.cross_predict(["NB"], "sonar")
    claim = alone.proba["NB"].max(axis=1).mean()
    yield "On `sonar` it claims", 100 * claim
    yield "1. Set its", 100 / 10
    yield "within the other", 100 - 100 / 10
    before, after = (decimals(run, "NB with", corrected=each) for each in (False, True))
    yield "On `sonar` it falls from", before[2], after[2], after[0], after[1]
    both = (percents(run, "Your", name="figure-1", with_product=each)[0] for each in (False, True))
    yield "takes the accuracy from", *both


def _the_sum_and_the_likelihood():
    model = MultinomialNB(class_prior=[0.8, 0.2]).fit([[0, 2, 3], [3, 2, 0]], ["ham", "spam"])
    z = np.diff(model.predict_log_proba([[n, 0, 0] for n in range(3)])).ravel()
    yield "| odds of spam |", 1, np.exp(-z[0]), *np.exp(z[1:]), *z
    yield "a straight line: $z =", z[0], z[1] - z[0]
    yield "Take a log-odds of", z[2], z[2], np.exp(z[2]), np.exp(z[2]), expit(z[2])
    half, best = (bernoulli.pmf([1, 1, 1, 0], p).prod() for p in (0.5, 0.75))
    yield "× 1/2 =", half
    yield "× 1/4 =", best


def _the_five_messages():
    p = expit(-2 + X)
    true = bernoulli.pmf(Y, p)
    yield "(a + bx)$ |", *p, *true, *-np.log(true)
    yield "five probabilities, which is", true.prod()
    yield "The mean surprise,", loss([-2, 1])
    sliders = [(a, b) for a in np.arange(-5, 1.5, 0.5) for b in np.arange(-1, 3.25, 0.25)]
    best = min(sliders, key=loss)
    yield "The best on these sliders is", *best, loss(best)

    slopes = approx_fprime([0, 0], loss)
    yield "| $p - y$ |", *(0.5 - Y), slopes[0], *((0.5 - Y) * X), slopes[1]
    yield "the plain mean,", slopes[0]
    yield "first, and the slope is", slopes[1]
    yield "from its number. That gives", *-slopes, loss([0, 0]), loss(-slopes)
