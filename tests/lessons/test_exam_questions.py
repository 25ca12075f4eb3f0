"""Each worked answer's numbers follow from the numbers in its question."""

import re
from math import dist

import numpy as np
import pytest
from scipy.special import logit
from scipy.stats import binom, binomtest, hypergeom, poisson, rankdata
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from rolab.stats import critical_difference
from tests.lessons.numbers_in_prose import NUMBER, as_number, wrong
from tests.lessons.running import LESSONS, SYLLABUS

PAGE = "".join((SYLLABUS[each].folder / "exam-questions.md").read_text("utf-8") for each in LESSONS)
QUESTIONS = re.findall(r"(?s)\*\*(\w+\.\d)\*\* (.*?)<details>(.*?)</details>", PAGE)


def kappa_working(both, neither, alone):
    counts = np.array([both, neither, alone, alone], dtype=int)
    a, b = np.repeat([[1, 0, 1, 0], [1, 0, 0, 1]], counts, axis=1)
    return [np.mean(a == b), p := a.mean(), p**2 + (1 - p) ** 2, cohen_kappa_score(a, b)]


# From the question's numbers, every number of the answer, in order.
WORKING = {
    "00.1": lambda k, n: [k, n, 100 * k / n, 100 - 100 * k / n],
    "00.2": lambda a, b, _: [a, a + b, 100 * a / (a + b)],
    "01.1": lambda p, a, b, c, d: [
        p,
        a,
        c,
        i := p * a * c,
        1 - p,
        b,
        d,
        w := (1 - p) * b * d,
        i / (i + w),
    ],
    "01.2": lambda k, *n: [n[-1] + 1, sum(n) + k, (n[-1] + 1) / (sum(n) + k)],
    "01.3": lambda p: [odds := p / (1 - p), odds**2, odds**2 / (1 + odds**2)],
    "01b.1": lambda tp, fp, fn: [
        tp,
        tp + fp,
        tp / (tp + fp),
        tp,
        tp + fn,
        tp / (tp + fn),
        2 * tp / (2 * tp + fp + fn),
    ],
    "01b.2": lambda *s: [6 * (auc := roc_auc_score([1, 1, 0, 0, 0], s)), 2 * 3, auc],
    "01b.3": lambda p, n: [p / 100, 1 - p / 100, n, binom.std(n, p / 100) / n, 4 * n],
    "01c.1": lambda v, n, k: [k + 1, n + v, (k + 1) / (n + v)],
    "01c.2": lambda p, s, h: [
        p / (1 - p),
        s / h,
        odds := p / (1 - p) * (s / h) ** 2,
        odds / (1 + odds),
    ],
    "02.1": lambda a, b, c, d, x, y: [dist((a, b), (x, y)) ** 2, dist((c, d), (x, y)) ** 2],
    "02.2": lambda n: [2 * n, n],
    "03.1": lambda n: [1 - 1 / n, binom.pmf(0, n, 1 / n)],
    "03.2": lambda y, *p: [
        np.mean((np.array(p) - y) ** 2),
        np.mean(p),
        np.var(p),
        (np.mean(p) - y) ** 2,
    ],
    "04.1": lambda n, k: [0.5 / k, 0.5 / (n - k)],
    "04.2": lambda a, b, c: [-logit(a), -logit(b), -logit(b) - logit(c)],
    "04b.1": lambda mean: [-mean, poisson.pmf(0, mean)],
    "04b.2": lambda k, n: [k, n, k - 1, n - 1, hypergeom.pmf(2, n, 2, k)],
    "05.1": lambda p: [*binom.pmf([3, 2], 3, p), binom.sf(1, 3, p)],
    "05.2": kappa_working,
    "05b.1": lambda a, b, i, o: [a * b, a * b * i, a * b * i + 1, (a * b * i + 1) * o],
    "05b.2": lambda k, n, right: [p := binom.sf(right - 1, n, 0.5), binom.sf(0, k, p)],
    "06.1": lambda *s: [*(r := rankdata(-np.reshape(s, (2, 3)), axis=1)).ravel(), *r.mean(axis=0)],
    "06.2": lambda *g: [np.mean(g), np.median(g), *(np.sum(np.sign(g) == s) for s in (1, 0, -1))],
    "06b.1": lambda w, n: [2**n, 2**n * binom.sf(w - 1, n, 0.5), binomtest(int(w), int(n)).pvalue],
    "06b.2": lambda m, n, a, b, q: [m * (m + 1), 6 * n, critical_difference(int(m), int(n)), b - a],
    "06c.1": lambda *g: [np.median(g), binomtest(6, 6).pvalue, min(g), max(g)],
    "06c.2": lambda d, c: [d * c, n := len(np.triu_indices(int(d))[0]), c * n],
    "07.1": lambda a, b: [
        a - b,
        a + b,
        a - b - 1,
        (a + b) ** 0.5,
        (test := mcnemar([[0, a], [b, 0]], exact=False)).statistic ** 0.5,
        test.pvalue,
    ],
    "07.2": lambda n, alpha, real, power: [
        t := real * power,
        f := (n - real) * alpha,
        100 * t / (t + f),
    ],
    "07b.1": lambda *p: multipletests(p, method="holm")[1],
    "07b.2": lambda k, n, alpha: [r := k / n, se := binom.std(n, r) / n, (r - alpha) / se],
    "08.1": lambda a, n, b, m: [
        100 * (a + b) / (n + m),
        100 * a / n,
        100 * b / m,
        50 * (a / n + b / m),
    ],
    "08.2": lambda lead, margin, _: [lead - margin, lead + margin],
    "09.1": lambda p, n: [binom.pmf(n, n, p)],
    "09.2": lambda n: [2, 2**n, binomtest(int(n), int(n)).pvalue],
}


def test_each_lesson_has_three():
    numbers = [lesson.partition("-")[0] for lesson in LESSONS]
    assert [name for name, *_ in QUESTIONS] == [f"{n}.{i}" for n in numbers for i in (1, 2, 3)]


@pytest.mark.parametrize(("name", "question", "answer"), QUESTIONS, ids=[q[0] for q in QUESTIONS])
def test_every_number_in_the_answer_is_right(name, question, answer):
    working = WORKING.get(name, lambda: [])
    expected = working(*map(as_number, NUMBER.findall(question)))
    assert len(NUMBER.findall(answer)) == len(expected)
    assert not wrong(answer, [("</summary>", *expected)])
