"""The pictures of the step-through page.

With one or two inputs a picture is their plane. No plane is true to more, so then it is each
sample's g(x), drawn as a height.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import dist
from typing import Any, NamedTuple

from ..linalg import Matrix, Vector
from ..model.mapping import converted
from ..model.model import TWO_CLASSES, Model
from ..plot.boundaries import Boundary, label_boundaries, point_to_boundary
from ..plot.chart import HEIGHT, WIDTH, Bounds, Chart, circles, colour, markers, padded, round_step
from ..plot.figure import GREY, INK, RED, Point, stroke, tag, text
from ..plot.geometry import mark_common_point
from ..plot.paths import is_drawable
from ..plot.regions import MAX_CLASSES, draw, list_classes, list_functions, paint
from ..plot.samples import (
    Marking,
    beside,
    crosses,
    list_marks,
    mark_samples,
    marker_size,
    rings,
    thinned_rows,
    thinning_note,
)
from ..plot.view import View, choose_view
from ..protocols import Step
from ..text.language import Sentence, joined
from ..text.wording import listed
from .judging import final_marking, marking_at
from .notation import Notation
from .solution import Solution

MAX_SAMPLES = 300  # that are drawn
MAX_NAMED = 16  # with more samples, only those of the step have their names
DETAIL = 63  # squares across the mesh on which a curve is traced


class _Dashes(NamedTuple):
    name: str
    ink: str
    pattern: str
    meaning: str


_BEFORE = _Dashes("before", GREY, "2 4", Sentence("before this step"))
_KEPT = _Dashes("kept", colour(2), "9 3 2 3", Sentence("the kept w"))


class Moment(NamedTuple):
    """What a frame shows of a run."""

    w: Any = None  # None if there are no weights yet, or no answer
    step: Step | None = None  # that led to w
    before: Any = None  # the weights that the step started from
    rows: tuple[int, ...] = ()  # the samples that it looked at

    @property
    def has_moved(self) -> bool:
        return self.before is not None and self.before != self.w


class Scene:
    """What the two kinds of picture share."""

    def __init__(self, notation: Notation, name: str, lang: str) -> None:
        self.notation = notation
        self.told = notation.told
        self.name = name  # of the function
        self.lang = lang
        self.title = notation.title()
        rows = sorted(set(self.told.rows))
        labels = [notation.data.labels[row] for row in rows]
        self.classes = sorted(set(labels))
        self.rows = [rows[i] for i in thinned_rows(labels, MAX_SAMPLES)]  # of X
        self.labels = [notation.data.labels[row] for row in self.rows]
        self.note = thinning_note(len(self.rows), len(rows))

    def picture(self, moment: Moment) -> Chart:
        """The chart, with a note in place of weights that have blown up."""
        if moment.w is not None and not self.is_drawable(moment.w):
            chart = self._picture(Moment(rows=moment.rows))
            chart.legend.append(("", Sentence("The weights are too large to draw.")))
            return chart
        chart = self._picture(moment)
        model = self.notation.model
        if not self.told.split and len(model.splits) > len(model.classes):
            chart.legend.append(
                ("", Sentence("A sample is right only if its own part's function leads."))
            )
        if moment.has_moved:
            chart.legend.insert(0, ("", Sentence("After this step:")))
        return chart

    def _picture(self, moment: Moment) -> Chart:
        raise NotImplementedError

    def is_drawable(self, w: object) -> bool:
        return all(map(is_drawable, self.told.problem.functions(w)))

    def marking(self, moment: Moment) -> Marking:
        if moment.w is None:
            return Marking(())
        return marking_at(self.notation, moment.w, moment.step)

    def tints(self) -> list[str]:
        """The colours of the negative and the positive side. A side of many classes is grey."""
        if not self.told.split:
            return []
        positive, negative = self.told.split
        return [colour(negative[0]) if len(negative) == 1 else GREY, colour(positive[0])]

    def ring(self, chart: Chart, pixels: dict[int, Point]) -> None:
        """Show which rows the step looked at."""

        def halo(at: list[Point], r: float) -> str:
            return tag(
                "path", d=circles(at, r), fill="none", stroke=RED, stroke_width=2, class_="ring"
            )

        if pixels:
            shown = list(pixels.values())[:MAX_SAMPLES]
            chart.layers.append(halo(shown, 11 if len(shown) <= MAX_NAMED else 7))
            names = self.notation.listed(list(map(self.notation.named, pixels)))
            chart.legend.append(
                (halo([(0, 0)], 7), Sentence("this step: {samples}", samples=names))
            )

    def looked_at(self, moment: Moment) -> list[int]:
        """As rows of X."""
        return [self.told.rows[i] for i in moment.rows]


class InThePlane(Scene):
    """The samples, the regions, and the boundary that the step started from."""

    def __init__(self, notation: Notation, name: str, lang: str, detail: int) -> None:
        super().__init__(notation, name, lang)
        self.detail = detail
        self.view, self.points, self.bounds = _plane(
            notation.model, notation.data.rows, notation.data.labels
        )
        self.known: dict[Point, Vector] = {}
        self.painted: dict[object, tuple[Chart, list[Boundary]]] = {}

    def _picture(self, moment: Moment) -> Chart:
        chart, boundaries = (self._blank(), []) if moment.w is None else self._painted(moment.w)
        chart = copy(chart)
        chart.layers, chart.legend = list(chart.layers), list(chart.legend)
        if moment.has_moved:
            self._outline(chart, moment.before, _BEFORE)
        if moment.step and moment.step.running is not None and moment.step.w != moment.w:
            self._outline(chart, moment.step.w, _KEPT)
        pixels = [chart.pixel(self.points[row]) for row in self.rows]
        marking = self.marking(moment)
        list_marks(chart, marking)
        self.ring(chart, {row: chart.pixel(self.points[row]) for row in self.looked_at(moment)})
        label_boundaries(chart, boundaries, pixels + self._name_samples(chart, pixels))
        mark_samples(chart, self.labels, pixels, marking.among(self.rows))
        if moment.w is not None:
            list_functions(chart, self._model_with(moment.w), self.view)
        if moment.step and moment.step.proof and not self.notation.model.stages:
            mark_common_point(chart, moment.step.proof.point, projected=False)
        return chart

    def _blank(self) -> Chart:
        chart = _empty_plane(self.view, self.bounds, self.title, self.note, self.lang)
        list_classes(chart, self.notation.model, self.classes)
        return chart

    def _painted(self, w: object) -> tuple[Chart, list[Boundary]]:
        """The regions of some weights, which several frames may show."""
        key = tuple(map(tuple, self.told.problem.functions(w)))
        if key not in self.painted:
            chart = self._blank()
            model = self._model_with(w)
            boundaries = paint(chart, model, self.view, self.detail, self.tints(), self.known)
            if self.told.split:
                boundaries = [boundaries[0]._replace(name=self.name)]
            if not model.stages:
                point_to_boundary(chart, converted(model.weights))
            self.painted[key] = chart, boundaries
        return self.painted[key]

    def _model_with(self, w: object) -> Model:
        """The model of just this run, at a moment when it had these weights."""
        model = self.notation.model
        functions = self.told.problem.functions(w)
        if model.expansion:  # from α for this run's samples to α s for every row
            *alphas, bias = functions[0]
            functions = [[0 * bias] * len(model.expansion.rows) + [bias]]
            for i, (row, alpha) in enumerate(zip(self.told.rows, alphas)):
                functions[0][row] += alpha * self.notation.sign(i)
        model = replace(model, weights=functions)
        if not self.told.split:
            return model
        positive, negative = (listed(model.classes[k] for k in side) for side in self.told.split)
        return replace(model, classes=[negative, positive], splits=[TWO_CLASSES], precedence=[0, 1])

    def _outline(self, chart: Chart, w: object, style: _Dashes) -> None:
        """Just the boundary of other weights."""
        if not self.is_drawable(w):
            return
        lines = [line for boundary in self._painted(w)[1] for line in boundary.lines]
        if lines:
            _dash(chart, lines, style)

    def _name_samples(self, chart: Chart, pixels: list[Point]) -> list[Point]:
        """Write the names of a few samples beside them, and return where they are."""
        if len(pixels) > MAX_NAMED:
            return []
        places: list[Point] = []
        names = ""
        for row, pixel in zip(self.rows, pixels):
            x, y = beside(pixel, 21, pixels + places)
            places.append((x, y))
            names += text(x, y + 4, self.notation.named(row), "middle", class_="name")
        chart.layers.append(names)
        return places


class ByHeight(Scene):
    """Each sample over its number, as high as its g(x); or in a linear machine, as its lead."""

    def _picture(self, moment: Moment) -> Chart:
        heights = self._heights(moment.w)
        looked_at = self.looked_at(moment)
        earlier = {}
        if moment.has_moved and self.is_drawable(moment.before):
            before = self._heights(moment.before)
            earlier = {row: before[row] for row in looked_at[:MAX_NAMED]}
        chart = self._blank(max(map(abs, [*heights.values(), *earlier.values()])))
        if moment.w is not None:
            self._tint_sides(chart)
        pixels = {row: chart.pixel((row + 1, heights[row])) for row in heights}
        moves = [[chart.pixel((row + 1, height)), pixels[row]] for row, height in earlier.items()]
        if moves:
            starts = circles([start for start, _ in moves], 3)
            chart.layers.append(tag("path", d=starts, fill=GREY))
            _dash(chart, moves, _BEFORE)
        marking = self.marking(moment)
        shown = {row: pixels[row] for row in [*self.rows, *looked_at[:MAX_SAMPLES]]}
        self._stamp_samples(chart, shown, marking)
        list_marks(chart, marking)
        self.ring(chart, {row: pixels[row] for row in looked_at})
        return chart

    def _blank(self, highest: float) -> Chart:
        top = 1.1 * round_step(highest or 1)
        first, last = min(self.told.rows) + 1, max(self.told.rows) + 1
        room = 0.5 + (last - first) / 30
        y_label = f"{self.name}(x)" if self.told.split else Sentence("the lead of its own function")
        bounds = (first - room, last + room, -top, top)
        chart = Chart(bounds, Sentence("sample"), y_label, self.title, self.note, self.lang)
        chart.least_steps = (1, 0)
        list_classes(chart, self.notation.model, self.classes)
        return chart

    def _tint_sides(self, chart: Chart) -> None:
        for tint, y in zip(self.tints(), (HEIGHT / 2, 0)):
            half = {"y": y, "width": WIDTH, "height": HEIGHT / 2}
            chart.layers.append(tag("rect", "", **half, fill=tint, fill_opacity=0.22))
        chart.layers.append(stroke([[(0, HEIGHT / 2), (WIDTH, HEIGHT / 2)]], INK, 1.3))

    def _stamp_samples(self, chart: Chart, pixels: dict[int, Point], marking: Marking) -> None:
        labels = self.notation.data.labels
        size = marker_size(8 * len(pixels))  # side by side, they crowd sooner than in a plane
        for k in self.classes:
            own = [pixel for row, pixel in pixels.items() if labels[row] == k]
            _stamp(chart, f"class{k}", markers([(0, 0)], k, size), own)
        support = [pixel for row, pixel in pixels.items() if row in marking.support]
        _stamp(chart, "support", rings([(0, 0)], size), support)
        wrong = [pixel for row, pixel in pixels.items() if row in marking.wrong]
        _stamp(chart, "misclassified", crosses([(0, 0)], size), wrong)

    def _heights(self, w: object) -> dict[int, float]:
        if w is None:
            return dict.fromkeys(self.told.rows, 0.0)
        leads = self.notation.leads(w)
        return {
            row: float(self.notation.sign(i) * leads[i]) for i, row in enumerate(self.told.rows)
        }


def scene_of(notation: Notation, name: str, lang: str, n_steps: int) -> Scene:
    """The kind of picture that suits a run. A long run's curves are traced more coarsely."""
    if not _fits_a_plane(notation.model):
        return ByHeight(notation, name, lang)
    return InThePlane(notation, name, lang, DETAIL if n_steps <= 30 else DETAIL // 2)


def _fits_a_plane(model: Model) -> bool:
    return len(model.schema.names()) <= 2 and len(model.classes) <= MAX_CLASSES


def all_together(solution: Solution, title: str, lang: str) -> Chart:
    """Every function, with the ambiguous regions; or only the samples, if one has no answer."""
    model, data, _ = solution
    view, points, bounds = _plane(model, data.rows, data.labels)
    if model.weights and len(model.classes) <= MAX_CLASSES and all(map(is_drawable, model.weights)):
        marking = final_marking(solution)
        return draw(
            model,
            data.rows,
            data.labels,
            None,
            bounds,
            title,
            DETAIL,
            MAX_SAMPLES,
            lang,
            marking=marking,
        )[0]
    rows = thinned_rows(data.labels, MAX_SAMPLES)
    note = joined([Sentence("Only the samples are drawn."), thinning_note(len(rows), len(points))])
    chart = _empty_plane(view, bounds, title, note, lang)
    list_classes(chart, model, range(len(model.classes)))
    pixels = [chart.pixel(points[row]) for row in rows]
    mark_samples(chart, [data.labels[row] for row in rows], pixels, Marking(()))
    return chart


def _plane(model: Model, rows: Matrix, labels: Sequence[int]) -> tuple[View, list[Point], Bounds]:
    """The view, the samples in it, and bounds for them.

    The bounds hold the origin if it is near, since the first boundaries pass close to it.
    """
    rows = converted(rows)
    view = choose_view(model, rows, labels, None)
    points = list(map(view.of, rows))
    left, right, bottom, top = padded(points)
    gap = min(dist(point, (0, 0)) for point in points)
    if gap < min(right - left, top - bottom) and not model.stages:
        left, right, bottom, top = padded([*points, (0, 0)])
    across, up = (right - left) / 30, (top - bottom) / 30  # room for the names
    return view, points, (left - across, right + across, bottom - up, top + up)


def _empty_plane(view: View, bounds: Bounds, title: str, note: str, lang: str) -> Chart:
    y_label = "g(x)" if view.flat else view.labels[1]
    return Chart(bounds, view.labels[0], y_label, title, note, lang)


def _dash(chart: Chart, lines: list[list[Point]], style: _Dashes) -> None:
    name, ink, pattern, meaning = style
    chart.layers.append(stroke(lines, ink, 1.8, stroke_dasharray=pattern, class_=name))
    chart.legend.append((stroke([[(-9, 0), (9, 0)]], ink, 1.8, stroke_dasharray=pattern), meaning))


def _stamp(chart: Chart, name: str, shape: str, pixels: list[Point]) -> None:
    """A shape at each pixel. It is defined once, so each frame takes only a few bytes a sample."""
    if not pixels:
        return
    marker = tag("marker", shape, id=name, overflow="visible", markerUnits="userSpaceOnUse")
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in pixels)
    stamped = tag("polyline", points=points, fill="none", style=f"marker:url(#{name})", class_=name)
    chart.layers += [marker, stamped]
