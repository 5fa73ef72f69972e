"""`trace`: the same solvers as `fit`, run as a hand calculation is, and written out."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, Callable

from . import registry
from .core.driver import Budget, Run, drive
from .core.given import as_hyperplanes
from .core.preparation import Data, create_maps, fit_maps, prepare, training_rows
from .core.record import Part, Record
from .core.splitting import Samples, choose_splits, is_joint, solver_for, tasks
from .data.rows import as_labels, as_list
from .errors import InputError, unknown
from .hyperplane import Hyperplane
from .linalg import Matrix, Vector, rational
from .protocols import Problem, Step
from .show.document import Document
from .show.figure import Figure
from .show.sheet import answer_sheet
from .util.options import check_choice, check_count, check_number
from .util.text import counted

MAX_EXACT_CELLS = 20_000
_WORST_FIRST = ("diverged", "inseparable", "limit", "converged")


class Trace:
    """A worked solution. Each `to_` method takes `bias` ("last" or "first") and `max_rows`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.runs: list[Run] = [part.run for part in record.parts]
        self.steps: list[Step] = [step for run in self.runs for step in run.steps]
        self.status = min((run.status for run in self.runs), key=_WORST_FIRST.index)
        self.hyperplanes: list[Hyperplane] = record.model().hyperplanes  # empty with no answer
        self.classes = record.data.classes
        self.exact = not record.floats_because
        self.updates = sum(run.updates for run in self.runs)
        self.samples_shown = sum(part.samples_shown for part in record.parts)
        self.passes = sum(run.epochs for run in self.runs)

    def to_text(self, bias: str = "last", max_rows: int | None = 60) -> str:
        """Plain text, with aligned columns."""
        return self._sheet(bias, max_rows).to_text()

    def to_markdown(self, bias: str = "last", max_rows: int | None = 60) -> str:
        """Markdown with pipe tables."""
        return self._sheet(bias, max_rows).to_markdown()

    def to_latex(self, bias: str = "last", max_rows: int | None = 60) -> str:
        """A whole LaTeX document."""
        return self._sheet(bias, max_rows).to_latex()

    def to_html(self, bias: str = "last", max_rows: int | None = 200) -> str:
        """A page, needing nothing else, on which the run can be stepped through."""
        from .show.player import page

        return page(self.record, self._sheet(bias, max_rows), bias, max_rows)

    def plot(self, **options: Any) -> Figure:
        """The samples and the final boundaries. The options are those of `Classifier.plot`."""
        from .show.regions import draw

        if not self.hyperplanes:
            raise InputError(f"the run ended as {self.status}, so there is no boundary to draw")
        data = self.record.data
        return draw(self.record.model(), data.rows, data.labels, **options)[0].figure()

    def plot_learning(self, title: str = "") -> Figure:
        """The learning curve: training errors as the run goes on."""
        from .show.curves import learning_curve

        return learning_curve(self.record, self.record.parts, title).figure()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Trace of {self.record.solver}: {self.status}, {counted(self.updates, 'update')}>"

    def _repr_html_(self) -> str:
        from html import escape

        size = 'style="width:100%;height:640px;border:0"'
        return f'<iframe sandbox="allow-scripts" {size} srcdoc="{escape(self.to_html())}"></iframe>'

    def _sheet(self, bias: str, max_rows: int | None) -> Document:
        check_choice("bias", bias, "last", "first")
        if max_rows is not None:
            check_count("max_rows", max_rows, least=4)
        return answer_sheet(self.record, bias, max_rows)


