import numpy as np
from sklearn.tree import DecisionTreeClassifier

import rolab
from lessons._shared.ensembles import Problem
from tests.lessons.measures import lead, percents

GIVEN = "10 14 25 30 35 42 50 100 400 2,000"


def claims(run):
    gini = DecisionTreeClassifier().fit([[0]] * 3 + [[1]] * 5, list("aaaabbbb")).tree_.impurity
    yield "four `b` have $G =", gini[0]
    yield "and the second has $G =", gini[2]
    yield "by their sizes, that is", 5 / 8 * gini[2]
    trees = {depth: percents(run, "A tree", depth=depth) for depth in range(1, 15)}
    best = max(trees, key=lambda depth: trees[depth][1])
    yield "It is best at depth", best, trees[best][1]
    moons = Problem("moons", noise=0.1)
    bayes, tree = 100 * moons.score(moons.fit(rolab.NaiveBayes())), trees[14][1]
    yield "training row right, but only", tree, bayes
    yield "| count |", *np.bincount([3, 0, 3, 1, 3], minlength=5)
    yield "\\exp(-1) \\approx", np.exp(-1)

    nb_differ, _, bagged_nb, trees_differ, _, bagged_trees = percents(run, "Bagged members: moons")
    yield "Two NBs disagree on", nb_differ, trees_differ, tree, bagged_trees, bayes, bagged_nb
    p = np.array([0.9, 0.9, 0.3])
    errors, spreads, together = (p - 1) ** 2, (p - p.mean()) ** 2, (p.mean() - 1) ** 2
    yield (
        "three members give the probabilities",
        *p,
        p.mean(),
        errors.mean(),
        spreads.mean(),
        together,
    )
    yield "\\sqrt m$. With", 200, 0.5, 0.5 / 200**0.5
    yield (
        "With an oracle, the average member gets",
        *percents(run, "Bagged members: fig", oracle=True)[1:3],
    )
    yield "An error of", 0.5**2
    features = rolab.load("sonar").X.shape[1]
    plain, _, *others = percents(run, "Would more", name="heart-statlog", press_run=True)
    yield "one NB gets", plain, 50, others[-1]
    yield "features, such as", int(features**0.5), features
    yield "That tree gets", 100 * run.namespace["search"].score(moons.test.X, moons.test.y)
    gain, forest = lead("Bagging", "Single"), lead("Forest", "Bagging")
    yield "Bagging's median gain over NB is", gain.median(), gain.max()
    yield "It beats bagged NB on", (forest > 0).sum(), forest.median()
