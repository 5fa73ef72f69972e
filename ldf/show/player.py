"""The step-through page. Every picture and sentence is made here; its script only shows them."""

from __future__ import annotations

import json
import pkgutil
from html import escape
from string import Template
from typing import Any

from ..core.record import Part, Record, Turn
from ..linalg import Vector, dot, rounding, subtract
from ..protocols import Step
from ..util.text import listed, number
from .chart import Chart, circles
from .curves import learning_curve, progress
from .document import Document
from .figure import Point, tag
from .regions import MAX_CLASSES, draw
from .sheet import Working, elided


def page(record: Record, sheet: Document, bias: str, max_rows: int | None) -> str:
    """One HTML file. A frame is a picture, the samples to ring, a sentence and a table row."""
    pictures: list[str] = []
    frames: list[dict[str, Any]] = []
    tables = 0
    for part in record.parts:
        scene, working = _Scene(record, part, pictures), Working(record, part, bias, max_rows)
        start = Turn(0, 0, (), part.problem.initial, part.problem.initial, None)
        frames.append({**scene.show(start), "text": "Start: " + working.weights(start.after)})
        for row, turn in enumerate(elided(part.turns(), max_rows)):
            if not isinstance(turn, int):
                where = {"table": tables, "row": row} if working.has_table else {}
                frames.append({**scene.show(turn), "text": _sentence(working, turn), **where})
        tables += working.has_table
        if part.run.w is not None:
            end = Turn(
                0, 0, (), part.run.w, part.run.w, part.run.steps[-1] if part.run.steps else None
            )
            said = f"End ({part.run.status}): {working.weights(part.run.w)}"
            frames.append({**scene.show(end), "text": said})
    template = (pkgutil.get_data(__package__ or "", "player.html") or b"").decode()
    return Template(template).substitute(
        title=escape(f"ldf: {record.solver}"),
        pictures="".join(f'<div class="picture" hidden>{svg}</div>' for svg in pictures),
        sheet=sheet.to_html(),
        frames=json.dumps(frames).replace("<", "\\u003c"),
    )


class _Scene:
    """The pictures of one part: its boundary in one or two dimensions, else its learning curve."""

    def __init__(self, record: Record, part: Part, pictures: list[str]) -> None:
        self.record, self.part, self.pictures = record, part, pictures
        self.rows = [record.data.rows[i] for i in part.rows]
        self.labels = [record.data.labels[i] for i in part.rows]
        if part.split:
            self.labels = [int(k in part.split.positive) for k in self.labels]
        self.drawable = len(self.rows[0]) <= 2 and max(self.labels) < MAX_CLASSES
        self.w: Any = None
        self.step = Step(part.problem.initial, 0)
        if not self.drawable:
            self._add(learning_curve(record, [part]))

    def show(self, turn: Turn) -> dict[str, Any]:
        self.step = turn.step or self.step
        if self.drawable and turn.after != self.w:
            self.w, model = turn.after, self.record.model(self.part, turn.after)
            chart, self.view = draw(model, self.rows, self.labels, detail=42, most=300)
            self._add(chart)
        if self.drawable:
            points: list[Point] = [self.view.of(self.rows[i]) for i in turn.rows[:300]]
        else:
            passes, errors = progress(self.part, self.step)
            points = [(max(0, passes), errors)]
        return {
            "picture": len(self.pictures) - 1,
            "ring": circles(map(self.chart.pixel, points), 11),
        }

    def _add(self, chart: Chart) -> None:
        chart.layers.append(
            tag("path", class_="ring", fill="none", stroke="#b00020", stroke_width=2.5)
        )
        self.chart = chart
        self.pictures.append(chart.figure().to_svg())


def _sentence(working: Working, turn: Turn) -> str:
    """The update, with its numbers filled in."""
    part, opening = working.part, f"Step {turn.ordinal}"
    y = part.problem.samples[turn.rows[0]] if len(turn.rows) == 1 else []
    if y:
        (lead,) = part.problem.leads(turn.before, turn.rows)
        name = working.name(turn.rows[0])
        what = f"the lead of {name}'s class" if part.joint else f"w·{name}"
        opening += f": {what} = {number(lead)} {'>' if lead > 0 else '≤'} 0"
    elif turn.rows:
        opening += f": {listed(map(working.name, turn.rows))}"
    if turn.step is None:
        return opening + ", so nothing changes."
    before, after = (turn.before, turn.after) if part.joint else ([turn.before], [turn.after])
    lines = [opening]
    for name, old, new in zip(working.weight_names(), before, after):
        if old != new:
            start, end = working.augmented(old), working.augmented(new)
            lines.append(f"{name} ← {start} {_change(working, old, new, y)} = {end}")
    return "\n".join(lines)


def _change(working: Working, old: Vector, new: Vector, y: Vector) -> str:
    """The difference, as a multiple of the sample if it is one."""
    delta = subtract(new, old)
    if y:
        size = dot(delta, y) / dot(y, y)
        if dot(delta, delta) - size * dot(delta, y) <= rounding(size, 1e-9) * dot(delta, delta):
            return f"{'+' if size > 0 else '−'} {number(abs(size))}·{working.augmented(y)}"
    return f"+ {working.augmented(delta)}"