def trace(
    X: Any,
    y: Any,
    solver: Any = "perceptron",
    strategy: Any = "linear-machine",
    features: Any = None,
    positive: Hashable = None,
    initial: Hyperplane | Sequence[Hyperplane] | None = None,
    margins: Any = None,
    max_steps: int = 1000,
    exact: bool = True,
    order: Sequence[int] | None = None,
) -> Trace:
    """Run a solver on the samples as given: in their order, in their units, in fractions.

    Of two classes, the positive one is `positive`, or else the label 1, or else the first row's.
    `margins` has a target b for each row. `order` lists the rows of a pass, counted from 0.

    >>> t = trace([[3, 3], [4, 3], [1, 1]], [1, 1, -1], solver="perceptron:order=restart")
    >>> print(t.hyperplanes[0], t.status, t.updates)
    g(x) = x1 + x2 - 3 converged 7
    """
    check_count("max_steps", max_steps)
    method, scheme = registry.create("solver", solver), registry.create("strategy", strategy)
    name, rows = registry.describe("solver", method), training_rows(X)
    floats_because = "" if exact else "as asked"
    if exact and getattr(method, "needs_floats", False):
        floats_because = f"because {name} needs exp or log"
    number: Callable[[Any], float] = float if floats_because else rational.exact
    _check_size(len(rows) * len(rows[0]), floats_because)
    data = _in_book_order(prepare(rows, as_labels(y, len(rows)), number=number), positive)
    maps, mapped = fit_maps(create_maps(features), data, standardize=False)
    if not floats_because and any(isinstance(x, float) for row in mapped for x in row):
        floats_because, number = "because the feature map gives irrational values", float
    _check_size(len(mapped) * len(mapped[0]), floats_because)

    shown = _order(order, len(rows))
    Y = [[*map(number, mapped[i]), number(1)] for i in shown]
    labels = [data.labels[i] for i in shown]
    samples = Samples(Y, labels, [number(1)] * len(Y), len(data.classes), number)
    splits = choose_splits(scheme, data.classes, samples)
    start = _initial(initial, len(splits), len(Y[0]), number)
    b = _margins(margins, len(rows), number)
    if b and is_joint(splits):
        raise InputError("margins are for two-class problems, and a linear machine has none")
    if b and registry.is_built_in("solver", method) and not hasattr(method, "uses_margins"):
        raise InputError(
            f"{name} has no targets b: margins are for least-squares, widrow-hoff, ho-kashyap and "
            "relaxation. For the rule w·y > 2, use the solver perceptron:margin=2"
        )
    driven, budget = solver_for(method, splits), Budget(max_steps + 1, max_steps, False, True)
    parts = []
    for position, members, problem in tasks(samples, splits, start):
        own = [shown[i] for i in members]
        if b and isinstance(problem, Problem):
            problem = problem._replace(margins=[b[i] for i in own])
        split = None if is_joint(splits) else splits[position]
        parts.append(Part(driven, split, own, problem, drive(driven, problem, budget)))
    if not floats_because and any(_has_floats(s.w) for part in parts for s in part.run.steps):
        floats_because = f"because {name} produced them"
    return Trace(Record(name, data, maps, scheme, splits, parts, floats_because))


def _check_size(cells: int, floats_because: str) -> None:
    if cells > MAX_EXACT_CELLS and not floats_because:
        raise InputError(
            f"an exact trace takes at most {MAX_EXACT_CELLS:,} numbers, and this has {cells:,}; "
            "use exact=False (--floats), or fit"
        )


def _in_book_order(data: Data, positive: Hashable) -> Data:
    """The classes as an exercise numbers them. Of two, the positive is second, as in `fit`."""
    if len(data.classes) > 2:
        if positive is not None:
            raise InputError(f"positive is for two classes, and there are {len(data.classes)}")
        if all(str(label).isascii() or any(map(str.isdigit, str(label))) for label in data.classes):
            return data
        as_given = list(dict.fromkeys(data.labels))  # sorting 甲, 乙, 丙 would shuffle them
        return _reordered(data, as_given)
    wanted = [positive, str(positive)] if positive is not None else [1, "1", "+1", "1.0"]
    found = [k for k, label in enumerate(data.classes) if label in wanted or str(label) in wanted]
    if positive is not None and not found:
        raise unknown("positive class", positive, data.classes)
    return _reordered(data, [0, 1] if (found or data.labels)[0] == 1 else [1, 0])


def _reordered(data: Data, order: list[int]) -> Data:
    classes = [data.classes[k] for k in order]
    return data._replace(classes=classes, labels=list(map(order.index, data.labels)))


def _order(order: Sequence[int] | None, n: int) -> list[int]:
    rows = list(range(n)) if order is None else as_list(order, "order")
    if set(rows) != set(range(n)):
        raise InputError(f"the order must list each of the {n} samples at least once, and no other")
    return rows


def _initial(initial: Any, n: int, width: int, number: Callable[[Any], float]) -> Matrix:
    planes = as_hyperplanes(Hyperplane([0] * (width - 1)) if initial is None else initial)
    if len(planes) not in (1, n) or len(planes[0].augmented) != width:
        raise InputError(
            f"initial needs {counted(n, 'function')}, with {counted(width - 1, 'weight')} and a "
            f"bias; got {len(planes)}, with {len(planes[0].weights)}"
        )
    return [list(map(number, g.augmented)) for g in planes * (n // len(planes))]


def _margins(margins: Any, n: int, number: Callable[[Any], float]) -> Vector:
    if margins is None:
        return []
    b = as_list(margins, "margins") if hasattr(margins, "__iter__") else [margins] * n
    if len(b) != n:
        raise InputError(f"there are {n} samples but {counted(len(b), 'margin')}")
    for value in b:
        check_number("a margin", value)
    return list(map(number, b))


def _has_floats(w: Any) -> bool:
    return any(_has_floats(x) if isinstance(x, (list, tuple)) else isinstance(x, float) for x in w)
