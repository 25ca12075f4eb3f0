import numpy as np
import pandas as pd

from lessons.naive_bayes.exercises import laplace, posterior, posterior_from_logs
from tests.lessons.measures import decimals, lead, percents

GIVEN = "1.0 10 12 16 35 50 172.4 −1000 −1001"


def claims(run):
    vote = run.namespace["vote"]
    yield "$2^{16} =", 2**16, len(vote.y)

    priors, table = np.array([0.6, 0.4]), np.array([[0.25, 0.5], [0.75, 1.0]])
    scores, answers = priors * table.prod(axis=1), posterior(priors, table)
    yield "divided by the total,", scores.sum()
    for party, prior, row, score, answer in zip(
        ["Democrat", "Republican"], priors, table, scores, answers, strict=True
    ):
        yield f"| {party} |", prior, *row, score, answer
    no, yes = 6 * laplace(np.array([0, 4]))
    yield "of 0 and 4 become", no, 6, yes, 6
    yield "An answer of 50:50 scores", -np.log(0.5)
    losses = (decimals(run, "Smoothing", alpha=alpha)[-1] for alpha in (0.001, 1, 100))
    yield "With 10 members, the log loss is", *losses
    yield "by the total, to get", *posterior_from_logs(np.array([-1000, -1001]))
    sums = (decimals(run, "One member's", bills=b)[0] for b in [(), ("physician-fee-freeze",)])
    yield "takes the sum from", *sums

    yield "Slide the correlation to", 0.9
    yield "1. No. It gets", *percents(run, "Curves", correlation=0.9)
    yield "2. It gets", *percents(run, "Curves", correlation=0.9, direction=(1, 0))[:2]

    right = 100 * pd.DataFrame(run.namespace["right"])
    behind = right.loc["Logistic"] - right.loc["NB"]
    yield "NB is only", behind["wisconsin-bc"], behind["vote"]
    ahead = lead("Logistic", "Single")
    yield "more accurate than NB on", (ahead > 0).sum(), (ahead < 0).sum()
