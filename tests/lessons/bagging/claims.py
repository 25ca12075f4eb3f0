import numpy as np
from scipy.stats import binom
from sklearn.tree import DecisionTreeClassifier

import rolab
from lessons._shared.ensembles import Problem
from lessons.bagging import variance
from tests.lessons.measures import lead, percents

GIVEN = "10 14 25 35 400 2,000"


def cut_after(n_left):
    """scikit-learn's impurity of the right group, and the average of both groups."""
    side = [[row >= n_left] for row in range(8)]
    tree = DecisionTreeClassifier().fit(side, list("aaabbbab")).tree_
    return tree.impurity[2], np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])


def claims(run):
    mixed, late = cut_after(3)
    yield "we draw `a` twice with chance", 1 / 5, 2, 4 / 5, 2, 1, 1 / 25, 16 / 25, mixed
    yield "The late cut gets", 0, mixed, late, cut_after(1)[1]
    trees = {depth: percents(run, "A tree", depth=depth) for depth in range(1, 15)}
    best = max(trees, key=lambda depth: trees[depth][1])
    yield "It is best at depth", best, trees[best][1]
    moons = Problem("moons", noise=0.1)
    bayes, tree = 100 * moons.score(moons.fit(rolab.NaiveBayes())), trees[14][1]
    yield "training row right, but only", tree, bayes
    yield "| count |", *np.bincount([3, 0, 3, 1, 3], minlength=5)
    left_out = {n: binom.pmf(0, n, 1 / n) for n in (5, 20, 400, 10**6)}
    yield "(4/5)^5 =", left_out[5]
    yield "| rows, $n$ |", 5, 20, 400, left_out[5], left_out[20], left_out[400]
    yield "\\exp(-1) \\approx", left_out[10**6]

    nb_differ, _, bagged_nb, trees_differ, _, bagged_trees = percents(run, "Bagged members: moons")
    yield "Two NBs disagree on", nb_differ, trees_differ, tree, bagged_trees, bayes, bagged_nb
    p = np.array([0.9, 0.9, 0.3])
    errors, spreads, together = (p - 1) ** 2, (p - p.mean()) ** 2, (p.mean() - 1) ** 2
    yield "give `b` the probabilities", *p, p.mean()
    table = np.column_stack([p, errors, spreads]).ravel()
    yield "distance from the average,", p.mean(), *table, errors.mean(), spreads.mean()
    yield "The ensemble's own squared error is", p.mean(), 1, 2, together
    yield "each from about", len(moons.train.y) / 2

    n_sets = len(variance.probabilities("bagged NB"))
    yield "To find out, we draw", n_sets, n_sets
    off = np.array([0.2, -0.2])
    pairs = (off[:, None] + off).ravel() / 2
    yield "each of which is", *abs(off), off.var(), *pairs, pairs.var(), *off, off.var()
    covariances = off.var() * np.array([[1, 0.5], [0.5, 1]])
    floor, both = covariances[0, 1], covariances.mean()
    yield "imagined members a correlation of", 0.5, floor, both - floor, both
    measured = variance.variance_table()
    yield "Our trees have $\\sigma^2 =", *measured.loc["bagged trees", ["variance", "correlation"]]
    yield "NB has $\\sigma^2 =", measured.loc["bagged NB", "variance"]
    yield (
        "With an oracle, the average member gets",
        *percents(run, "Bagged members: fig", oracle=True)[1:3],
    )
    yield "gives a squared error of", 0.5**2
    features = rolab.load("sonar").X.shape[1]
    plain, _, *others = percents(run, "Would more", name="heart-statlog", press_run=True)
    yield "one NB gets", plain, 50, others[-1]
    yield "number of features. That is", int(features**0.5), features
    yield "That tree gets", 100 * run.namespace["search"].score(moons.test.X, moons.test.y)
    yield "never gives NB more than", lead("Bagging", "Single").max()
    said = np.array([0.0, 0.8, 0.4])
    yield "| its probability of `b` |", *said, 1, said[np.array([2, 0, 0]) == 0].mean()
