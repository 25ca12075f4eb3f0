"""Quick learners for two classes and a few numeric columns, compiled by numba.

Each takes the training rows' positions and gives a class for each of the rows asked about.
To check them against the real ones: python -m tests.benchmarks.stand_ins
"""

import numpy as np
from numba import njit

LEARNERS = ("NB", "1-NN", "tree", "stump")


@njit(cache=True)
def naive_bayes(X, y, train, asked):
    scores = np.zeros((2, len(asked)))
    for c in range(2):
        own = train[y[train] == c]
        scores[c] = np.log(len(own) + 1)
        for j in range(X.shape[1]):
            x = X[own if len(own) else train, j]
            variance = max(x.var(), 1e-4)
            scores[c] -= (np.log(variance) + (X[asked, j] - x.mean()) ** 2 / variance) / 2
    return (scores[1] > scores[0]).astype(np.int64)


@njit(cache=True)
def nearest(neighbours, y, train, asked):
    is_known, said = np.zeros(len(y), np.bool_), np.empty(len(asked), np.int64)
    is_known[train] = True
    for i, row in enumerate(asked):
        for other in neighbours[row]:
            if is_known[other]:
                said[i] = y[other]
                break
    return said


@njit(cache=True)
def tree(X, y, order, train, asked, least_leaf, most_depth):
    """Splits by Gini. `order` is (columns, rows), sorted; a node is a stretch of each line."""
    is_known = np.zeros(len(y), np.bool_)
    is_known[train] = True
    lines, spare = np.empty((X.shape[1], len(train)), np.int64), np.empty(len(train), np.int64)
    for j in range(X.shape[1]):
        lines[j] = order[j][is_known[order[j]]]
    column, cut = np.full(2 * len(train), -1), np.zeros(2 * len(train))
    answer = np.zeros(2 * len(train), np.int64)  # a leaf's class, or a split's first child
    waiting = [(0, 0, len(train), 0)]
    n_nodes = 1
    while waiting:
        node, start, end, depth = waiting.pop()
        n, ones, best, size = end - start, 0, -1.0, 0
        for i in range(start, end):
            ones += y[lines[0, i]]
        answer[node] = 2 * ones > n
        for j in range(X.shape[1] if 0 < ones < n and depth < most_depth else 0):
            left = 0
            for m in range(1, n - least_leaf + 1):
                left += y[lines[j, start + m - 1]]
                gain = left**2 / m + (ones - left) ** 2 / (n - m)
                if m >= least_leaf and gain > best:
                    best, size = gain, m
                    column[node] = j
        j = column[node]
        if j < 0:
            continue
        cut[node] = (X[lines[j, start + size - 1], j] + X[lines[j, start + size], j]) / 2
        for k in range(X.shape[1]):
            below, above = 0, size
            for row in lines[k, start:end]:
                if X[row, j] <= cut[node]:
                    spare[below] = row
                    below += 1
                else:
                    spare[above] = row
                    above += 1
            lines[k, start:end] = spare[:n]
        answer[node] = n_nodes
        n_nodes += 2
        waiting.append((n_nodes - 2, start, start + size, depth + 1))
        waiting.append((n_nodes - 1, start + size, end, depth + 1))
    said = np.empty(len(asked), np.int64)
    for i, row in enumerate(asked):
        node = 0
        while column[node] >= 0:
            node = answer[node] + int(X[row, column[node]] > cut[node])
        said[i] = answer[node]
    return said


@njit(cache=True)
def _answers(kind, X, y, order, train, asked):
    if kind == 0:
        return naive_bayes(X, y, train, asked)
    if kind == 1:
        return nearest(order, y, train, asked)
    return tree(X, y, order, train, asked, 1 if kind == 2 else 20, len(y) if kind == 2 else 1)


@njit(cache=True)
def _cross_validate(kind, X, y, order, part, fold):
    right, constant, fits = np.zeros(part.shape, np.bool_), 0, 0
    for run in range(len(part)):
        for p in range(part[run].max() + 1):
            rows = np.flatnonzero(part[run] == p)
            for k in range(fold[run].max() + 1):
                train, test = rows[fold[run][rows] != k], rows[fold[run][rows] == k]
                if len(test):
                    said = _answers(kind, X, y, order, train, test)
                    right[run][test], fits = said == y[test], fits + 1
                    if said.min() == said.max():
                        said = _answers(kind, X, y, order, train, rows)
                        constant += said.min() == said.max()
    return right, constant / fits


class StandIn:
    """The stump needs 20 rows in each leaf. The tree is not pruned."""

    def __init__(self, learner, X, y):
        self.kind, self.X, self.y = LEARNERS.index(learner), np.ascontiguousarray(X), y
        if learner == "1-NN":
            lengths = (X**2).sum(axis=1)
            self.order = (lengths - 2 * X @ X.T).astype(np.float32).argsort(axis=1)
        else:
            self.order = np.ascontiguousarray(X.argsort(axis=0).T)

    def cross_validate(self, part, fold):
        """Inside each part of each run. Who is right, and the share of fits with one answer."""
        return _cross_validate(self.kind, self.X, self.y, self.order, part, fold)

    def predict(self, train, asked):
        return _answers(self.kind, self.X, self.y, self.order, train, asked)


if __name__ == "__main__":
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    import rolab

    real = [rolab.NaiveBayes(), KNeighborsClassifier(1), DecisionTreeClassifier(random_state=0)]
    real.append(DecisionTreeClassifier(max_depth=1, min_samples_leaf=20))
    rows, y = np.arange(1000), np.arange(1000) % 2
    X = np.random.default_rng(0).normal(size=(1000, 2)) + y[:, None]
    for learner, model in zip(LEARNERS, real, strict=True):
        ours = StandIn(learner, X, y).predict(rows[:200], rows[200:])
        agree = np.mean(ours == model.fit(X[:200], y[:200]).predict(X[200:]))
        print(f"{learner} agrees with {type(model).__name__} on {agree:.1%} of new rows")
