"""Two figures of pure geometry: one hyperplane with a point, and two convex hulls."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from typing import Any

from ..errors import InputError
from ..hyperplane import Hyperplane
from ..linalg import Matrix, Vector, add_scaled
from ..text.wording import number, vector
from .arrangement import convex_hull, cut
from .chart import HEIGHT, WIDTH, Chart, arrow, badge, circles, colour, markers, padded
from .figure import GREY, INK, PAPER, Figure, Point, clipped, outline, stroke, tag

_KEY = [[(-9.0, 0.0), (9.0, 0.0)]]


def plot_geometry(g: Hyperplane, point: Sequence[float] | None = None, title: str = "") -> Figure:
    """The line g = 0, its normal, the origin's distance and, given a point, its projection."""
    if len(g.weights) != 2:
        raise InputError(
            f"this figure is for a line in the plane, and g has {len(g.weights)} weights"
        )
    origin, foot = [0.0, 0.0], list(map(float, g.project([0, 0])))
    x = None if point is None else list(map(float, point))
    ends = [origin, foot, *([x, list(map(float, g.project(x)))] if x else [])]
    size = max(dist(a, b) for a in ends for b in ends) or 1
    along = [-g.normal[1], g.normal[0]]
    away = -1 if x and sum(a * b for a, b in zip(along, x)) > 0 else 1  # from the point
    tail = add_scaled(foot, away * size / 3, along)
    tip = add_scaled(tail, size / 3, g.normal)
    chart = Chart(
        padded([(u, v) for u, v in (*ends, tail, tip)], True), "x1", "x2", title or str(g)
    )
    _half_planes(chart, g, tint=True)
    o = chart.pixel(origin)
    chart.layers.append(
        stroke([[(o[0], 0), (o[0], HEIGHT)], [(0, o[1]), (WIDTH, o[1])]], GREY, 0.5)
    )
    chart.layers.append(arrow(chart.pixel(tail), chart.pixel(tip), width=1.8))
    chart.layers.append(badge(chart.pixel(add_scaled(tip, size / 18, g.normal)), "w"))
    chart.legend.append(
        (arrow((-9, 0), (9, 0)), f"w = {vector(g.weights)}: the normal, toward g > 0")
    )
    _drop(chart, origin, foot, 2, f"the origin: w₀/|w| = {number(g.origin_distance, 4)}")
    if point is not None and x:
        _drop(
            chart, x, ends[-1], 5, f"x = {vector(point)}: r = g(x)/|w| = {number(g.distance(x), 4)}"
        )
        ring = {"fill": PAPER, "stroke": INK}
        chart.layers.append(tag("path", "", d=circles([chart.pixel(ends[-1])], 4), **ring))
        meaning = f"its projection: x − r w/|w| = {vector(g.project(point), 4)}"
        chart.legend.append((tag("path", "", d=circles([(0, 0)], 4), **ring), meaning))
    return chart.figure()


def plot_hulls(
    rows: Matrix,
    signs: Sequence[int],
    classes: Sequence[Any],
    names: list[str],
    g: Hyperplane | None,
    common: Vector | None,
    title: str,
) -> Figure:
    """Each class's convex hull, with the line between them or a point in both."""
    labels, note, line = [*names, ""][:2], "", g and Hyperplane([*g.weights, 0][:2], g.bias)
    points = [(float(x[0]), float([*x, 0][1])) for x in rows]
    if len(names) > 2:
        note = f"A projection of {len(names)} features onto the first two."
    if g and note:
        points = [(g.distance(x), float(x[0])) for x in rows]
        labels, line = ["signed distance from the hyperplane", names[0]], Hyperplane([1, 0])
        note = f"A projection of {len(names)} features, looking along the hyperplane."
    verdict = "Separable: the hulls are apart" if g else "Not separable: the hulls meet"
    chart = Chart(
        padded([p for p, s in zip(points, signs) if s]),
        labels[0],
        labels[1],
        title or verdict,
        note,
    )
    for k, side in enumerate((-1, 1)):
        pixels = [chart.pixel(p) for p, sign in zip(points, signs) if sign == side]
        hull, every = convex_hull(pixels), len(pixels) // 1500 + 1
        style = {"fill": colour(k), "fill_opacity": 0.2, "stroke": colour(k), "stroke_width": 1.5}
        chart.layers += [
            tag("path", "", d=outline([hull], True), **style),
            markers({*pixels[::every], *hull} if every > 1 else pixels, k),
        ]
        chart.legend.append(
            (markers([(0, 0)], k), clipped(classes[k], 150, 11) + " (thinned)" * (every > 1))
        )
    if g and line:
        _half_planes(chart, line, tint=False)
        chart.legend.append(
            (stroke(_KEY, width=1.5), "g = 0" if note else f"{g.expression(names)} = 0")
        )
    elif common:

        def mark(at: Point) -> str:
            return tag(
                "path",
                d=circles([at], 7) + circles([at], 1.5),
                fill="none",
                stroke=INK,
                stroke_width=2,
            )

        chart.layers.append(mark(chart.pixel([float(x) for x in [*common, 0][:2]])))
        chart.legend.append(
            (
                mark((0, 0)),
                "a point in both hulls"
                + f" = {vector(common if len(vector(common)) < 20 else map(float, common), 4)}"
                * (not note),
            )
        )
    return chart.figure()


def _half_planes(chart: Chart, g: Hyperplane, tint: bool) -> None:
    frame: list[tuple[float, ...]] = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
    halves = cut(frame, [g(chart.point((x, y))) for x, y in frame])
    positive, negative = ([(p[0], p[1]) for p in half] for half in halves)
    if tint:
        style = {"fill": colour(0), "fill_opacity": 0.14}
        chart.layers.append(tag("path", "", d=outline([positive], True), **style))
        chart.legend.append(
            (tag("rect", "", x=-9, y=-6, width=18, height=12, **style), "the positive side")
        )
    chart.layers.append(stroke([[p for p in positive if p in negative]], width=1.6))


def _drop(chart: Chart, x: Vector, foot: Vector, k: int, meaning: str) -> None:
    """A dashed perpendicular from a point to the line."""

    def dashed(a: Point, b: Point) -> str:
        dot = tag("path", d=circles([a], 3.5), fill=colour(k))
        return stroke([[a, b]], colour(k), 1.8, stroke_dasharray="5 3") + dot

    chart.layers.append(dashed(chart.pixel(x), chart.pixel(foot)))
    chart.legend.append((dashed((-7, 0), (10, 0)), meaning))
