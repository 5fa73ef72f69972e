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
from ..text.language import Sentence, joined, lines, translated
from ..text.wording import listed, number
from ..transcript import Transcript, Turn
from .notation import Gap, Notation, elided
from .solution import Solution
from .steps import StepTable

Frame = dict[str, object]  # a picture, the samples to ring, a sentence and a table row
_STATUSES = {
    "converged": Sentence("converged"),
    "limit": Sentence("limit"),
    "inseparable": Sentence("inseparable"),
    "diverged": Sentence("diverged"),
}
_BUTTONS = {
    "back": Sentence("Back"),
    "play": Sentence("Play"),
    "pause": Sentence("Pause"),
    "step": Sentence("Step"),
}


def page(solution: Solution, sheet: Document, bias: str, max_rows: int | None) -> str:
    """One HTML file."""
    pictures: list[str] = []
    frames: list[Frame] = []
    tables = 0
    for run, told in solution.parts():
        scene = _Scene(solution, run, told, pictures, sheet.lang)
        notation = Notation(solution, told, bias, max_rows)
        has_table = StepTable(notation, run.steps).exists
        start = Turn(0, 0, (), told.problem.initial, told.problem.initial, None)
        frames.append(scene.show(start, Sentence("Start: {w}", w=notation.weights(start.after))))
        for row, turn in enumerate(elided(told.turns(), max_rows)):
            if not isinstance(turn, Gap):
                frames.append(scene.show(turn, _sentence(notation, turn)))
                if has_table:
                    frames[-1].update(table=tables, row=row)
        if has_table:
            tables += 1
        if run.w is not None:
            end = Turn(0, 0, (), told.last, told.last, run.steps[-1] if run.steps else None)
            frames.append(
                scene.show(
                    end,
                    Sentence(
                        "End ({status}): {w}",
                        status=_STATUSES[run.status],
                        w=notation.weights(told.last),
                    ),
                )
            )
    template = (pkgutil.get_data(__package__ or "", "player.html") or b"").decode()
    return Template(template).substitute(
        lang=sheet.lang,
        **{name: escape(translated(word, sheet.lang)) for name, word in _BUTTONS.items()},
        title=escape(f"ldf: {solution.model.solver}"),
        pictures="".join(f'<div class="picture" hidden>{svg}</div>' for svg in pictures),
        sheet=sheet.to_html(),
        frames=json.dumps(frames).replace("<", "\\u003c"),
    )


class _Scene:
    """The pictures of one run: its boundary in one or two dimensions, else its learning curve."""

    def __init__(
        self, solution: Solution, run: Run, told: Transcript, pictures: list[str], lang: str
    ) -> None:
        self.lang = lang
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
            self._add(learning_curve(self.model, [run], lang=lang))

    def show(self, turn: Turn, sentence: str) -> Frame:
        points: list[Point]
        if self.drawable:
            if turn.after != self.drawn:
                self.drawn = turn.after
                model = self._model_with(turn.after)
                chart, self.view = draw(
                    model, self.rows, self.labels, detail=42, most=300, lang=self.lang
                )
                self._add(chart)
            points = [self.view.of(self.rows[i]) for i in turn.rows[:300]]
        else:
            if turn.step:
                self.on_the_curve = progress(
                    self.told, self.passes.get(id(turn.step), 0), turn.step.w
                )
            points = [self.on_the_curve]
        ring = circles(map(self.chart.pixel, points), 11)
        return {
            "picture": len(self.pictures) - 1,
            "ring": ring,
            "text": translated(sentence, self.lang),
        }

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
    opening = _opening(notation, turn)
    if turn.step is None:
        return Sentence("{seen}, so nothing changes.", seen=opening)
    y = problem.samples[turn.rows[0]] if len(turn.rows) == 1 and not notation.dual else []
    before, after = problem.functions(turn.before), problem.functions(turn.after)
    updates = []
    for name, old, new in zip(notation.weight_names(), before, after):
        if old != new:
            start, end = notation.augmented(old), notation.augmented(new)
            updates.append(f"{name} ← {start} {_change(notation, old, new, y)} = {end}")
    return lines(opening, *updates)


def _opening(notation: Notation, turn: Turn) -> str:
    """The step's number, and the samples that it looked at."""
    if not turn.rows:
        return Sentence("Step {k}", k=turn.ordinal)
    seen: str = notation.listed([notation.sample(i) for i in turn.rows])
    if len(turn.rows) == 1:
        (lead,) = notation.told.problem.leads(turn.before, turn.rows)
        what = f"s g({seen})" if notation.dual else f"w·{seen}"
        if not notation.told.split:
            what = Sentence("the lead of {sample}'s class", sample=seen)
        seen = joined([what, f" = {number(lead)} {'>' if lead > 0 else '≤'} 0"], by="")
    return Sentence("Step {k}: {seen}", k=turn.ordinal, seen=seen)


def _change(notation: Notation, old: Vector, new: Vector, y: Vector) -> str:
    """The difference, as a multiple of the sample if it is one."""
    delta = subtract(new, old)
    if y:
        size = dot(delta, y) / dot(y, y)
        if dot(delta, delta) - size * dot(delta, y) <= rounding(size, 1e-9) * dot(delta, delta):
            return f"{'+' if size > 0 else '−'} {number(abs(size))}·{notation.augmented(y)}"
    return f"+ {notation.augmented(delta)}"
