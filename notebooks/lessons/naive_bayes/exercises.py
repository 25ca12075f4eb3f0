"""Lesson 01's exercises."""

import numpy as np

from rolab.course import Exercise


def posterior(priors: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    scores = priors * likelihoods.prod(axis=1)
    return scores / scores.sum()


def laplace(counts: np.ndarray) -> np.ndarray:
    return (counts + 1) / (counts.sum() + len(counts))


def posterior_from_logs(log_scores: np.ndarray) -> np.ndarray:
    scores = np.exp(log_scores - log_scores.max())
    return scores / scores.sum()


def gaussian_log_density(X: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    log_p = -np.log(2 * np.pi * variances) / 2 - (X - means) ** 2 / (2 * variances)
    return log_p.sum(axis=1)


def log_score_table(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    columns = []
    for k in range(len(priors)):
        columns.append(np.log(priors[k]) + gaussian_log_density(X, means[k], variances[k]))
    return np.column_stack(columns)


def _log_height(variances: np.ndarray) -> np.ndarray:
    """The first term of log p."""
    return -np.log(2 * np.pi * variances) / 2


def _log_p(X: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return _log_height(variances) - (X - means) ** 2 / (2 * variances)


def _without_priors(X: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return log_score_table(X, np.ones(len(means)), means, variances)


def _arrays(*lists: list) -> tuple[np.ndarray, ...]:
    return tuple(np.array(each, dtype=float) for each in lists)


def _shares(scores: np.ndarray) -> np.ndarray:
    return scores / scores.sum()


EXERCISES = {
    "posterior": Exercise(
        posterior,
        cases=[
            (np.array(priors), np.array(likelihoods))
            for priors, likelihoods in [
                ([0.5, 0.5], [[0.6], [0.2]]),
                ([0.8, 0.2], [[0.5], [0.5]]),
                ([0.6, 0.4], [[0.25, 0.5], [0.75, 1.0]]),
                ([0.2, 0.3, 0.5], [[0.1, 0.9, 0.4, 0.5], [0.7, 0.2, 0.3, 0.6], [0.5] * 4]),
            ]
        ],
        slips={
            "Those are the class scores. Divide them by their sum, so that they add up to 1.": (
                lambda priors, likelihoods: priors * likelihoods.prod(axis=1)
            ),
            "The priors are missing: a common class should start ahead.": (
                lambda priors, likelihoods: _shares(likelihoods.prod(axis=1))
            ),
            "You add a class's likelihoods. Independent chances multiply.": (
                lambda priors, likelihoods: _shares(priors * likelihoods.sum(axis=1))
            ),
            "The prior goes in once, and you multiply it in once for every feature.": (
                lambda priors, likelihoods: _shares((priors[:, None] * likelihoods).prod(1))
            ),
        },
        hints=[
            "Row c of `likelihoods` belongs to class c. `likelihoods.prod(axis=1)` multiplies "
            "along each row.",
            "Multiply by the priors to get the class scores, then divide by their sum.",
        ],
    ),
    "laplace": Exercise(
        laplace,
        cases=[(np.array(c),) for c in ([0, 4], [1, 1], [0, 0], [5, 0, 2], [9, 0, 0, 30])],
        slips={
            "Those are the raw shares, so a value that was never seen still gets 0.": _shares,
            "You added 1 to each count but nothing to the total, so the sum is above 1.": (
                lambda counts: (counts + 1) / counts.sum()
            ),
            "You added 1 to the total. Add 1 for each value.": (
                lambda counts: (counts + 1) / (counts.sum() + 1)
            ),
            "Adding 2 to the total is right only for a feature with two values.": (
                lambda counts: (counts + 1) / (counts.sum() + 2)
            ),
        },
        hints=[
            "Pretend that you saw each value once more than you did.",
            "The new counts are `counts + 1`. What is their total?",
        ],
    ),
    "posterior_from_logs": Exercise(
        posterior_from_logs,
        cases=[
            (np.array(log_scores, dtype=float),)
            for log_scores in (
                [0, 0],
                [-1, -2],
                [-1000, -1001],
                [-2000, 0],
                [0, -2000],
                [-5, -2000, -4],
                [800, 801],
            )
        ],
        slips={
            "Right on paper, but `np.exp(-1000)` is 0 to a computer, and 0 / 0 is nan. Shift "
            "the logs before you undo them.": lambda logs: _shares(np.exp(logs)),
            "You divide the logs themselves. Undo the log first, with `np.exp`.": _shares,
            "You shift by the smallest score, so a far better one overflows. Shift by the "
            "largest.": lambda logs: _shares(np.exp(logs - logs.min())),
            "You shift by the mean, so a score far above it overflows. Shift by the largest.": (
                lambda logs: _shares(np.exp(logs - logs.mean()))
            ),
            "You shift by the first score, so a far better one overflows. Shift by the largest.": (
                lambda logs: _shares(np.exp(logs - logs[0]))
            ),
            "Nearly: now divide by the sum, so that they add up to 1.": (
                lambda logs: np.exp(logs - logs.max())
            ),
        },
        hints=[
            "Subtracting one number from every log divides every class score by the same amount, "
            "which leaves their shares alone.",
            "Subtract the largest log. The best class then gets exp(0) = 1, whatever the rest.",
        ],
    ),
    "gaussian_log_density": Exercise(
        gaussian_log_density,
        cases=[
            _arrays([[4]], [2], [1]),
            _arrays([[4], [6]], [6], [9]),
            _arrays([[4, 0], [1, 5], [2, 2]], [2, 3], [1, 4]),
            _arrays([[900, 1]], [2, 3], [0.5, 4]),
        ],
        slips={
            "That is log p for each value. Now add up each row's features, with `axis=1`.": _log_p,
            "You add down each column. Add along each row, with `axis=1`.": (
                lambda X, m, v: _log_p(X, m, v).sum(axis=0)
            ),
            "You add up the whole table. Keep one sum for each row, with `axis=1`.": (
                lambda X, m, v: _log_p(X, m, v).sum()
            ),
            "You multiply the features' logs. Densities multiply, so their logs add.": (
                lambda X, m, v: _log_p(X, m, v).prod(axis=1)
            ),
            "The first term, −½ log(2πσ²), is missing. Without it, a wide curve pays no price.": (
                lambda X, m, v: (-((X - m) ** 2) / (2 * v)).sum(axis=1)
            ),
            "The first term needs its ½, which comes from the square root.": (
                lambda X, m, v: (_log_p(X, m, v) + _log_height(v)).sum(axis=1)
            ),
            "`variances` is σ² already. Do not square it again.": (
                lambda X, m, v: gaussian_log_density(X, m, v**2)
            ),
            "The last term divides by 2σ², and you have left out the 2.": (
                lambda X, m, v: (_log_height(v) - (X - m) ** 2 / v).sum(axis=1)
            ),
            "`/ 2 * variances` multiplies by the variance. Write `/ (2 * variances)`.": (
                lambda X, m, v: (_log_height(v) - (X - m) ** 2 / 2 * v).sum(axis=1)
            ),
            "Right on paper, but far from the mean the density is rounded to 0, and its log is "
            "lost. Use the formula for log p, with no `np.exp`.": (
                lambda X, m, v: np.log(np.exp(_log_p(X, m, v))).sum(axis=1)
            ),
        },
        hints=[
            "Write the formula as it stands, with `X`, `means` and `variances` for x, μ and σ². "
            "NumPy has `np.log` and `np.pi`. The result has the same shape as `X`.",
            "The last term is `(X - means) ** 2 / (2 * variances)`. Finish with `.sum(axis=1)`.",
        ],
    ),
    "log_score_table": Exercise(
        log_score_table,
        cases=[
            _arrays([[4]], [0.5, 0.5], [[2], [6]], [[1], [9]]),
            _arrays([[4], [0], [7]], [0.8, 0.2], [[2], [6]], [[1], [9]]),
            _arrays(
                [[4, 0], [900, 5]],
                [0.2, 0.3, 0.5],
                [[2, 3], [6, 1], [0, 0]],
                [[1, 4], [9, 2], [3, 3]],
            ),
        ],
        slips={
            "Your table has a row for each class, and should have a column for each. Use "
            "`np.column_stack`, or turn it with `.T`.": lambda X, priors, m, v: (
                log_score_table(X, priors, m, v).T
            ),
            "The priors are missing. Add each class's log prior to its column.": (
                lambda X, priors, m, v: _without_priors(X, m, v)
            ),
            "You add the prior itself. Everything here is a log, so add `np.log` of it.": (
                lambda X, priors, m, v: _without_priors(X, m, v) + priors
            ),
            "You multiply by the log prior. In logs, a product becomes a sum, so add it.": (
                lambda X, priors, m, v: _without_priors(X, m, v) * np.log(priors)
            ),
            "The log prior goes in once, and you add it once for every feature.": (
                lambda X, priors, m, v: log_score_table(X, priors ** X.shape[1], m, v)
            ),
        },
        hints=[
            "Start with an empty list, and loop with `for k in range(len(priors))`.",
            "Class k's column is `np.log(priors[k])` plus "
            "`gaussian_log_density(X, means[k], variances[k])`. Add each column to the list.",
        ],
    ),
}
