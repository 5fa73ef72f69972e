"""`Classifier`: the door through which real data reaches the solvers.

Printing, drawing and files are imported by the methods that need them, to keep start-up short.
"""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import registry
from .core import fitting
from .core.driver import Run
from .core.fitting import Plan
from .core.model import Model
from .core.preparation import Data, create_maps, indices, prepare, weighted_rows
from .core.stream import Stream
from .data.rows import as_labels, as_list, as_rows, as_weights
from .errors import InputError, LimitWarning, NotFittedError
from .linalg import Matrix, dot
from .protocols import Decision, Discriminant
from .util.options import check_choice, check_count, check_number

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike

    from .show.figure import Figure


class Classifier:
    """Linear discriminants for any number of classes.

    `solver`, `strategy` and `features` are objects, names, or names with options. `features` may
    also be a list, applied in turn, or "auto". docs/api.md describes the rest.

    >>> clf = Classifier().fit([[0, 0], [1, 0], [3, 3], [4, 3]], ["low", "low", "high", "high"])
    >>> clf.predict([[0, 1], [5, 5]]), clf.runs_[0].status
    (['low', 'high'], 'converged')
    """

    def __init__(
        self,
        solver: Any = "squared-hinge",
        strategy: Any = "one-vs-one",
        features: Any = None,
        standardize: bool | str = "auto",
        shuffle: bool = True,
        seed: int = 0,
        class_weight: Mapping[Any, float] | str | None = None,
        max_epochs: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        self.solver = solver
        self.strategy = strategy
        self.features = features
        self.standardize = standardize
        self.shuffle = shuffle
        self.seed = seed
        self.class_weight = class_weight
        self.max_epochs = max_epochs
        self.executor = executor
        self._model: Model | None = None
        self._stream: Stream | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Classifier:
        """Learn from the rows X and their labels y. If it fails, an earlier model is kept."""
        model = self._learn(X, y, sample_weight)
        if stopped := [run for run in model.runs if run.status == "limit"]:
            warnings.warn(
                f"{model.solver} {stopped[0].reason} in {len(stopped)} of {len(model.runs)} runs, "
                "and its best weights were kept; max_epochs sets the limit",
                LimitWarning,
                stacklevel=2,
            )
        self._model, self._stream = model, None
        return self

    def partial_fit(
        self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None
    ) -> Classifier:
        """Make one pass over more rows. The first call needs `classes` unless y has them all."""
        stream = self._stream
        if stream is None and self._model is not None:
            stream = Stream.resume(self._model, self._plan(self._model.maps))
        if stream is None:
            classes = None if classes is None else as_list(classes, "classes")
            plan = self._plan(self.features)
            chunk = prepare(X, y, sample_weight, self.class_weight, classes=classes)
            stream = Stream.start(chunk, plan)
        else:
            _, _, _, known, encoder = stream.first
            if classes is not None and set(classes) != set(known):
                raise InputError(f"classes must stay as they were at first: {known!r:.80}")
            rows, labels, c = weighted_rows(
                as_rows(X), y, sample_weight, self.class_weight, float, known
            )
            chunk = Data(encoder(rows), indices(labels, known), c, known, encoder)
        if chunk.rows:
            self._stream, self._model = stream.learn(chunk), None
        return self

    @classmethod
    def from_hyperplanes(
        cls,
        planes: Any,
        classes: Sequence[Hashable],
        strategy: Any = "one-vs-rest",
        features: Any = None,
    ) -> Classifier:
        """A classifier whose functions are given. Pairs run 12, 13, 23, the first positive."""
        from .core.given import given_model

        clf = cls(strategy=strategy, features=features)
        chosen = registry.create("strategy", strategy)
        clf._model = given_model(planes, classes, chosen, create_maps(features))
        return clf

    def predict(self, X: Any) -> list[Any]:
        """A label for each row: the top of `decision_function`, even where `decide` gives none."""
        return self.model_.predict(X)

    def predict_one(self, x: Any) -> Any:
        """The label of one row."""
        model = self._model or self.model_
        return model.classes[model.winner(model.values_of_one(x))]

    def decision_function(self, X: Any) -> list[Any]:
        """A score a class for each row; for two classes just g, positive for `classes_[1]`."""
        model = self.model_
        return [g[0] if model.two_class else list(model.scores(g)) for g in model.values(X)]

    def predict_proba(self, X: Any) -> Matrix:
        """The probability of each of `classes_` for each row, where the model defines them."""
        model = self.model_
        if not model.gives_log_odds:
            raise InputError(
                f"the scores of {model.solver or 'given functions'} are not probabilities; "
                'use solver="logistic", or decision_function'
            )
        if not (model.two_class or hasattr(model.strategy, "probabilities")):
            raise InputError(
                "this strategy defines no probabilities; use logistic with linear-machine "
                "(softmax), one-vs-one or one-vs-rest"
            )
        return list(map(model.probabilities, model.values(X)))

    def decide(self, x: Any, threshold: float = 0) -> Decision:
        """The strict verdict on one row. A claim must pass `threshold` to count."""
        check_number("threshold", threshold, zero=True)
        if not self.model_.solver:
            from .core.given import decide_exactly

            return decide_exactly(self.model_, x, threshold)
        return self.model_.decide(self.model_.values_of_one(x), threshold)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that `predict` gets right."""
        predicted = self.predict(X)
        labels, c = as_labels(y, len(predicted)), as_weights(sample_weight, len(predicted))
        if not any(c):
            raise InputError("there are no rows to score")
        return dot(c, [float(a == b) for a, b in zip(predicted, labels)]) / sum(c)

    @property
    def model_(self) -> Model:
        """The fitted model, as plain data."""
        if self._model is None:
            if self._stream is None:
                raise NotFittedError("this classifier is not fitted yet; call fit first")
            self._model = self._stream.model()
        return self._model

    @property
    def classes_(self) -> list[Any]:
        """The labels, in the order of the scores."""
        return list(self.model_.classes)

    @property
    def discriminants_(self) -> list[Discriminant]:
        """The learnt functions, in the data's own units."""
        return self.model_.discriminants()

    @property
    def runs_(self) -> list[Run]:
        """How training ended: a run for each discriminant, or one for a linear machine."""
        return list(self.model_.runs)

    @property
    def feature_names_(self) -> list[str]:
        """What each weight multiplies."""
        return self.model_.feature_names()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON. If that fails, an existing file is left whole."""
        from .io import model_file

        settings = {name: getattr(self, name) for name in model_file.SETTINGS}
        model_file.save(self.model_, settings, path)

    def export(self, language: str = "python") -> str:
        """Source code that defines `predict(x)` and needs nothing: "python", "c" or "js"."""
        from .io.export import export

        return export(self.model_, language)

    def plot(self, X: Any = None, y: Any = None, **options: Any) -> Figure:
        """The decision regions, with the samples if given. Options: columns, bounds, title."""
        from .show.regions import plot_regions

        return plot_regions(self.model_, X, y, **options)

    def __str__(self) -> str:
        from .show.summary import summary

        return str(summary(self.model_)) if self._model or self._stream else repr(self)

    def _repr_html_(self) -> str | None:
        from .show.summary import summary

        return summary(self.model_).to_html() if self._model or self._stream else None

    def __repr__(self) -> str:
        usual = registry.defaults(Classifier)
        changed = [f"{k}={v!r}" for k, v in vars(self).items() if k in usual and v != usual[k]]
        return f"Classifier({', '.join(changed)})"

    def _learn(self, X: Any, y: Any, sample_weight: Any = None) -> Model:
        """A model from these settings, leaving the classifier as it is."""
        auto = self.features in ("auto", ["auto"])
        plan = self._plan(None if auto else self.features)
        data = prepare(X, y, sample_weight, self.class_weight)
        if auto:
            from .core import selection

            return selection.fit(data, plan)
        return fitting.fit(data, plan)

    def _plan(self, features: Any) -> Plan:
        solver = registry.create("solver", self.solver)
        check_choice("standardize", self.standardize, "auto", True, False)
        check_count("seed", self.seed, least=0)
        if self.max_epochs is not None:
            check_count("max_epochs", self.max_epochs)
        if not isinstance(self.class_weight, Mapping):
            check_choice("class_weight", self.class_weight, None, "balanced")
        keeps_units = getattr(solver, "keeps_units", False)
        return Plan(
            solver,
            registry.create("strategy", self.strategy),
            create_maps(features),
            standardize=not keeps_units if self.standardize == "auto" else bool(self.standardize),
            seed=int(self.seed) if self.shuffle else None,
            balanced=self.class_weight == "balanced",
            max_epochs=self.max_epochs,
            executor=self.executor,
        )


def load(path: str | PathLike[str]) -> Classifier:
    """The classifier that `save` wrote. A model file is data: it cannot make this run code."""
    from .io import model_file

    model, settings = model_file.load(path)
    clf = Classifier(
        model.solver or "squared-hinge", model.strategy, model.maps or None, **settings
    )
    clf._model = model
    return clf
