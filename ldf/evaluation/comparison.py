"""`compare`: solvers, strategies and feature maps, ranked on the same folds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from ..classifier import Classifier
from ..errors import LdfError
from ..inputs.preparation import prepare, training_rows
from ..inputs.rows import as_labels
from ..plugins.parts import (
    MapsSpec,
    SolverSpec,
    StrategySpec,
    map_parts,
    solver_part,
    strategy_part,
)
from ..progress import report
from ..text.document import Document, Shown
from ..text.wording import percent
from ..training.auto import quadratic
from .measuring import Evaluation, cross_validate

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Result(NamedTuple):
    """One line of a comparison."""

    solver: str
    strategy: str
    features: str
    evaluation: Evaluation | None  # None if it could not be fitted
    error: str = ""


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Results on the same folds, the most accurate first."""

    results: list[Result]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, i: int) -> Result:
        return self.results[i]

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON."""
        keys = ("accuracy", "spread", "undecided", "seconds", "unconverged")
        rows = [{**r._asdict(), **{k: getattr(r.evaluation, k, None) for k in keys}} for r in self]
        return {"results": [{k: v for k, v in row.items() if k != "evaluation"} for row in rows]}

    def document(self) -> Document:
        page, rows = Document(), []
        for solver, strategy, features, e, error in self:
            figures = ["-"] * 4
            if e:
                figures = [*map(percent, (e.accuracy, e.spread, e.undecided)), f"{e.seconds:.2f}"]
            note = "did not converge" if e and e.unconverged else error
            rows.append([solver, strategy, features, *figures, note])
        page.table(
            ["solver", "strategy", "features", "accuracy", "spread", "undecided", "seconds", ""],
            rows,
        )
        page.line("Gaps below the spread may be chance, and choosing flatters the top score.")
        return page


def compare(
    X: Any,
    y: Any,
    solvers: Sequence[Any] | None = None,
    strategies: Sequence[Any] | None = None,
    features: Sequence[Any] | None = None,
    folds: int = 5,
    executor: Executor | None = None,
    **settings: Any,
) -> Comparison:
    """Cross-validate every combination of the given lists; with none given, a standard set.

    Other keywords go to `Classifier`. A combination that cannot be fitted is listed with why.
    """
    rows = training_rows(X)
    labels = as_labels(y, len(rows))
    data, default = prepare(rows, labels), Classifier()
    candidates: list[Any]
    if solvers or strategies or features:
        lists = (solvers or default.solver, strategies or default.strategy, features or "none")
        candidates = list(product(*(x if isinstance(x, (list, tuple)) else [x] for x in lists)))
    else:
        methods = (
            default.solver,
            "logistic",
            "fisher",
            "least-squares",
            "perceptron",
            "averaged-perceptron",
        )
        schemes = ("one-vs-rest", "linear-machine", "tree") if len(data.classes) > 2 else ()
        candidates = [(solver, default.strategy, None) for solver in methods]
        candidates += [(default.solver, strategy, None) for strategy in schemes]
        candidates += [
            (default.solver, default.strategy, f) for f in (quadratic(len(data.rows[0])), "rbf")
        ]
    named = [_names(*candidate) for candidate in candidates]  # a wrong name fails before any work
    results, failure = [], None
    for done, (candidate, names) in enumerate(zip(candidates, named), start=1):
        report("model", done, len(candidates))
        try:
            clf = Classifier(candidate[0], candidate[1], candidate[2], **settings)
            results.append(Result(*names, cross_validate(clf, rows, labels, folds, executor)))
        except LdfError as error:
            results.append(Result(*names, None, str(failure := error)))
    if failure and not any(result.evaluation for result in results):
        raise failure
    return Comparison(
        sorted(results, key=lambda r: -round(getattr(r.evaluation, "accuracy", -1), 12))
    )


def _names(solver: SolverSpec, strategy: StrategySpec, features: MapsSpec) -> tuple[str, str, str]:
    maps = ["auto"] if features == "auto" else [each.spec for each in map_parts(features)]
    return solver_part(solver).spec, strategy_part(strategy).spec, " then ".join(maps) or "none"
