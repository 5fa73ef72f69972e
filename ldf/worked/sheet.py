"""A traced run as an answer sheet: the samples, the working, the result and why it stopped.

Nothing here knows any solver. It lays out what each one told.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from math import sqrt
from typing import cast

from ..dual import DualProblem
from ..linalg import Vector, dot, rounding
from ..model.mapping import feature_names
from ..model.summary import contest
from ..protocols import Overlap, Step
from ..runs import Run
from ..text.document import Document
from ..text.wording import ROUNDED, Math, counted, equated, listed, number
from .notation import MAX_ENTRIES, Notation
from .solution import Solution
from .steps import StepTable


def answer_sheet(solution: Solution, bias: str, max_rows: int | None, lang: str) -> Document:
    """The whole worked solution."""
    page = Document(lang)
    model = solution.model
    parts = solution.parts()
    page.heading(f"Worked solution: {model.solver}")
    for line in parts[0][1].rule.split("\n"):
        page.line(line)
    arithmetic = f"in floats, {solution.floats_because}" if solution.floats_because else "exact"
    page.line(f"Arithmetic is {arithmetic}. The bias is {bias}.")
    if model.maps:
        names = feature_names(model.schema, model.maps)
        page.line("Features: ", Math(f"({listed(names, MAX_ENTRIES)})"))
    if model.expansion:
        page.line("The function is g(x) = Σ αᵢ sᵢ K(xᵢ, x) + w₀, where s is +1 or −1 by the class.")
        page.line(model.expansion.kernel_in_words())
    for note in model.schema.header.notes:
        page.line(f"Note: {note}.")

    for run, told in parts:
        notation = Notation(solution, told, bias, max_rows)
        page.heading(contest(model, told.split) if told.split else "Linear machine")
        _samples(page, notation)
        _working(page, notation, run)
        _result(page, notation, run)

    cells = (cell for block in page.blocks for row in (block.head, *block.rows) for cell in row)
    if any(ROUNDED in cell for cell in cells):
        page.line(f"{ROUNDED} marks a value that is rounded for display only.")
    return page


def _samples(page: Document, notation: Notation) -> None:
    told = notation.told
    if notation.dual:
        page.line("Samples:")
    elif told.split:
        page.line("Augmented samples, negated where g < 0 is wanted:")
    else:
        owners = zip(notation.weight_names(), _owners(notation))
        page.line(listed((f"{w} is for class {label}" for w, label in owners), 12) + ".")
        page.line("Augmented samples:")

    def row(i: int) -> list[object]:
        return [notation.sample(i), notation.label(i), notation.point(i)]

    place_of = {row_of_X: i for i, row_of_X in enumerate(told.rows)}  # an order may repeat a row
    once_each = [place_of[row_of_X] for row_of_X in sorted(place_of)]
    notation.write_table(
        page, ["sample", "class", Math("x" if notation.dual else "y")], once_each, row
    )
    if notation.dual:
        page.line("The Gram matrix:")
        notation.write_note(page, "K", _gram(notation, once_each))


def _gram(notation: Notation, samples: list[int]) -> list[Vector]:
    """As much of it as a sheet shows, and an entry more if there is more."""
    problem = cast(DualProblem, notation.told.problem)
    if len(samples) > MAX_ENTRIES:
        samples = samples[: MAX_ENTRIES - 2] + samples[-3:]
    return [[problem.gram[i][j] for j in samples] for i in samples]


def _owners(notation: Notation) -> list[Hashable]:
    """The class of each function of a linear machine."""
    return [notation.model.classes[split.positive[0]] for split in notation.model.splits]


def _working(page: Document, notation: Notation, run: Run) -> None:
    told = notation.told
    for name, note in told.working.before.items():
        notation.write_note(page, name, note)
    table = StepTable(notation, run.steps)
    if table.by_samples:
        page.line("Start: ", notation.weights(told.problem.initial))
    if table.exists:
        table.write(page)
    if run.steps:
        _last_step(page, notation, run.steps[-1])


def _last_step(page: Document, notation: Notation, step: Step) -> None:
    for name, note in (step.notes or {}).items():
        notation.write_note(page, name, note)
    if step.remark:
        page.line(step.remark)
    if step.multipliers is not None:
        _multipliers(page, notation, step.multipliers, step.w)
    if step.criterion is not None:
        page.line(Math(equated("J(w)", number(step.criterion))))
    if step.proof:
        _proof(page, notation, step.proof)


def _multipliers(page: Document, notation: Notation, alphas: Vector, w: object) -> None:
    problem = notation.told.problem
    leads = problem.leads(w)

    def row(i: int) -> list[str]:
        return [
            notation.sample(i),
            Math(number(alphas[i])),
            Math(number(leads[i])),
            _place(leads[i]),
        ]

    notation.write_table(
        page, ["sample", Math("α"), notation.lead, "place"], range(len(alphas)), row
    )
    support = [
        notation.sample(i) for i, alpha in enumerate(alphas) if alpha > rounding(alpha, 1e-12)
    ]
    page.line("Support vectors (", Math("α > 0"), "): ", Math(listed(support, 30)))
    if notation.dual:  # |w|² = Σ α w·y, and Σ α s = 0 takes the bias out of it
        squared_length = dot(alphas, leads)
    else:
        squared_length = sum(dot(each[:-1], each[:-1]) for each in problem.functions(w))
    if squared_length > 0:
        length = sqrt(squared_length)
        half = Math(f"|w|² = {number(squared_length)}, 1/|w| ≈ {number(1 / length)}")
        whole = Math(f"2/|w| ≈ {number(2 / length)}")
        page.line("Margin: ", half, " on each side, ", whole, " in all")


def _place(lead: float) -> str:
    if abs(lead - 1) <= rounding(lead, 1e-7):
        return "on the margin"
    if lead <= 0:
        return "wrong side" if lead < 0 else "on the boundary"
    return "inside the margin" if lead < 1 else "outside"


def _proof(page: Document, notation: Notation, proof: Overlap) -> None:
    used = [f"{notation.sample(i)}: {number(x)}" for i, x in enumerate(proof.coefficients) if x]
    page.line("Its convex coefficients, summing to 1 in each class: ", listed(used, 40))
    page.line("A point in both convex hulls: ", notation.vector(proof.point))


def _result(page: Document, notation: Notation, run: Run) -> None:
    told = notation.told
    page.heading("Result")
    functions = [] if run.w is None else told.problem.functions(run.w)
    if functions and notation.dual:
        page.line(notation.weights(told.last))
    model = replace(notation.model, weights=functions)
    forms = [(model.hyperplanes, model.feature_names()), model.written()]
    for hyperplanes, names in forms[: 1 if forms[0] == forms[1] else 2]:
        for g, subscript, label in zip(hyperplanes, notation.subscripts, _owners(notation)):
            whose = f"   for class {label}" if subscript else ""
            expression = g.expression(names, bias=notation.bias)
            page.line(Math(equated(f"g{subscript}(x)", expression)), whose)
    page.line(f"Status: {run.status}. ", _ending(run, len(told.rows)))
    page.line(f"Counts: {_counts(notation, run)}.")
    if told.working.closing:
        page.line(told.working.closing)


def _ending(run: Run, n: int) -> str:
    outcome = "every sample is classified correctly"
    if run.errors:
        verb = "is" if run.errors == 1 else "are"
        outcome = f"{run.errors} of the {n} samples {verb} misclassified or on the boundary"
    return {
        "converged": f"The solver finished, and {outcome}.",
        "limit": f"It {run.reason}; {outcome}. A limit does not show inseparability.",
        "inseparable": f"No hyperplane separates the classes: {run.reason or outcome}.",
        "diverged": f"There is no answer: {run.reason}.",
    }[run.status]


def _counts(notation: Notation, run: Run) -> str:
    told = notation.told
    n_shown = told.samples_shown(run.epochs)
    shown = counted(n_shown, "sample") + " shown"
    if told.through_kesler and len(told.sweeps) > 1:
        shown += " (as Kesler's vectors)"
    elif told.in_turn and told.converged and n_shown < len(told.rows) * run.epochs:
        shown += f" (until {len(told.rows)} in a row were right)"
    passes = counted(run.epochs, "pass", "passes")
    if run.w is not None and run.epochs > (run.steps[-1].epoch if run.steps else 0):
        passes += " (the last with no mistake)"
    return f"{counted(run.updates, 'update')}, {shown}, {passes}"
