"""The step-through page. Every picture and sentence is made here; its script only shows them."""

from __future__ import annotations

import json
import pkgutil
from dataclasses import replace
from html import escape
from string import Template

from ..linalg import Vector, dot, rounding, subtract
from ..model.model import TWO_CLASSES, Model
from ..plot.chart import Chart, circles
from ..plot.curves import learning_curve, progress
from ..plot.figure import Point, tag
from ..plot.regions import MAX_CLASSES, draw
from ..runs import Run
from ..text.document import Document
from ..text.wording import listed, number
from ..transcript import Transcript, Turn
from .notation import Gap, Notation, elided
from .solution import Solution
from .steps import StepTable

Frame = dict[str, object]  # a picture, the samples to ring, a sentence and a table row


def page(solution: Solution, sheet: Document, bias: str, max_rows: int | None) -> str:
    """One HTML file."""
    pictures: list[str] = []
    frames: list[Frame] = []
    tables = 0
    for run, told in solution.parts():
        scene = _Scene(solution, run, told, pictures)
        notation = Notation(solution, told, bias, max_rows)
        has_table = StepTable(notation, run.steps).exists
        start = Turn(0, 0, (), told.problem.initial, told.problem.initial, None)
        frames.append(scene.show(start, "Start: " + notation.weights(start.after)))
        for row, turn in enumerate(elided(told.turns(), max_rows)):
            if not isinstance(turn, Gap):
                frames.append(scene.show(turn, _sentence(notation, turn)))
                if has_table:
                    frames[-1].update(table=tables, row=row)
        if has_table:
            tables += 1
        if run.w is not None:
            end = Turn(0, 0, (), told.last, told.last, run.steps[-1] if run.steps else None)
            frames.append(scene.show(end, f"End ({run.status}): {notation.weights(told.last)}"))
    template = (pkgutil.get_data(__package__ or "", "player.html") or b"").decode()
    return Template(template).substitute(
        title=escape(f"ldf: {solution.model.solver}"),
        pictures="".join(f'<div class="picture" hidden>{svg}</div>' for svg in pictures),
        sheet=sheet.to_html(),
        frames=json.dumps(frames).replace("<", "\\u003c"),
    )


class _Scene:
    """The pictures of one run: its boundary in one or two dimensions, else its learning curve."""

    def __init__(self, solution: Solution, run: Run, told: Transcript, pictures: list[str]) -> None:
        self.model = solution.model
        self.told = told
        self.pictures = pictures
        self.rows = [solution.data.rows[i] for i in told.rows]
        self.labels = [solution.data.labels[i] for i in told.rows]
        if told.split:
            self.labels = [int(k in told.split.positive) for k in self.labels]
        self.drawable = len(self.rows[0]) <= 2 and max(self.labels) < MAX_CLASSES
        self.drawn: object = None  # the weights in the latest picture
        self.passes = dict(zip(map(id, run.steps), told.passes_at_each_step()))
        if not self.drawable:
            self.on_the_curve = progress(told, 0, told.problem.initial)
            self._add(learning_curve(self.model, [run]))

    def show(self, turn: Turn, sentence: str) -> Frame:
        points: list[Point]
        if self.drawable:
            if turn.after != self.drawn:
                self.drawn = turn.after
                model = self._model_with(turn.after)
                chart, self.view = draw(model, self.rows, self.labels, detail=42, most=300)
                self._add(chart)
            points = [self.view.of(self.rows[i]) for i in turn.rows[:300]]
        else:
            if turn.step:
                self.on_the_curve = progress(
                    self.told, self.passes.get(id(turn.step), 0), turn.step.w
                )
            points = [self.on_the_curve]
        ring = circles(map(self.chart.pixel, points), 11)
        return {"picture": len(self.pictures) - 1, "ring": ring, "text": sentence}

    def _model_with(self, w: object) -> Model:
        """The model of just this run, at a moment when it had these weights."""
        functions = self.told.problem.functions(w)
        if self.model.expansion:  # from α for this run's samples to α s for every row
            *alphas, bias = functions[0]
            functions = [[0 * bias] * len(self.model.expansion.rows) + [bias]]
            for row, alpha, side in zip(self.told.rows, alphas, self.labels):
                functions[0][row] += alpha if side else -alpha
        model = replace(self.model, weights=functions)
        if not self.told.split:
            return model
        positive, negative = (listed(model.classes[k] for k in side) for side in self.told.split)
        return replace(model, classes=[negative, positive], splits=[TWO_CLASSES], precedence=[0, 1])

    def _add(self, chart: Chart) -> None:
        chart.layers.append(
            tag("path", class_="ring", fill="none", stroke="#b00020", stroke_width=2.5)
        )
        self.chart = chart
        self.pictures.append(chart.figure().to_svg())


def _sentence(notation: Notation, turn: Turn) -> str:
    """The update, with its numbers filled in."""
    problem = notation.told.problem
    opening = f"Step {turn.ordinal}"
    y = problem.samples[turn.rows[0]] if len(turn.rows) == 1 else []
    if y:
        (lead,) = problem.leads(turn.before, turn.rows)
        name = notation.sample(turn.rows[0])
        what = f"w·{name}" if notation.told.split else f"the lead of {name}'s class"
        if notation.dual:
            what = f"s g({name})"
            y = []
        opening += f": {what} = {number(lead)} {'>' if lead > 0 else '≤'} 0"
    elif turn.rows:
        opening += f": {listed(map(notation.sample, turn.rows))}"
    if turn.step is None:
        return opening + ", so nothing changes."
    before, after = problem.functions(turn.before), problem.functions(turn.after)
    lines = [opening]
    for name, old, new in zip(notation.weight_names(), before, after):
        if old != new:
            start, end = notation.augmented(old), notation.augmented(new)
            lines.append(f"{name} ← {start} {_change(notation, old, new, y)} = {end}")
    return "\n".join(lines)


def _change(notation: Notation, old: Vector, new: Vector, y: Vector) -> str:
    """The difference, as a multiple of the sample if it is one."""
    delta = subtract(new, old)
    if y:
        size = dot(delta, y) / dot(y, y)
        if dot(delta, delta) - size * dot(delta, y) <= rounding(size, 1e-9) * dot(delta, delta):
            return f"{'+' if size > 0 else '−'} {number(abs(size))}·{notation.augmented(y)}"
    return f"+ {notation.augmented(delta)}"
