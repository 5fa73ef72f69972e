"""Two figures of pure geometry: one hyperplane with a point, and two convex hulls."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import dist

from ..errors import InputError
from ..hyperplane import Hyperplane
from ..linalg import Matrix, Vector, add_scaled
from ..text.language import Sentence, translated
from ..text.wording import number, vector
from .arrangement import convex_hull, cut
from .chart import HEIGHT, WIDTH, Chart, arrow, badge, circles, colour, markers, padded
from .figure import GREY, INK, PAPER, Figure, Point, clipped, outline, stroke, tag

_KEY = [[(-9.0, 0.0), (9.0, 0.0)]]


def plot_geometry(
    g: Hyperplane, point: Sequence[float] | None = None, title: str = "", lang: str = "en"
) -> Figure:
    """The line g = 0, its normal, the origin's distance and, given a point, its projection."""
    if len(g.weights) != 2:
        raise InputError(
            f"this figure is for a line in the plane, and g has {len(g.weights)} weights"
        )
    origin = [0.0, 0.0]
    foot = _floats(g.project([0, 0]))
    x = [] if point is None else _floats(point)
    shown = [origin, foot]
    if x:
        shown += [x, _floats(g.project(x))]
    size = max(dist(a, b) for a in shown for b in shown) or 1
    tail = _beside(g, foot, size / 3, away_from=x)
    tip = add_scaled(tail, size / 3, g.normal)
    bounds = padded([(u, v) for u, v in (*shown, tail, tip)], same_scale=True)
    chart = Chart(bounds, "x1", "x2", title or str(g), lang=lang)
    _half_planes(chart, g, tint=True)
    _axes(chart)
    _normal(chart, g, tail, tip, gap=size / 18)
    meaning = Sentence("the origin: w₀/|w| = {r}", r=number(g.origin_distance, 4))
    _drop(chart, origin, foot, 2, meaning)
    if point is not None and x:
        _projection(chart, g, point)
    return chart.figure()


def _floats(values: Sequence[float]) -> Vector:
    return list(map(float, values))


def _beside(g: Hyperplane, start: Vector, distance: float, away_from: Vector) -> Vector:
    """The point at a distance along the line."""
    along = [-g.normal[1], g.normal[0]]
    if sum(a * b for a, b in zip(along, away_from)) > 0:
        distance = -distance
    return add_scaled(start, distance, along)


def _axes(chart: Chart) -> None:
    x, y = chart.pixel((0.0, 0.0))
    upright = [(x, 0.0), (x, HEIGHT)]
    level = [(0.0, y), (WIDTH, y)]
    chart.layers.append(stroke([upright, level], GREY, 0.5))


def _normal(chart: Chart, g: Hyperplane, tail: Vector, tip: Vector, gap: float) -> None:
    """The arrow for w, with its name a gap beyond the tip."""
    chart.layers.append(arrow(chart.pixel(tail), chart.pixel(tip), width=1.8))
    chart.layers.append(badge(chart.pixel(add_scaled(tip, gap, g.normal)), "w"))
    meaning = Sentence("w = {w}: the normal, toward g > 0", w=vector(g.weights))
    chart.legend.append((arrow((-9, 0), (9, 0)), meaning))


def _projection(chart: Chart, g: Hyperplane, point: Sequence[float]) -> None:
    """A point, and a ring where it falls on the line."""

    def ring(at: Point) -> str:
        return tag("path", d=circles([at], 4), fill=PAPER, stroke=INK)

    x = _floats(point)
    foot = _floats(g.project(x))
    _drop(chart, x, foot, 5, f"x = {vector(point)}: r = g(x)/|w| = {number(g.distance(x), 4)}")
    chart.layers.append(ring(chart.pixel(foot)))
    meaning = Sentence("its projection: x − r w/|w| = {x}", x=vector(g.project(point), 4))
    chart.legend.append((ring((0, 0)), meaning))


