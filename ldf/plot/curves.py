"""Figures about performance: learning curves, error against reject, and the confusion matrix."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..model.model import Model
from ..model.summary import contest
from ..protocols import errors
from ..runs import Run, Transcript
from .chart import Chart, colour, markers
from .figure import GREY, INK, PAPER, Figure, Point, clipped, stroke, tag, text, text_width

MAX_POINTS = 400


def progress(told: Transcript, passes: float, w: object) -> Point:
    """The point of the learning curve for the weights that a run had after so many passes."""
    return max(0, passes), errors(told.problem, w)


def _curve(run: Run) -> list[Point]:
    told = run.transcript
    assert told  # only a trace has a learning curve
    moments = [(0.0, told.problem.initial)]
    moments += zip(told.passes_at_each_step(), (step.w for step in run.steps))
    thinned = [*moments[: -1 : len(moments) // MAX_POINTS + 1], moments[-1]]
    return [progress(told, passes, w) for passes, w in thinned]


def learning_curve(model: Model, runs: Sequence[Run], title: str = "") -> Chart:
    """Training errors against passes, a line for each run."""
    curves = list(map(_curve, runs))
    right, top = (max(1, *axis) for axis in zip(*(point for curve in curves for point in curve)))
    bounds = (-right / 40, right * 1.04, -top / 25, top * 1.06)
    chart = Chart(bounds, "passes", "training errors", title or f"Learning curve: {model.solver}")
    chart.least_steps = (1 if right > 3 else 0, 1)
    for k, (run, curve) in enumerate(zip(runs, curves)):
        pixels = list(map(chart.pixel, curve))
        stairs = [p for a, b in zip(pixels, pixels[1:]) for p in (a, (b[0], a[1]))] + pixels[-1:]
        chart.layers += [stroke([stairs], colour(k), 1.6), markers(pixels[-1:], k)]
        if k < 10:
            ending = f"{run.status} after {run.updates:,} updates"
            if len(runs) > 1:
                ending = f"{contest(model, model.splits[k])}: {ending}"
            chart.legend.append((markers([(0, 0)], k), ending))
    return chart


def plot_reject(curve: Sequence[tuple[float, float, float]], title: str = "") -> Figure:
    """The error among accepted rows against the share rejected."""
    points = [(100 * rejected, 100 * error) for _, rejected, error in curve]
    top = max([error for _, error in points] + [1])
    axes = ("rows rejected (%)", "errors among the accepted (%)")
    chart = Chart((-2, 100, -top / 25, top * 1.08), *axes, title or "Error against reject")
    pixels = list(map(chart.pixel, points))
    chart.layers += [stroke([pixels], colour(0), 1.8), markers(pixels, 0, 0.7)]
    chart.legend.append((markers([(0, 0)], 0), "a threshold of decide, rising from 0"))
    return chart.figure()


def plot_confusion(
    classes: Sequence[Hashable], counts: Sequence[Sequence[int]], title: str = ""
) -> Figure:
    """Counts of true against decided class, shaded by their share of each row."""
    names = [clipped(label, 130) for label in classes]
    cell = max(30, min(90, 340 // len(names)), text_width(f"{max(map(max, counts))}") + 10)
    longest = max(map(text_width, [*names, "undecided"]))
    upright = longest < cell - 4
    longest = 10 if upright else longest
    left, top, title = 40 + max(map(text_width, names)), 40.0, title or "Confusion matrix"
    bottom, right = top + cell * len(names), left + cell * (len(names) + 1) + 6
    body = text(left, 24, clipped(title, 380, 14), font_size=14, font_weight="bold")
    for j, name in enumerate([*names, "undecided"]):
        x = left + cell * j + 6 * (j == len(names))
        turned = f"translate({x + cell / 2 + 4:g} {bottom + 8:g}) rotate(-90)"
        if upright:
            body += text(x + cell / 2, bottom + 16, name, "middle")
        else:
            body += text(0, 0, name, "end", transform=turned)
        for i, row in enumerate(counts):
            share, y = row[j] / (sum(row) or 1), top + cell * i
            shade = {
                "fill": colour(0 if i == j else 5),
                "fill_opacity": 0.1 + 0.9 * share if share else 0,
            }
            body += tag("rect", "", x=x, y=y, width=cell, height=cell, stroke="#c8ccd0", **shade)
            ink = PAPER if share > 0.65 else INK if share else GREY
            body += text(x + cell / 2, y + cell / 2 + 4, row[j], "middle", fill=ink)
    for i, name in enumerate(names):
        body += text(left - 7, top + cell * (i + 0.5) + 4, name, "end")
    body += text(
        0,
        0,
        "true class",
        "middle",
        fill=GREY,
        transform=f"translate(18 {(top + bottom) / 2:g}) rotate(-90)",
    )
    body += text((left + right) / 2, bottom + longest + 26, "decided class", "middle", fill=GREY)
    width = max(right, left + min(400, 1.06 * text_width(title, 14))) + 20
    return Figure(body, round(width), round(bottom + longest + 40), title)
