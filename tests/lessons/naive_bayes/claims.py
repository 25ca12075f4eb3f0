import numpy as np
import pandas as pd
from scipy.special import softmax
from scipy.stats import norm
from sklearn.metrics import log_loss

from tests.lessons.measures import decimals, lead, percents

GIVEN = "10 16 −0.5 -1000"


def claims(run):
    yield from _parliament()
    yield from _smoothing_and_logs(run)
    yield from _gaussians()
    yield from _cost(run)


def _parliament():
    sizes, table = np.array([120, 80]), np.array([[0.25, 0.5], [0.75, 1.0]])
    yeses = sizes * table[:, 0]
    yield "a made-up parliament of", sizes.sum()
    yield "| number who say yes |", sizes[0], table[0, 0], yeses[0], sizes[1], table[1, 0], yeses[1]
    yield "is one of the", yeses.sum(), yeses[1], 3 * yeses[1] / yeses.sum(), 3

    priors = sizes / sizes.sum()
    both = yeses * table[:, 1]
    rows = np.column_stack([priors, table, both / sizes.sum(), both / both.sum()])
    yield "| class score | posterior |", *rows.ravel()
    yield "divided by the total,", both.sum() / sizes.sum()

    first, second = table[1] / table[0]
    yield "So that vote pulls by", first, np.log(first)
    yield "Bill 2 pulls by", second, np.log(second), *priors[::-1], np.log(priors[1] / priors[0])
    yield "The sum is", np.log(both[1] / both[0]), both[1] / both[0]
    yield "mean a probability of", both[1] / both[0], both[1] / both[0], 1, both[1] / both.sum()


def _smoothing_and_logs(run):
    given = [0.99, 0.5, 0.01]
    surprises = (log_loss([1], [p], labels=[0, 1]) for p in given)
    yield "| probability given to the true class |", *given, *surprises
    losses = (decimals(run, "Smoothing", alpha=alpha)[-1] for alpha in (0.001, 1, 100))
    yield "With 10 politicians, the log loss is", *losses
    for name, log, share in zip(["first", "second"], [0, -1], softmax([-1000, -1001]), strict=True):
        yield f"| {name} class |", log - 1000, log, np.exp(log), share
    sums = (decimals(run, "One politician's", bills=b)[0] for b in [(), ("physician-fee-freeze",)])
    yield "takes the sum from", *sums


def _gaussians():
    a, b = (norm(*norm.fit(values)) for values in ([1, 3], [3, 9]))
    yield "has the values 1 and 3, so", a.mean(), 2, a.var()
    yield "has 3 and 9, so", b.mean(), 2, b.var()
    yield "The densities are", a.pdf(4), b.pdf(4)
    top = a.logpdf(a.mean())
    yield "The two terms are", top, a.logpdf(4) - top, a.logpdf(4), a.pdf(4)
    yield "$(1 + 1 + 4)/3 =", np.average([1, 4], weights=[2, 1])


def _cost(run):
    yield "$2^{16} =", 2**16, len(run.namespace["vote"].y)
    yield "Slide the correlation to", 0.9
    yield "1. No. It gets", *percents(run, "Curves", correlation=0.9)
    yield "2. It gets", *percents(run, "Curves", correlation=0.9, direction=(1, 0))[:2]

    right = 100 * pd.DataFrame(run.namespace["right"])
    behind = right.loc["Logistic"] - right.loc["NB"]
    yield "NB is only", behind["wisconsin-bc"], behind["vote"]
    yield "Here are the", len(lead("Logistic", "Single"))