def plot_hulls(
    rows: Matrix,
    signs: Sequence[int],
    classes: Sequence[Hashable],
    names: list[str],
    g: Hyperplane | None,
    common: Vector | None,
    title: str,
    lang: str = "en",
) -> Figure:
    """Each class's convex hull, with the line between them or a point in both."""
    projected = len(names) > 2
    points, (x_label, y_label), note = _flattened(rows, names, g)
    if g:
        verdict = Sentence("Separable: the hulls are apart")
    else:
        verdict = Sentence("Not separable: the hulls meet")
    bounds = padded([p for p, sign in zip(points, signs) if sign])
    chart = Chart(bounds, x_label, y_label, title or verdict, note, lang)
    for k, side in enumerate((-1, 1)):
        pixels = [chart.pixel(p) for p, sign in zip(points, signs) if sign == side]
        _hull(chart, pixels, k, classes[k])
    if g and projected:
        _separator(chart, Hyperplane([1, 0]), "g = 0")
    elif g:
        line = Hyperplane(_first_two(g.weights), g.bias)
        _separator(chart, line, f"{g.expression(names)} = 0")
    elif common:
        mark_common_point(chart, common, projected)
    return chart.figure()


def _first_two(x: Sequence[float]) -> Point:
    if len(x) == 1:
        return x[0], 0
    return x[0], x[1]


def _flattened(
    rows: Matrix, names: list[str], g: Hyperplane | None
) -> tuple[list[Point], list[str], str]:
    """The rows as points of a plane, the names of its axes, and a note of what is hidden."""
    note = ""
    if g and len(names) > 2:
        points = [(g.distance(x), float(x[0])) for x in rows]
        note = Sentence("A projection of {n} features, looking along the hyperplane.", n=len(names))
        return points, [Sentence("signed distance from the hyperplane"), names[0]], note
    points = [(float(u), float(v)) for u, v in map(_first_two, rows)]
    labels = [*names, ""][:2]
    if len(names) > 2:
        note = Sentence("A projection of {n} features onto the first two.", n=len(names))
    return points, labels, note


def _hull(chart: Chart, pixels: list[Point], k: int, label: Hashable) -> None:
    hull = convex_hull(pixels)
    style = {"fill": colour(k), "fill_opacity": 0.2, "stroke": colour(k), "stroke_width": 1.5}
    chart.layers.append(tag("path", "", d=outline([hull], closed=True), **style))
    meaning = clipped(translated(label, chart.lang), 150, 11)
    every = len(pixels) // 1500 + 1
    if every > 1:
        pixels = list({*pixels[::every], *hull})
        meaning = Sentence("{label} (thinned)", label=meaning)
    chart.layers.append(markers(pixels, k))
    chart.legend.append((markers([(0, 0)], k), meaning))


def _separator(chart: Chart, line: Hyperplane, meaning: str) -> None:
    _half_planes(chart, line, tint=False)
    chart.legend.append((stroke(_KEY, width=1.5), meaning))


def mark_common_point(chart: Chart, common: Vector, projected: bool) -> None:
    """The point that proves two classes inseparable."""

    def target(at: Point) -> str:
        rings = circles([at], 7) + circles([at], 1.5)
        return tag("path", d=rings, fill="none", stroke=INK, stroke_width=2)

    chart.layers.append(target(chart.pixel(_floats(_first_two(common)))))
    meaning = Sentence("a point in both hulls")
    if not projected:
        short = len(vector(common)) < 20
        written = vector(common if short else _floats(common), 4)
        meaning = Sentence("a point in both hulls = {x}", x=written)
    chart.legend.append((target((0, 0)), meaning))


def _half_planes(chart: Chart, g: Hyperplane, tint: bool) -> None:
    frame: list[tuple[float, ...]] = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
    halves = cut(frame, [g(chart.point((x, y))) for x, y in frame])
    positive, negative = ([(p[0], p[1]) for p in half] for half in halves)
    if tint:
        style = {"fill": colour(0), "fill_opacity": 0.14}
        chart.layers.append(tag("path", "", d=outline([positive], True), **style))
        swatch = tag("rect", "", x=-9, y=-6, width=18, height=12, **style)
        chart.legend.append((swatch, Sentence("the positive side")))
    shared = [p for p in positive if p in negative]
    chart.layers.append(stroke([shared], width=1.6))


def _drop(chart: Chart, x: Vector, foot: Vector, k: int, meaning: str) -> None:
    """A dashed perpendicular from a point to the line."""

    def dashed(a: Point, b: Point) -> str:
        dot = tag("path", d=circles([a], 3.5), fill=colour(k))
        return stroke([[a, b]], colour(k), 1.8, stroke_dasharray="5 3") + dot

    chart.layers.append(dashed(chart.pixel(x), chart.pixel(foot)))
    chart.legend.append((dashed((-7, 0), (10, 0)), meaning))
