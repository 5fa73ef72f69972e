"""`trace`: the same solvers as `fit`, run as a hand calculation is, and written out."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING

from .checks import check_choice, check_count, check_number
from .errors import InputError, unknown
from .hyperplane import Hyperplane
from .inputs.rows import as_list
from .linalg import Vector, rational
from .model.exact import TracedModel
from .model.model import Model
from .plot.chart import Bounds
from .plot.figure import Figure
from .plugins.parts import (
    KernelSpec,
    MapsSpec,
    Part,
    SolverSpec,
    StrategySpec,
    kernel_part,
    map_parts,
    solver_part,
    strategy_part,
)
from .protocols import Decision, Solver, Step
from .runs import Run
from .text.document import Document
from .text.language import Sentence, check_language
from .text.wording import counted, number
from .training.given import as_hyperplanes
from .training.pipeline import train
from .training.plan import Budget, Plan
from .training.preparation import Data, check_exact_size, prepare, training_rows
from .worked.sheet import answer_sheet
from .worked.solution import Solution

if TYPE_CHECKING:
    from .worked.decision import Explanation

MAX_STEPS = 1000
Points = Iterable[object]
_WORST_FIRST = ("diverged", "inseparable", "limit", "converged")


class Trace:
    """A worked solution. Each `to_` method takes the options of `document`."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.runs: list[Run] = list(solution.model.runs)
        self.steps: list[Step] = [step for run in self.runs for step in run.steps]
        self.status = min((run.status for run in self.runs), key=_WORST_FIRST.index)
        self.hyperplanes = list(solution.model.hyperplanes)  # empty with no answer
        self.classes = list(solution.model.classes)
        self.exact = not solution.floats_because
        self.updates = sum(run.updates for run in self.runs)
        self.samples_shown = sum(told.samples_shown(run.epochs) for run, told in solution.parts())
        self.passes = sum(run.epochs for run in self.runs)

    @property
    def multipliers(self) -> Vector | None:
        """α, one for each row of X, if the solver found them for two classes."""
        model = self.solution.model
        if not (model.two_class and self.hyperplanes):
            return None
        ((run, told),) = self.solution.parts()
        alphas = told.last[:-1] if model.expansion else run.steps and run.steps[-1].multipliers
        if not alphas:
            return None
        by_row = [0 * alphas[0]] * len(self.solution.data.rows)
        for row, alpha in zip(told.rows, alphas):
            by_row[row] += alpha
        return by_row

    def decision_function(self, X: object) -> list[float] | list[Vector]:
        """As for a Classifier, and exact where the trace is."""
        return self._answer().decision_function(X)

    def decide(self, x: object, threshold: float = 0) -> Decision:
        """The strict verdict on one point."""
        check_number("threshold", threshold, zero=True)
        return self._answer().decisions([x], threshold)[0]

    def explain(self, x: object) -> Explanation:
        """The working of that verdict."""
        from .worked.decision import explain

        return explain(self._answer(), x)

    def document(
        self,
        bias: str = "last",
        max_rows: int | None = 60,
        lang: str = "en",
        decide: Points = (),
        figures: bool = True,
    ) -> Document:
        """The sheet, in no format yet. The points in `decide` are classified at its end."""
        check_choice("bias", bias, "last", "first")
        check_language(lang)
        if max_rows is not None:
            check_count("max_rows", max_rows, least=4)
        pictures = []
        if figures:
            from .worked.figures import sheet_figures

            pictures = sheet_figures(self.solution, bias, lang)
        page = answer_sheet(self.solution, bias, max_rows, lang, pictures)
        explanations = [self.explain(x) for x in as_list(decide, "decide")]
        if explanations:
            from .worked.decision import decision_sheet

            page.extend(decision_sheet(self._answer(), explanations, lang))
        return page

    def to_text(
        self, bias: str = "last", max_rows: int | None = 60, lang: str = "en", decide: Points = ()
    ) -> str:
        """Plain text, with aligned columns."""
        return self.document(bias, max_rows, lang, decide, figures=False).to_text()

    def to_markdown(
        self, bias: str = "last", max_rows: int | None = 60, lang: str = "en", decide: Points = ()
    ) -> str:
        """Markdown with pipe tables."""
        return self.document(bias, max_rows, lang, decide).to_markdown()

    def to_latex(
        self, bias: str = "last", max_rows: int | None = 60, lang: str = "en", decide: Points = ()
    ) -> str:
        """A whole LaTeX document."""
        return self.document(bias, max_rows, lang, decide).to_latex()

    def to_html(
        self, bias: str = "last", max_rows: int | None = 200, lang: str = "en", decide: Points = ()
    ) -> str:
        """A page, needing nothing else, on which the run can be stepped through."""
        from .worked.player import page

        return page(self.solution, self.document(bias, max_rows, lang, decide), bias, max_rows)

    def to_dict(self) -> dict[str, object]:
        """Plain data, for JSON. The weights are text, so that they stay exact."""
        alphas = self.multipliers
        return {
            "status": self.status,
            "exact": self.exact,
            "classes": self.classes,
            "updates": self.updates,
            "samples_shown": self.samples_shown,
            "passes": self.passes,
            "hyperplanes": [
                {"weights": _spelt(g.weights), "bias": _spelt(g.bias)} for g in self.hyperplanes
            ],
            "multipliers": alphas and _spelt(alphas),
            "steps": [{"w": _spelt(s.w), "epoch": s.epoch, "rows": s.rows} for s in self.steps],
        }

    def plot(
        self,
        columns: Sequence[str | int] | None = None,
        bounds: Bounds | None = None,
        title: str = "",
        lang: str = "en",
    ) -> Figure:
        """The samples and the final boundaries. The options are those of `Classifier.plot`."""
        from .plot.regions import draw

        self._answer()
        model, data, _ = self.solution
        chart, _view = draw(model, data.rows, data.labels, columns, bounds, title, lang=lang)
        return chart.figure()

    def plot_learning(self, title: str = "", lang: str = "en") -> Figure:
        """The learning curve: training errors as the run goes on."""
        from .plot.curves import learning_curve

        return learning_curve(self.solution.model, self.runs, title, lang=lang).figure()

    def plot_weights(self, title: str = "", lang: str = "en", bias: str = "last") -> Figure:
        """Weight space: a line for each sample, the solution region and the path of w."""
        from .plot.weights import weight_space

        check_choice("bias", bias, "last", "first")
        return weight_space(self.solution.model, bias, title, lang)

    def plot_criterion(self, title: str = "", lang: str = "en", bias: str = "last") -> Figure:
        """J by step, and its contours where w has two entries."""
        from .plot.criterion import criterion_figure

        check_choice("bias", bias, "last", "first")
        return criterion_figure(self.solution.model, bias, title, lang)

    def plot_axis(self, title: str = "", lang: str = "en") -> Figure:
        """The samples projected on w, as for Fisher's discriminant."""
        from .plot.axis import fisher_axis

        return fisher_axis(self.solution.model, title, lang)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        updates = counted(self.updates, "update")
        return f"<Trace of {self.solution.model.solver}: {self.status}, {updates}>"

    def _repr_html_(self) -> str:
        from html import escape

        size = 'style="width:100%;height:640px;border:0"'
        page = f'<iframe sandbox="allow-scripts" {size} srcdoc="{escape(self.to_html())}"></iframe>'
        player = f"<details><summary>Step through it</summary>{page}</details>"
        return self.document().to_html() + player

    def _answer(self) -> Model:
        if not self.hyperplanes:
            raise InputError(f"the run ended as {self.status}, so there is no boundary")
        model = self.solution.model
        if not self.exact:
            return model
        return TracedModel(**{f.name: getattr(model, f.name) for f in fields(model)})


