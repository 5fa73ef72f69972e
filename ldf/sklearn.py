"""ldf as a scikit-learn estimator. Nothing else in ldf imports this file, or needs what it does."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .classifier import Classifier
from .inputs.kinds import Kind
from .inputs.rows import Header, make_rows
from .plugins.parts import KernelSpec, MapsSpec, SolverSpec, StrategySpec, solver_part


def _gives_log_odds(estimator: LDFClassifier) -> bool:
    """scikit-learn asks by `hasattr`, so a method is offered only where it works."""
    return solver_part(estimator.solver).traits.gives_log_odds


class LDFClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`ldf.Classifier` with scikit-learn's checks and arrays. The fitted one is `classifier_`."""

    def __init__(
        self,
        solver: SolverSpec = "squared-hinge",
        strategy: StrategySpec = "one-vs-one",
        features: MapsSpec = None,
        standardize: bool | str = "auto",
        shuffle: bool = True,
        seed: int = 0,
        class_weight: Any = None,
        max_epochs: int | None = None,
        kernel: KernelSpec = None,
    ) -> None:
        self.solver = solver
        self.strategy = strategy
        self.features = features
        self.standardize = standardize
        self.shuffle = shuffle
        self.seed = seed
        self.class_weight = class_weight
        self.max_epochs = max_epochs
        self.kernel = kernel

    def fit(self, X: object, y: Any, sample_weight: object = None) -> LDFClassifier:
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

    @available_if(_gives_log_odds)  # type: ignore[untyped-decorator]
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
        names = list(self.feature_names_in_)
        return make_rows(X.tolist(), Header(names, named=True, kinds=[Kind()] * len(names)))
