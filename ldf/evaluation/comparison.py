"""`compare`: solvers, strategies and feature maps, ranked on the same folds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from ..classifier import Classifier
from ..errors import LdfError
from ..plugins.parts import (
    MapsSpec,
    SolverSpec,
    StrategySpec,
    map_parts,
    solver_part,
    strategy_part,
)
from ..text.document import Document, Shown
from ..training.candidates import quadratic
from ..work import report
from .measuring import Validation
from .report import Evaluation

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

ORDER = ("accuracy", "spread", "balanced_accuracy", "auc", "undecided", "seconds")
UNEQUAL_ORDER = ("balanced_accuracy", "auc", "accuracy", "spread", "undecided", "seconds")
HEADS = {"balanced_accuracy": "balanced", "auc": "AUC"}
FORMATS = {"auc": ".3f", "seconds": ".2f"}


class _Candidate(NamedTuple):
    """One combination to try."""

    solver: SolverSpec
    strategy: StrategySpec
    features: MapsSpec


class Result(NamedTuple):
    """One line of a comparison."""

    solver: str
    strategy: str
    features: str
    evaluation: Evaluation | None  # None if it could not be fitted
    error: str = ""


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Results on the same folds, the best first: by balanced accuracy, if classes are unequal."""

    results: list[Result]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, i: int) -> Result:
        return self.results[i]

    def to_dict(self) -> dict[str, list[dict[str, object]]]:
        """Plain values for JSON."""
        return {"results": list(map(_plain, self))}

    def document(self) -> Document:
        page = Document()
        best = self[0].evaluation
        assert best  # if none could be fitted, that was an error
        order = UNEQUAL_ORDER if best.unequal else ORDER
        head = ["solver", "strategy", "features", *(HEADS.get(key, key) for key in order), ""]
        page.table(head, (_table_row(result, order) for result in self))
        if best.unequal:
            page.line("The classes are unequal, so the ranking is by balanced accuracy.")
        for note in best.notes:
            page.line(note)
        page.line("Gaps below the spread may be chance, and choosing flatters the top score.")
        return page


def _plain(result: Result) -> dict[str, object]:
    values: dict[str, object] = result._asdict()
    del values["evaluation"]
    for key in (*ORDER, "unconverged"):
        values[key] = getattr(result.evaluation, key, None)
    return values


def _table_row(result: Result, order: Sequence[str]) -> list[str]:
    cells = [result.solver, result.strategy, result.features]
    for key in order:
        value = getattr(result.evaluation, key, None)
        cells.append("-" if value is None else format(value, FORMATS.get(key, ".1%")))
    if result.evaluation and result.evaluation.unconverged:
        return [*cells, "did not converge"]
    return [*cells, result.error]


def compare(
    X: object,
    y: object,
    solvers: Sequence[SolverSpec] | None = None,
    strategies: Sequence[StrategySpec] | None = None,
    features: Sequence[MapsSpec] | None = None,
    folds: int = 5,
    executor: Executor | None = None,
    groups: object = None,
    **settings: object,
) -> Comparison:
    """Cross-validate every combination of the given lists; with none given, a standard set.

    Other keywords go to `Classifier`. A combination that cannot be fitted is listed with why.
    """
    make: Callable[..., Classifier] = Classifier  # `settings` holds values of many types
    validation = Validation(make(**settings), X, y, folds, groups)
    if solvers or strategies or features:
        candidates = _combinations(solvers, strategies, features)
    else:
        candidates = _standard_set(len(set(validation.labels)), validation.width)
    named = [_names(*candidate) for candidate in candidates]  # a wrong name fails before any work
    parts = list(validation.parts())
    results = []
    failure = None
    for done, (candidate, names) in enumerate(zip(candidates, named), start=1):
        report("model", done, len(candidates))
        try:
            clf = make(*candidate, **settings)
            trials = list(validation.trials(clf, parts, executor))
            results.append(Result(*names, validation.pooled(trials)))
        except LdfError as error:
            failure = error
            results.append(Result(*names, None, str(error)))
    if failure and not any(result.evaluation for result in results):
        raise failure
    return Comparison(sorted(results, key=_accuracy, reverse=True))


def _combinations(
    solvers: Sequence[SolverSpec] | None,
    strategies: Sequence[StrategySpec] | None,
    features: Sequence[MapsSpec] | None,
) -> list[_Candidate]:
    default = Classifier()
    choices = product(
        _choices(solvers or [default.solver]),
        _choices(strategies or [default.strategy]),
        _choices(features or ["none"]),
    )
    return [_Candidate(*choice) for choice in choices]


def _choices(given: Sequence[T]) -> Sequence[T]:
    """A lone name or object stands for a list of one."""
    if isinstance(given, (list, tuple)):
        return given
    return [cast(T, given)]


def _standard_set(n_classes: int, n_inputs: int) -> list[_Candidate]:
    """The default classifier, and others that differ from it in one part."""
    default = Classifier()
    usual = _Candidate(default.solver, default.strategy, None)
    candidates = [usual]
    for solver in ("logistic", "fisher", "least-squares", "perceptron", "averaged-perceptron"):
        candidates.append(usual._replace(solver=solver))
    if n_classes > 2:
        for strategy in ("one-vs-rest", "linear-machine", "tree"):
            candidates.append(usual._replace(strategy=strategy))
    for features in (quadratic(n_inputs), "rbf"):
        candidates.append(usual._replace(features=features))
    return candidates


def _accuracy(result: Result) -> float:
    """Rounded, so that ties keep their order. A failure ranks last."""
    if result.evaluation is None:
        return -1
    found = result.evaluation
    return round(found.balanced_accuracy if found.unequal else found.accuracy, 12)


def _names(solver: SolverSpec, strategy: StrategySpec, features: MapsSpec) -> tuple[str, str, str]:
    maps = ["auto"] if features == "auto" else [each.spec for each in map_parts(features)]
    features_name = " then ".join(maps) or "none"
    return solver_part(solver).spec, strategy_part(strategy).spec, features_name
