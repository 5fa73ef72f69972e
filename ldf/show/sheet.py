"""A traced run as an answer sheet: the samples, the working, the result and why it stopped."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from .. import registry
from ..core.record import Part, Record, Turn
from ..hyperplane import Hyperplane
from ..linalg import Matrix, Vector, dot, matvec, norm, rounding
from ..linalg.orthogonal import GramSchmidt
from ..linalg.rational import exact
from ..protocols import JointProblem
from ..util.text import ROUNDED, Math, counted, equated, listed, number
from .document import Document
from .summary import contest

T = TypeVar("T")
MAX_ENTRIES = 12  # of a vector, or of a matrix's side


def answer_sheet(record: Record, bias: str, max_rows: int | None) -> Document:
    """The whole worked solution."""
    page, model = Document(), record.model()
    page.heading(f"Worked solution: {record.solver}")
    page.line(_rule(record.parts[0]))
    solver = record.parts[0].method
    values = {key: getattr(solver, key, None) for key in ("rate", "C")}
    if given := [
        f"{'η' if k == 'rate' else k} = {number(exact(v))}" for k, v in values.items() if v
    ]:
        page.line("Here ", Math(", ".join(given)), ".")
    floats = f"Arithmetic is in floats, {record.floats_because}."
    page.line(floats if record.floats_because else "Arithmetic is exact.", f" The bias is {bias}.")
    names = model.feature_names()
    if record.maps:
        page.line("Features: ", Math(f"({listed(names, MAX_ENTRIES)})"))
    for note in record.data.encoder.header.notes:
        page.line(f"Note: {note}.")
    for part in record.parts:
        page.heading(contest(model, part.split) if part.split else "Linear machine")
        Working(record, part, bias, max_rows).write(page, names)
    cells = (cell for block in page.blocks for row in (block.head, *block.rows) for cell in row)
    if any(ROUNDED in cell for cell in cells):
        page.line(f"{ROUNDED} marks a value that is rounded for display only.")
    return page


def elided(items: Iterable[T], most: int | None) -> list[T | int]:
    """The items, with a count standing in for the middle of a long run.

    >>> elided("abcdefg", 4)
    ['a', 'b', 'c', 3, 'g']
    """
    items = iter(items)
    tail_size = (most or 0) // 4
    head = list(islice(items, most and most - tail_size))
    tail = deque(enumerate(items), maxlen=tail_size)
    skipped = tail[0][0] if tail else 0
    return [*head, *[skipped] * bool(skipped), *(item for _, item in tail)]


class Working:
    """Writes out one part of a record."""

    def __init__(self, record: Record, part: Part, bias: str, max_rows: int | None) -> None:
        self.part, self.bias, self.max_rows = part, bias, max_rows
        self.classes, self.labels = record.data.classes, record.data.labels
        self.Y, self.steps, self.in_turn = part.problem.samples, part.run.steps, part.in_turn
        self.by_samples = self.in_turn or any(step.rows for step in self.steps)
        self.has_table = self.by_samples or len(self.steps) > 1

    def write(self, page: Document, names: list[str]) -> None:
        """Add the samples, the steps, the solver's notes and the result to a page."""
        part = self.part
        if part.joint:
            page.line(
                listed(
                    (f"{w} is for class {k}" for w, k in zip(self.weight_names(), self.classes)), 12
                )
                + "."
            )
        page.line(
            "Augmented samples:"
            if part.joint
            else "Augmented samples, negated where g < 0 is wanted:"
        )
        first = {row: i for i, row in reversed(list(enumerate(part.rows)))}
        rows = [first[row] for row in sorted(first)]
        samples = ([self.name(i), self._label(i), self.augmented(self.Y[i])] for i in rows)
        self._table(page, ["sample", "class", Math("y")], samples, list)
        notes = dict(self.steps[-1].notes or {}) if self.steps else {}
        if "b" in notes:
            self._pseudo_inverse(page)
        if self.by_samples:
            page.line("Start: ", self.weights(part.problem.initial))
        if self.in_turn:
            self._sample_table(page)
        elif self.has_table:
            self._step_table(page)
        self._notes(page, notes)
        self._result(page, names)

    def name(self, i: int) -> Math:
        """What sample i is called: y1 is the first row of X."""
        return Math(f"y{self.part.rows[i] + 1}")

    def augmented(self, v: Vector) -> Math:
        """An augmented vector, with its bias where the reader wants it."""
        return self._vector(self._placed(v))

    def _placed(self, v: list[T]) -> list[T]:
        return [v[-1], *v[:-1]] if self.bias == "first" else v

    def _vector(self, v: Iterable[float]) -> Math:
        return Math("(" + ", ".join(_entries(v, self.max_rows and MAX_ENTRIES)) + ")")

    def _label(self, i: int) -> Any:
        return self.classes[self.labels[self.part.rows[i]]]

    def weights(self, w: Any) -> Math:
        """The weights of one function, or of each."""
        named = zip(self.weight_names(), w if self.part.joint else [w])
        return Math(", ".join(f"{name} = {self.augmented(wk)}" for name, wk in named))

    def weight_names(self, prefix: str = "") -> list[Math]:
        """w; or w1, w2, ... in a linear machine."""
        suffixes = range(1, len(self.classes) + 1) if self.part.joint else [""]
        return [Math(f"{prefix}w{k}") for k in suffixes]

    def _table(
        self, page: Document, head: list[str], items: Iterable[Any], row: Any, mark: str = ""
    ) -> None:
        gap = "… {} not shown …"
        rows = [
            [gap.format(counted(x, "row"))] if isinstance(x, int) else row(x)
            for x in elided(items, self.max_rows)
        ]
        page.table(head, rows, mark)

    def _pseudo_inverse(self, page: Document) -> None:
        _matrix(page, "Y", list(map(self._placed, self.Y)))
        if not getattr(self.part.solver, "ridge", 0):
            _matrix(page, "Y⁺", self._placed(GramSchmidt(self.Y).matrix()))

    def _sample_table(self, page: Document) -> None:
        kept = any("running" in (step.notes or {}) for step in self.steps)
        joint, problem = self.part.joint, self.part.problem
        paced = any("η" in (step.notes or {}) for step in self.steps)
        aims = getattr(self.part.solver, "always_updates", False)

        def row(turn: Turn) -> list[object]:
            (i,) = turn.rows
            before, after = (turn.before, turn.after) if joint else ([turn.before], [turn.after])
            (lead,) = problem.leads(turn.before, turn.rows)
            verdict = "wrong" if lead <= 0 else "too close" if turn.step else "right"
            if aims and not isinstance(problem, JointProblem):
                verdict = Math(number(problem.margins[i] - lead))
            return [
                *(str(turn.ordinal), str(turn.epoch), self.name(i)),
                self._label(i) if joint else self.augmented(self.Y[i]),
                *(Math(number(g)) for g in matvec(before, self.Y[i])),
                verdict,
                *(
                    [Math(number(turn.step.notes["η"]))]
                    if paced and turn.step and turn.step.notes
                    else []
                ),
                *(
                    "" if not turn.step or (joint and new == old) else self.augmented(new)
                    for old, new in zip(before, after)
                ),
                *[self.augmented(turn.step.w) if kept and turn.step else ""] * kept,
            ]

        scores = [Math(f"{w}·y") for w in self.weight_names()]
        head = ["k", "pass", "sample", "class" if joint else Math("y"), *scores]
        head += [
            Math("b - w·y") if aims else "verdict",
            *[Math("η")] * paced,
            *self.weight_names("new "),
            *["kept"] * kept,
        ]
        self._table(page, head, self.part.turns(), row, "turns")

    def _step_table(self, page: Document) -> None:
        caused = self.by_samples
        common = set.intersection(*(set(step.notes or ()) for step in self.steps)) - {"alphas"}
        noted = [
            key
            for key, value in (self.steps[0].notes or {}).items()
            if key in common and not _is_matrix(value)
        ]

        def row(turn: Turn) -> list[object]:
            cells: list[object] = [str(turn.ordinal)]
            if caused:
                leads = self._vector(self.part.problem.leads(turn.before, turn.rows))
                cells += [str(turn.epoch), Math(listed(map(self.name, turn.rows))), leads]
            cells += map(self.augmented, turn.after if self.part.joint else [turn.after])
            notes = turn.step.notes if turn.step and turn.step.notes else {}
            return cells + [self._value(notes[key]) for key in noted]

        head = ["k", *["pass", "samples", "lead" if self.part.joint else Math("w·y")] * caused]
        head += [*self.weight_names("new " * caused), *map(Math, noted)]
        self._table(page, head, self.part.turns(), row, "turns")

    def _value(self, value: Any) -> str:
        if isinstance(value, (list, tuple)) and all(hasattr(x, "__float__") for x in value):
            return self._vector(value)
        return Math(number(value)) if hasattr(value, "__float__") else str(value)

    def _notes(self, page: Document, notes: Mapping[str, Any]) -> None:
        for key, value in notes.items():
            if key == "alphas" and self.part.run.w is not None:
                self._multipliers(page, value, self.part.run.w)
            elif key == "coefficients":
                used = [f"{self.name(i)}: {number(x)}" for i, x in enumerate(value) if x]
                page.line("Its convex coefficients, summing to 1 in each class: ", listed(used, 40))
            elif key == "point":
                page.line("A point in both convex hulls: ", self._vector(value))
            elif _is_matrix(value):
                _matrix(page, key, value)
            elif isinstance(value, str):
                page.line(value)
            elif key not in ("running", "η"):
                page.line(Math(f"{key} = {self._value(value)}"))

    def _multipliers(self, page: Document, alphas: Vector, w: Vector) -> None:
        def row(pair: tuple[int, float]) -> list[str]:
            i, alpha = pair
            lead = dot(w, self.Y[i])
            on = abs(lead - 1) <= rounding(lead, 1e-7)
            where = "on the margin" if on else "inside the margin" if lead < 1 else "outside"
            return [self.name(i), Math(number(alpha)), Math(number(lead)), where]

        self._table(page, ["sample", Math("α"), Math("w·y"), "place"], enumerate(alphas), row)
        support = [self.name(i) for i, alpha in enumerate(alphas) if alpha > rounding(alpha, 1e-12)]
        page.line("Support vectors (", Math("α > 0"), "): ", Math(listed(support, 30)))
        if any(w[:-1]):
            length = norm(w[:-1])
            sizes = f"|w|² = {number(dot(w[:-1], w[:-1]))}, 1/|w| ≈ {number(1 / length)}"
            page.line(
                "Margin: ",
                Math(sizes),
                " on each side, ",
                Math(f"2/|w| ≈ {number(2 / length)}"),
                " in all",
            )

    def _result(self, page: Document, names: list[str]) -> None:
        part, run = self.part, self.part.run
        page.heading("Result")
        for k, w in enumerate([] if run.w is None else run.w if part.joint else [run.w]):
            name = f"g{k + 1}(x)" if part.joint else "g(x)"
            written = equated(name, Hyperplane(w[:-1], w[-1]).expression(names, bias=self.bias))
            page.line(Math(written), *[f"   for class {self.classes[k]}"] * part.joint)
        verb = "is" if run.errors == 1 else "are"
        wrong = f"{run.errors} of the {len(self.Y)} samples {verb} misclassified or on the boundary"
        outcome = wrong if run.errors else "every sample is classified correctly"
        why = {
            "converged": f"The solver finished, and {outcome}.",
            "limit": f"It {run.reason}; {outcome}. A limit does not show inseparability.",
            "inseparable": f"No hyperplane separates the classes: {run.reason or outcome}.",
            "diverged": f"There is no answer: {run.reason}.",
        }
        page.line(f"Status: {run.status}. ", why[run.status])
        shown = counted(part.samples_shown, "sample") + " shown"
        passes = counted(run.epochs, "pass", "passes")
        if (
            self.in_turn
            and run.status == "converged"
            and part.samples_shown < len(self.Y) * run.epochs
        ):
            shown += f" (until {len(self.Y)} in a row were right)"
        if run.epochs > (self.steps[-1].epoch if self.steps else 0) and run.w is not None:
            passes += " (the last with no mistake)"
        page.line(f"Counts: {counted(run.updates, 'update')}, {shown}, {passes}.")
        if len(self.steps) > 1 and "b" in (self.steps[0].notes or ()):
            page.line(
                f"The first w is the start, so b was updated {counted(run.updates - 1, 'time')}."
            )


def _entries(v: Iterable[float], most: int | None) -> list[str]:
    return ["…" if isinstance(x, int) else number(x[1]) for x in elided(enumerate(v), most)]


def _matrix(page: Document, name: str, A: Matrix) -> None:
    gap = ["…"] * len(_entries(A[0], MAX_ENTRIES))
    rows = elided(A, MAX_ENTRIES)
    page.matrix(name, [gap if isinstance(r, int) else _entries(r, MAX_ENTRIES) for r in rows])


def _is_matrix(value: Any) -> bool:
    return isinstance(value, Sequence) and bool(value) and isinstance(value[0], (list, tuple))


def _rule(part: Part) -> str:
    """The method in a line, which is how each built-in solver's file opens."""
    solver = part.method
    source = (
        sys.modules[type(solver).__module__] if registry.is_built_in("solver", solver) else solver
    )
    if part.joint and solver is part.solver and solver.solve_joint.__doc__:
        source = solver.solve_joint
    rule = (source.__doc__ or "").strip().partition("\n")[0]
    return rule + " It runs through Kesler's construction." * (solver is not part.solver)