def trace(
    X: object,
    y: object,
    solver: SolverSpec = "perceptron",
    strategy: StrategySpec = "linear-machine",
    features: MapsSpec = None,
    positive: Hashable = None,
    initial: Hyperplane | Sequence[Hyperplane] | None = None,
    margins: float | Iterable[float] | None = None,
    max_steps: int | None = None,
    exact: bool = True,
    order: Sequence[int] | None = None,
    kernel: KernelSpec = None,
) -> Trace:
    """Run a solver on the samples as given: in their order, in their units, in fractions.

    Of two classes, the positive one is `positive`, or else the label 1, or else the first row's.
    `margins` has a target b for each row. `order` lists the rows of a pass, counted from 0.
    Without `max_steps` a run has 1,000 steps, and is stopped sooner if w comes round again.

    >>> t = trace([[3, 3], [4, 3], [1, 1]], [1, 1, -1], solver="perceptron:order=restart")
    >>> print(t.hyperplanes[0], t.status, t.updates)
    g(x) = x1 + x2 - 3 converged 7
    """
    if max_steps is not None:
        check_count("max_steps", max_steps)
    most = max_steps or MAX_STEPS
    method = solver_part(solver)
    rows = training_rows(X)
    in_fractions = exact and not method.traits.needs_floats
    if in_fractions:
        check_exact_size(rows)
    data = _in_book_order(
        prepare(rows, y, number=rational.exact if in_fractions else float), positive
    )
    maps = map_parts(features)
    plan = Plan(
        method,
        strategy_part(strategy),
        maps,
        Budget(most + 1, most, keep_best=False, stop_if_repeating=max_steps is None),
        standardize=False,
        by_hand=True,
        kernel=kernel_part(kernel, method, bool(maps)),
        initial=None if initial is None else [g.augmented for g in as_hyperplanes(initial)],
        order=_order(order, len(rows), method),
        margins=_margins(margins, len(rows), method),
    )
    solution = Solution(train(data, plan), data, floats_because="")
    return Trace(solution._replace(floats_because=_why_floats(solution, exact, method)))


