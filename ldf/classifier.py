"""`Classifier`: the door through which real data reaches the solvers.

Printing, drawing and files are imported by the methods that need them, to keep start-up short.
"""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from .checks import check_choice, check_count, check_number
from .errors import InputError, LimitWarning, NotFittedError, TrainingRowsWarning
from .hyperplane import Hyperplane
from .inputs.rows import as_labels, as_list, as_weights
from .linalg import Matrix, dot
from .model.model import Model
from .plugins import options
from .plugins.parts import (
    KernelSpec,
    MapsSpec,
    SolverSpec,
    StrategySpec,
    kernel_part,
    map_parts,
    solver_part,
    strategy_part,
)
from .protocols import Decision, Discriminant
from .runs import Run
from .text.wording import counted
from .training.pipeline import train
from .training.plan import Budget, Plan
from .training.preparation import Data, prepare, prepare_more

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike

    from .plot.chart import Bounds
    from .plot.figure import Figure
    from .worked.decision import Explanation

_SAVED = ("standardize", "shuffle", "seed", "class_weight", "max_epochs")
_ONE_PASS = Budget(max_epochs=1, keep_best=False)


class Classifier:
    """Linear discriminants for any number of classes.

    `solver`, `strategy`, `features` and `kernel` are objects, names, or names with options.
    `features` may also be a list, applied in turn, or "auto". docs/api.md describes the rest.

    >>> clf = Classifier().fit([[0, 0], [1, 0], [3, 3], [4, 3]], ["low", "low", "high", "high"])
    >>> clf.predict([[0, 1], [5, 5]]), clf.runs_[0].status
    (['low', 'high'], 'converged')
    """

    def __init__(
        self,
        solver: SolverSpec = "squared-hinge",
        strategy: StrategySpec = "one-vs-one",
        features: MapsSpec = None,
        standardize: bool | str = "auto",
        shuffle: bool = True,
        seed: int = 0,
        class_weight: Mapping[Any, float] | str | None = None,
        max_epochs: int | None = None,
        executor: Executor | None = None,
        kernel: KernelSpec = None,
        calibrate: bool = False,
        wild: str = "drop",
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
        self.kernel = kernel
        self.calibrate = calibrate
        self.wild = wild
        self._model: Model | None = None
        self._stream_plan: Plan | None = None

    def fit(
        self, X: object, y: object, sample_weight: object = None, groups: object = None
    ) -> Classifier:
        """Learn from the rows X and their labels y. If it fails, an earlier model is kept.

        Rows of the same group share a fold wherever fitting validates: `auto` and `calibrate`.
        `groups` is a value for each row, or the name of a column. By default a column that names
        a subject and fixes the label is taken for it; False prevents that.
        """
        data = prepare(X, y, sample_weight, self.class_weight, groups=groups, wild=self.wild)
        model = train(data, self.plan_for(data))
        _warn_of_limits(model)
        self._model = model
        self._stream_plan = None
        return self

    def partial_fit(
        self, X: object, y: object, classes: object = None, sample_weight: object = None
    ) -> Classifier:
        """Make one pass over more rows. The first call needs `classes` unless y has them all."""
        earlier = self._model
        plan = self._stream_plan or self._plan_for_a_stream()
        wanted = None if classes is None else as_list(classes, "classes")
        if earlier is None:
            data = prepare(X, y, sample_weight, self.class_weight, classes=wanted)
        elif wanted is None or set(wanted) == set(earlier.classes):
            data, earlier = prepare_more(X, y, sample_weight, self.class_weight, earlier)
        else:
            raise InputError(f"classes must stay as they were at first: {earlier.classes!r:.80}")
        if data.rows:
            self._model = train(data, plan, earlier)
            self._stream_plan = plan
        return self

    @classmethod
    def from_hyperplanes(
        cls,
        planes: Hyperplane | Sequence[Hyperplane],
        classes: Sequence[Hashable],
        strategy: StrategySpec = "one-vs-rest",
        features: MapsSpec = None,
    ) -> Classifier:
        """A classifier whose functions are given. Pairs run 12, 13, 23, the first positive."""
        from .training.given import given_model

        clf = cls(strategy=strategy, features=features)
        clf._model = given_model(
            planes, classes, strategy_part(deepcopy(strategy)), map_parts(features)
        )
        return clf

    @classmethod
    def from_prototypes(cls, points: object, classes: Sequence[Hashable]) -> Classifier:
        """The class of the nearest of these points. A class may have several."""
        from .training.given import nearness_to

        return cls.from_hyperplanes(nearness_to(points), classes, "piecewise")

    def predict(self, X: object) -> list[Any]:
        """A label for each row: the top of `decision_function`, even where `decide` gives none."""
        return self.model_.predict(X)

    def predict_one(self, x: object) -> Any:
        """The label of one row."""
        model = self._model or self.model_
        return model.labels(model.values([x]))[0]

    def decision_function(self, X: object) -> list[Any]:
        """A score a class for each row; for two classes just g, positive for `classes_[1]`."""
        return self.model_.decision_function(X)

    def predict_proba(self, X: object) -> Matrix:
        """The probability of each of `classes_` for each row, where the model defines them."""
        return self.model_.probabilities(X)

    def decide(self, x: object, threshold: float = 0) -> Decision:
        """The strict verdict on one row. A claim must pass `threshold` to count."""
        check_number("threshold", threshold, zero=True)
        return self.model_.decisions([x], threshold)[0]

    def explain(self, x: object) -> Explanation:
        """The working behind `decide`: each g(x), the rule, the verdict and the distances."""
        from .worked.decision import explain

        return explain(self.model_, x)

    def score(self, X: object, y: object, sample_weight: object = None) -> float:
        """The share of rows that `predict` gets right."""
        predicted = self.predict(X)
        labels = as_labels(y, len(predicted))
        c = as_weights(sample_weight, len(predicted))
        if not any(c):
            raise InputError("there are no rows to score")
        return dot(c, [float(a == b) for a, b in zip(predicted, labels)]) / sum(c)

    def importance(self, X: object, y: object) -> dict[str, float]:
        """The accuracy lost on these rows when each input column is shuffled."""
        from .model.importance import importance

        return importance(self.model_, X, y, self.seed)

    @property
    def model_(self) -> Model:
        """The fitted model, as plain data."""
        if self._model is None:
            raise NotFittedError("this classifier is not fitted yet; call fit first")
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
        from .model import file

        file.save(self.model_, self._settings(), path)
        _warn_of_rows(self.model_, "the saved file")

    def to_json(self) -> str:
        """The text that `save` writes."""
        from .model import file

        text = file.as_text(self.model_, self._settings())
        _warn_of_rows(self.model_, "the model")
        return text

    def _settings(self) -> dict[str, object]:
        settings = {name: getattr(self, name) for name in _SAVED}
        if self._is_auto():  # the model has the map and the C that were chosen
            settings.update(features="auto", solver=solver_part(self.solver).spec)
        return settings

    def export(self, language: str = "python", prefix: str | None = None) -> str:
        """Source code that defines `predict(x)` and needs nothing: "python", "c" or "js"."""
        from .model.export import export

        code = export(self.model_, language, prefix)
        _warn_of_rows(self.model_, "the exported code")
        return code

    def plot(
        self,
        X: object = None,
        y: object = None,
        columns: Sequence[str | int] | None = None,
        bounds: Bounds | None = None,
        title: str = "",
        lang: str = "en",
    ) -> Figure:
        """The decision regions, with the samples if given."""
        from .plot.regions import plot_regions

        return plot_regions(self.model_, X, y, columns, bounds, title, lang=lang)

    def __str__(self) -> str:
        from .model.summary import summary

        return str(summary(self.model_)) if self._model else repr(self)

    def _repr_html_(self) -> str | None:
        from .model.summary import summary

        return summary(self.model_).to_html() if self._model else None

    def __repr__(self) -> str:
        usual = options.defaults(Classifier)
        changed = [f"{k}={v!r}" for k, v in vars(self).items() if k in usual and v != usual[k]]
        return f"Classifier({', '.join(changed)})"

    def plan_for(self, data: Data) -> Plan:
        """The settings, checked. With features="auto", this is where the choice is made."""
        if not self._is_auto():
            return self._plan(self.features)
        from .training.auto import choose

        if self.kernel is not None:
            raise InputError('features="auto" chooses the kernel too, so give one or the other')
        plan = self._plan(None)
        return choose(data, plan._replace(calibrate=False))._replace(calibrate=plan.calibrate)

    def _is_auto(self) -> bool:
        return self.features in ("auto", ["auto"])

    def _plan(self, features: MapsSpec) -> Plan:
        solver = solver_part(self.solver)
        check_choice("standardize", self.standardize, "auto", True, False)
        check_choice("calibrate", self.calibrate, True, False)
        check_count("seed", self.seed, least=0)
        if self.max_epochs is not None:
            check_count("max_epochs", self.max_epochs)
        if not isinstance(self.class_weight, Mapping):
            check_choice("class_weight", self.class_weight, None, "balanced")
        standardize = bool(self.standardize)
        if self.standardize == "auto":
            standardize = not solver.traits.keeps_units
        maps = map_parts(features)
        return Plan(
            solver,
            strategy_part(deepcopy(self.strategy)),  # the model keeps it, so it must be its own
            maps,
            Budget(self.max_epochs),
            standardize,
            seed=int(self.seed) if self.shuffle else None,
            balanced=self.class_weight == "balanced",
            class_weight=self.class_weight if isinstance(self.class_weight, Mapping) else None,
            executor=self.executor,
            kernel=kernel_part(deepcopy(self.kernel), solver, bool(maps)),
            calibrate=bool(self.calibrate),
        )

    def _plan_for_a_stream(self) -> Plan:
        earlier = self._model
        plan = self._plan(None if earlier else self.features)
        if plan.kernel or plan.strategy.traits.divide or (earlier and earlier.expansion):
            raise InputError("a kernel, and piecewise, need all the rows at once; use fit")
        if plan.calibrate or (earlier and earlier.calibration):
            raise InputError("calibrate needs all the rows at once; use fit")
        if not plan.solver.traits.online:
            raise InputError(
                f"partial_fit needs an online solver, and {plan.solver.spec} would forget earlier "
                "chunks; use perceptron, gradient, widrow-hoff or relaxation"
            )
        if plan.balanced:
            raise InputError(
                "partial_fit cannot balance rows yet to come; give class_weight a mapping"
            )
        if earlier and earlier.moments is None:
            raise InputError("partial_fit cannot continue from functions that were given")
        strategy = earlier.strategy if earlier else plan.strategy
        return plan._replace(strategy=strategy, budget=_ONE_PASS, executor=None, streaming=True)


def load(path: str | PathLike[str]) -> Classifier:
    """The classifier that `save` wrote. A model file is data: it cannot make this run code."""
    from .model import file

    model, saved, _, _ = file.load(path)
    clf = Classifier(
        model.solver or "squared-hinge", model.strategy.it, **{name: saved[name] for name in _SAVED}
    )
    if saved.get("features") == "auto":
        clf.features = "auto"
        clf.solver = saved["solver"]
    else:
        clf.features = [options.unlearnt(each.it) for each in model.maps] or None
        if model.expansion:
            clf.kernel = options.unlearnt(model.expansion.kernel.it)
    clf.calibrate = bool(model.calibration)
    clf._model = model
    return clf


def _warn_of_limits(model: Model) -> None:
    stopped = [run for run in model.runs if run.status == "limit"]
    if stopped:
        warnings.warn(
            f"in {len(stopped)} of {len(model.runs)} runs, {model.solver} {stopped[0].reason}; its "
            "best weights were kept, and max_epochs sets the limit on passes",
            LimitWarning,
            stacklevel=3,
        )


def _warn_of_rows(model: Model, where: str) -> None:
    if model.expansion:
        rows = counted(len(model.expansion.points), "training row")
        warnings.warn(
            f"{where} holds {rows}: the support vectors", TrainingRowsWarning, stacklevel=3
        )
