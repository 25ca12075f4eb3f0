"""Quadratic discriminant analysis: Gaussian Naive Bayes, with the correlations left in."""

from typing import Self

import numpy as np
from scipy.stats import multivariate_normal
from sklearn.base import BaseEstimator, ClassifierMixin


class QDA(ClassifierMixin, BaseEstimator):
    """For standardised columns. Unlike scikit-learn's, it takes a class with very few rows."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_, counts = np.unique(y, return_counts=True)
        self.prior_, self.densities_ = counts / len(y), []
        for label in self.classes_:
            rows = X[y == label]  # (rows of this class, columns)
            mean = rows.mean(axis=0)
            scatter = (rows - mean).T @ (rows - mean)  # (columns, columns)
            # As in Laplace smoothing, add one imaginary row, so that no variance is 0.
            covariance = (scatter + np.eye(len(mean))) / (len(rows) + 1)
            self.densities_.append(multivariate_normal(mean, covariance))
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        log_likelihood = np.column_stack([density.logpdf(X) for density in self.densities_])
        return self.classes_[(np.log(self.prior_) + log_likelihood).argmax(axis=1)]