def _why_floats(solution: Solution, exact: bool, solver: Part[Solver]) -> str:
    if not exact:
        return Sentence("Arithmetic is in floats, as asked.")
    if solver.traits.needs_floats:
        return Sentence(
            "Arithmetic is in floats, because {solver} needs exp or log.", solver=solver.spec
        )
    for run, told in solution.parts():
        if _has_floats(told.problem.samples[:1]):
            if solution.model.expansion:
                return Sentence(
                    "Arithmetic is in floats, because the kernel gives irrational values."
                )
            return Sentence(
                "Arithmetic is in floats, because the feature map gives irrational values."
            )
        if any(_has_floats(told.problem.functions(step.w)) for step in run.steps):
            return Sentence(
                "Some values are in floats, because {solver} produced them.", solver=solver.spec
            )
    return ""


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
    chosen = found[0] if found else data.labels[0]
    return _reordered(data, [1 - chosen, chosen])


def _reordered(data: Data, order: list[int]) -> Data:
    classes = [data.classes[k] for k in order]
    return data._replace(classes=classes, labels=list(map(order.index, data.labels)))


def _order(order: Sequence[int] | None, n: int, solver: Part[Solver]) -> list[int]:
    rows = list(range(n)) if order is None else as_list(order, "order")
    if set(rows) != set(range(n)):
        raise InputError(
            f"the order must list each of the {n} samples at least once, and no other"
            " (Python counts them from 0, and the command from 1)"
        )
    return sorted(rows) if solver.traits.finite else rows  # its answer is the same in any order


def _margins(
    margins: float | Iterable[float] | None, n: int, solver: Part[Solver]
) -> Vector | None:
    if margins is None:
        return None
    b = as_list(margins, "margins") if isinstance(margins, Iterable) else [margins] * n
    if len(b) != n:
        raise InputError(f"there are {n} samples but {counted(len(b), 'margin')}")
    for value in b:
        check_number("a margin", value)
    if solver.traits.ignores_margins:
        raise InputError(
            f"{solver.spec} has no targets b: margins are for least-squares, widrow-hoff, "
            "ho-kashyap and relaxation. For w·y > 2, use the solver perceptron:margin=2"
        )
    return b


def _has_floats(rows: Iterable[Vector]) -> bool:
    return any(isinstance(x, float) for row in rows for x in row)


def _spelt(w: float | Sequence[float]) -> object:
    return list(map(_spelt, w)) if isinstance(w, Sequence) else number(w, digits=0)
