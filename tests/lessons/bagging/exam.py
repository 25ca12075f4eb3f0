import numpy as np
from scipy.stats import binom
from sklearn.tree import DecisionTreeClassifier


def impurities(left_a, left_b, right_a, right_b):
    counts = [left_a, left_b, right_a, right_b]
    stump = DecisionTreeClassifier().fit([[0], [0], [1], [1]], list("abab"), sample_weight=counts)
    impurity, sizes = stump.tree_.impurity, stump.tree_.weighted_n_node_samples
    return [*impurity, np.average(impurity[1:], weights=sizes[1:])]


def mean_covariance(variance, correlation, members):
    covariances = np.full((int(members), int(members)), correlation * variance)
    np.fill_diagonal(covariances, variance)
    return covariances.mean()


WORKING = {
    "03.1": lambda n, members: [1 - 1 / n, p := binom.pmf(0, n, 1 / n), members * p],
    "03.2": impurities,
    "03.3": lambda v, r, forest_v, forest_r, members: [
        mean_covariance(v, r, members),
        mean_covariance(forest_v, forest_r, members),
        mean_covariance(v, r, 1000),
    ],
}
