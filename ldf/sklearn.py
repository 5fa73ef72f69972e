"""ldf as a scikit-learn estimator. Nothing else in ldf imports this file, or needs what it does."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import registry
from .classifier import Classifier
from .data.rows import Header, make_rows


def _solver_has(trait: str) -> Any:
    """Offer a method only with solvers that have a trait, since scikit-learn asks by `hasattr`."""
    return available_if(lambda self: getattr(registry.create("solver", self.solver), trait, False))


class LDFClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`ldf.Classifier` with scikit-learn's checks and arrays. The fitted one is `classifier_`."""

    def __init__(
        self,
        solver: Any = "squared-hinge",
        strategy: Any = "one-vs-one",
        features: Any = None,
        standardize: bool | str = "auto",
        shuffle: bool = True,
        seed: int = 0,
        class_weight: Any = None,
        max_epochs: int | None = None,
    ) -> None:
        self.solver = solver
        self.strategy = strategy
        self.features = features
        self.standardize = standardize
        self.shuffle = shuffle
        self.seed = seed
        self.class_weight = class_weight
        self.max_epochs = max_epochs

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> LDFClassifier:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        weights = None if sample_weight is None else np.asarray(sample_weight, dtype=np.float64)
        self.classifier_ = Classifier(**self.get_params(deep=False)).fit(self._named(X), y, weights)
        self.classes_ = np.array(self.classifier_.classes_, dtype=y.dtype)
        return self

    def predict(self, X: Any) -> Any:
        rows = self._rows(X)
        return np.array(self.classifier_.predict(rows), dtype=self.classes_.dtype)

    def decision_function(self, X: Any) -> Any:
        rows = self._rows(X)
        return np.array(self.classifier_.decision_function(rows))

    @_solver_has("gives_log_odds")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Any:
        rows = self._rows(X)
        return np.array(self.classifier_.predict_proba(rows))

    def _rows(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _named(self, X: Any) -> Any:
        """The rows with a DataFrame's column names, for `terms` and the printed equations."""
        if not hasattr(self, "feature_names_in_"):
            return X
        header = Header(list(self.feature_names_in_), named=True)
        return make_rows(X.tolist(), header, [None] * len(X))
