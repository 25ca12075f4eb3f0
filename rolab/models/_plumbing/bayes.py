"""A fitted Naive Bayes's figures as labelled tables, in the columns' own units."""

from typing import Any

import numpy as np
import pandas as pd

from rolab.models._plumbing.classifier import Classifier
from rolab.models._plumbing.rows import Rows
from rolab.models._weka.binned_curves import BinnedCurves


class BayesClassifier(Classifier):
    _prior: np.ndarray
    _tables: Any
    _curves: Any

    def evidence(self, X: Any) -> pd.DataFrame:
        """The sum behind one row's prediction: log P(class), then each log P(value | class)."""
        rows, schema = self._encode(X), self.space_.schema
        if len(rows) != 1:
            raise ValueError(f"evidence explains one row, such as X.iloc[[0]], not {len(rows)}.")
        evidence = np.zeros((self.n_features_in_, len(self.classes_)))
        evidence[schema.nominal] = self._tables.log_p.T[rows.has_value.indices]
        evidence[schema.numeric] = self._numeric_evidence(rows).T
        evidence[np.isnan(rows.values[0]) | ~self._features] = 0
        terms = [np.log(self._prior), *evidence]
        return pd.DataFrame(terms, ["prior", *schema.names], self.classes_)

    @property
    def priors_(self) -> pd.Series:
        return pd.Series(self._prior, self.classes_)

    @property
    def means_(self) -> pd.DataFrame:
        """Classes by numeric features."""
        if isinstance(self._curves, BinnedCurves):
            return self._by_class(self._curves.mean)
        return self._by_class(self.space_.centre + self.space_.span * self._curves.log_p.centre)

    @property
    def deviations_(self) -> pd.DataFrame:
        """Classes by numeric features."""
        if isinstance(self._curves, BinnedCurves):
            return self._by_class(self._curves.deviation)
        return self._by_class(self.space_.span * np.sqrt(self._curves.log_p.divisor / 2))

    def _by_class(self, figures: np.ndarray) -> pd.DataFrame:
        schema = self.space_.schema
        return pd.DataFrame(figures, self.classes_, [schema.names[j] for j in schema.numeric])

    def _numeric_evidence(self, row: Rows) -> np.ndarray:
        """(classes, numeric features)"""
        if isinstance(self._curves, BinnedCurves):
            areas = [self._curves.log_area(j, x)[:, 0] for j, x in enumerate(row.numbers)]
            return np.reshape(areas, (-1, len(self.classes_))).T
        curves, x = self._curves.log_p, row.terms[1 : 1 + len(row.numbers), 0]
        log_p = curves.top - (x - curves.centre) ** 2 / curves.divisor - np.log(self.space_.span)
        return np.where(curves.columns, log_p, 0)
