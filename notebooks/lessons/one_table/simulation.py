"""Made-up tables on which we know the better method, and each test's verdict on them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtr

from lessons.one_table.learners import LEARNERS
from rolab import stats

ROWS = 200
Y = np.arange(ROWS) % 2
FOLDS = 10
REPEATS = 10
HALVINGS = 10
ALPHA = 0.05


@dataclass(frozen=True)
class Fits:
    """The rows that each fit trains on, and those that it is scored on. Both are (fits, rows)."""

    train: np.ndarray
    test: np.ndarray

    def leads(self, a_right: np.ndarray, b_right: np.ndarray) -> np.ndarray:
        """A's accuracy minus B's, for each fit."""
        return (a_right.sum(axis=1) - b_right.sum(axis=1)) / self.test.sum(axis=1)


@dataclass(frozen=True)
class Outcome:
    """One test on one table. `lead` is the one that the test looks at, so its sign names A or B."""

    lead: float
    p_value: float


def stratified_folds(n_folds: int, repeats: int, rng: np.random.Generator) -> np.ndarray:
    """(repeats, rows): each row's fold."""
    by_class = np.argsort(Y + rng.random((repeats, ROWS)), axis=1)
    return np.argsort(by_class, axis=1) % n_folds


def cross_validation(n_folds: int, repeats: int, rng: np.random.Generator) -> Fits:
    fold = stratified_folds(n_folds, repeats, rng)
    test = (fold[:, None] == np.arange(n_folds)[:, None]).reshape(-1, ROWS)
    return Fits(~test, test)


def inside_halves(rng: np.random.Generator) -> Fits:
    """Its fits come in the order (halving, half, fold)."""
    fold = stratified_folds(2 * FOLDS, HALVINGS, rng)[:, None]
    numbers = np.arange(2 * FOLDS)[:, None]
    test = fold == numbers
    same_half = fold // FOLDS == numbers // FOLDS
    return Fits((same_half & ~test).reshape(-1, ROWS), test.reshape(-1, ROWS))


def designs(rng: np.random.Generator) -> dict[str, Fits]:
    thirds = cross_validation(3, 1, rng)
    return {
        "one test set": Fits(thirds.train[:1], thirds.test[:1]),
        "10 × 10": cross_validation(FOLDS, REPEATS, rng),
        "5 × 2": cross_validation(2, 5, rng),
        "halves": inside_halves(rng),
    }


def features(signal: float, rng: np.random.Generator) -> np.ndarray:
    """Two normal features, in each of which the classes' means are `signal` apart."""
    return rng.standard_normal((ROWS, 2)) + signal * Y[:, None]


def who_is_right(learner: str, X: np.ndarray, fits: Fits) -> np.ndarray:
    return LEARNERS[learner](X, Y, fits.train, fits.test)


def mcnemar(a_right: np.ndarray, b_right: np.ndarray) -> Outcome:
    only_a = int(np.sum(a_right & ~b_right))
    only_b = int(np.sum(b_right & ~a_right))
    return Outcome(only_a - only_b, 2 * ndtr(-stats.mcnemar_z(only_a, only_b)))


def _t_test(lead: float, variance: float, freedom: int) -> Outcome:
    t = lead / np.sqrt(variance)
    return Outcome(lead, 2 * stdtr(freedom, -abs(t)))


def ordinary_t(leads: np.ndarray) -> Outcome:
    return _t_test(leads.mean(), leads.var(ddof=1) / len(leads), len(leads) - 1)


def corrected_t(leads: np.ndarray) -> Outcome:
    test = stats.corrected_t_test(leads, np.zeros_like(leads), folds=FOLDS)
    return Outcome(test.difference, test.p_value)


def five_by_two(leads: np.ndarray) -> Outcome:
    """Dietterich's test. `leads` is (5, 2), and only its first is on top of the fraction."""
    return _t_test(leads[0, 0], leads.var(axis=1, ddof=1).mean(), len(leads))


def disjoint_parts(lead: float, halves_leads: np.ndarray) -> Outcome:
    return Outcome(lead, stats.disjoint_parts_test(lead, halves_leads, cases=ROWS).p_value)


def every_test(
    fits: dict[str, Fits], a: dict[str, np.ndarray], b: dict[str, np.ndarray]
) -> dict[str, Outcome]:
    """`a` and `b` say, for each design, which test rows that method got right."""
    leads = {name: design.leads(a[name], b[name]) for name, design in fits.items()}
    halves_leads = leads["halves"].reshape(HALVINGS, 2, FOLDS).mean(axis=2)
    return {
        "McNemar, one test set": mcnemar(a["one test set"], b["one test set"]),
        "McNemar, pooled folds": mcnemar(a["10 × 10"][:FOLDS], b["10 × 10"][:FOLDS]),
        "ordinary t-test": ordinary_t(leads["10 × 10"]),
        "corrected t-test": corrected_t(leads["10 × 10"]),
        "5×2cv test": five_by_two(leads["5 × 2"].reshape(5, 2)),
        "disjoint-parts test": disjoint_parts(leads["10 × 10"].mean(), halves_leads),
    }


def trial(learner: str, signal: float, extras: list[float], seed: int) -> list[dict[str, Outcome]]:
    """Every test on one table, once for each extra signal that A's features may have."""
    rng = np.random.default_rng([seed, round(100 * signal)])
    fits = designs(rng)

    def marked(X: np.ndarray) -> dict[str, np.ndarray]:
        return {name: who_is_right(learner, X, design) for name, design in fits.items()}

    X_a = features(signal, rng)
    b = marked(features(signal, rng))
    return [every_test(fits, marked(X_a + extra * Y[:, None]), b) for extra in extras]
