"""Are the classes linearly separable? Either answer comes with a proof in exact fractions.

They are if and only if their convex hulls do not meet. So the proof is a hyperplane with each
class strictly on its own side, or one point written as a convex combination of each class.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from .errors import InputError, unknown
from .hyperplane import Hyperplane
from .linalg import Matrix, Vector, combine, dot, matvec, scale
from .linalg.rational import exact
from .model.mapping import Maps, feature_names
from .optimize.hull import Support, separate
from .optimize.integers import integers
from .plot.figure import Figure
from .plugins.parts import MapsSpec, map_parts
from .text import wording as text
from .text.document import Document, Sheet
from .text.language import Sentence
from .text.wording import Math
from .training import kesler
from .training.mapping import fit_maps
from .training.preparation import prepare
from .work import report

MAX_MACHINE_CELLS = 200_000  # of Kesler's construction


@dataclass(frozen=True, repr=False)
class Proof(Sheet):
    """The verdict on two classes. `classes_[1]` is the positive one."""

    classes_: list[Hashable]
    hyperplane: Hyperplane | None  # if separable
    shares: Support  # if not: the coefficients that are not 0, by row
    point: Vector | None  # if not: the point that is in both hulls
    thin: bool  # the gap is so narrow that rounding in the data may have made it
    points: _Points = field(compare=False)
    sides: dict[int, int] = field(compare=False)  # the sign of each class that takes part

    @property
    def coefficients(self) -> Vector | None:
        """If the classes are not separable: one a row, summing to 1 in each class."""
        if self.separable:
            return None
        zero = exact(0)
        return [self.shares.get(i, zero) for i in range(len(self.points.rows))]

    @property
    def signs(self) -> list[int]:
        """One a row; 0 for a row of neither class."""
        return [self.sides.get(k, 0) for k in self.points.labels]

    @property
    def separable(self) -> bool:
        return self.hyperplane is not None

    def __bool__(self) -> bool:
        return self.separable

    def plot(self, title: str = "", lang: str = "en") -> Figure:
        """The two hulls, with the hyperplane or the common point."""
        from .plot.geometry import plot_hulls

        rows = self.points.rows
        names = self.points.names
        return plot_hulls(
            rows, self.signs, self.classes_, names, self.hyperplane, self.point, title, lang
        )

    def document(self, lang: str = "en") -> Document:
        page = Document(lang, names=self.points.names)
        if self.hyperplane is not None:
            self._show_hyperplane(page, self.hyperplane)
        else:
            self._show_common_point(page)
        return self.points.annotate(page)

    def _show_hyperplane(self, page: Document, g: Hyperplane) -> None:
        sides = {"positive": self.classes_[1], "negative": self.classes_[0]}
        page.line(Sentence("{positive} and {negative} are linearly separable.", **sides))
        page.line(Math("g(x) = " + g.expression(self.points.names, digits=0)))
        page.line(
            Sentence(
                "g > 0 for every sample of {positive}, and g < 0 for every one of {negative}.",
                **sides,
            )
        )
        if self.thin:
            page.line(Sentence("The gap is so thin that rounding in the data may have made it."))

    def _show_common_point(self, page: Document) -> None:
        negative, positive = self.classes_
        sides = {"positive": positive, "negative": negative}
        page.line(Sentence("{positive} and {negative} are not linearly separable.", **sides))
        point = Math(text.vector(self.point or ()))
        page.line(Sentence("This point is in both convex hulls: {point}", point=point))
        page.line(Sentence("It is the sum of coefficient times sample in either class:"))
        rows = []
        for side, label in ((1, positive), (-1, negative)):
            for i, share in sorted(self.shares.items()):
                if share and self.sides[self.points.labels[i]] == side:
                    x = self.points.rows[i]
                    rows.append([label, str(i + 1), Math(text.number(share)), Math(text.vector(x))])
        page.table([Sentence("class"), Sentence("sample"), Sentence("coefficient"), "x"], rows)

    def to_dict(self) -> dict[str, object]:
        """Plain values for JSON, with every fraction in full as text."""
        return {
            "negative": self.classes_[0],
            "positive": self.classes_[1],
            "separable": self.separable,
            "hyperplane": _spelt_plane(self.hyperplane) if self.hyperplane else None,
            "coefficients": None if self.separable else _spelt(self.coefficients or []),
            "point": _spelt(self.point) if self.point else None,
            "thin": self.thin,
        }


@dataclass(frozen=True, repr=False)
class Survey(Sheet):
    """The verdicts on many classes."""

    against_rest: list[Proof]
    pairs: list[Proof]
    machine: bool | None  # whether a linear machine separates them; None if too large to decide
    machine_reason: str
    machine_hyperplanes: list[Hyperplane]  # one a class, if it does

    def document(self, lang: str = "en") -> Document:
        page = Document(lang)
        points = self.pairs[0].points
        for title, proofs in (
            (Sentence("Each class against the rest"), self.against_rest),
            (Sentence("Each pair"), self.pairs),
        ):
            page.heading(title)
            head = [Sentence("class"), Sentence("against"), Sentence("verdict")]
            page.table(head, map(_verdict_row, proofs))
        page.heading(Sentence("Linear machine"))
        verdicts = {
            True: Sentence("Separable: {reason}.", reason=self.machine_reason),
            False: Sentence("Not separable: {reason}.", reason=self.machine_reason),
            None: Sentence("Not decided: {reason}.", reason=self.machine_reason),
        }
        page.line(verdicts[self.machine])
        for label, g in zip(points.classes, self.machine_hyperplanes):
            page.line(f"{label}: ", Math("g(x) = " + g.expression(points.names, digits=0)))
        return points.annotate(page)

    def to_dict(self) -> dict[str, object]:
        """Plain values for JSON."""
        return {
            "against_rest": [proof.to_dict() for proof in self.against_rest],
            "pairs": [proof.to_dict() for proof in self.pairs],
            "linear_machine": {
                "separable": self.machine,
                "reason": self.machine_reason,
                "hyperplanes": list(map(_spelt_plane, self.machine_hyperplanes)),
            },
        }


def _verdict_row(proof: Proof) -> list[Hashable]:
    negative, positive = proof.classes_
    if not proof.separable:
        verdict = Sentence("not separable")
    elif proof.thin:
        verdict = Sentence("separable (thinly)")
    else:
        verdict = Sentence("separable")
    return [positive, negative, verdict]


def _spelt(values: Vector) -> list[str]:
    return [text.number(x, digits=0) for x in values]


def _spelt_plane(g: Hyperplane) -> dict[str, object]:
    *weights, bias = _spelt(g.augmented)
    return {"weights": weights, "bias": bias}


def separability(
    X: object, y: object, features: MapsSpec = None, positive: Hashable = None
) -> Proof:
    """The proof for two classes, or for `positive` against all the others. 0.1 means 1/10.

    >>> print(separability([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]).point)
    [Fraction(1, 2), Fraction(1, 2)]
    >>> print(separability([[1], [2], [4]], ["a", "a", "b"]).hyperplane)
    g(x) = x1 - 3
    """
    points = _Points(X, y, features)
    if positive is None and len(points.classes) > 2:
        raise InputError(
            f"a proof is about two classes, and there are {len(points.classes)}; "
            "name one with positive=, or call ldf.proofs.survey for them all"
        )
    if positive is not None and positive not in points.classes:
        raise unknown("positive class", positive, points.classes)
    k = 1 if positive is None else points.classes.index(positive)
    return points.prove(k, [j for j in range(len(points.classes)) if j != k])


def survey(X: object, y: object, features: MapsSpec = None) -> Survey:
    """Each class against the rest, each pair, and the linear machine."""
    points = _Points(X, y, features)
    classes = range(len(points.classes))
    contests = [(k, [j for j in classes if j != k]) for k in classes]
    contests += [(i, [j]) for i, j in combinations(classes, 2)]
    proofs = []
    for done, contest in enumerate(contests, start=1):
        report("proof", done, len(contests))
        proofs.append(points.prove(*contest))
    rest = proofs[: len(classes)]
    pairs = proofs[len(classes) :]
    if not all(pairs):
        return Survey(rest, pairs, False, Sentence("it would have to separate every pair"), [])
    if all(rest):
        planes = [proof.hyperplane for proof in rest if proof.hyperplane]
        reason = Sentence("the functions against the rest serve as one")
        return Survey(rest, pairs, True, reason, planes)
    return Survey(rest, pairs, *points.prove_machine())


class _Points:
    """The samples after encoding and mapping, and the same scaled up to integers."""

    def __init__(self, X: object, y: object, features: MapsSpec) -> None:
        maps: Maps = map_parts(features)
        data = prepare(X, y, number=exact if maps else float)  # floats pass through untouched
        maps, self.rows = fit_maps(maps, data, standardize=False)
        self.classes = data.classes
        self.labels = data.labels
        self.members = data.members()
        self.names = feature_names(data.schema, maps)
        self.notes = list(data.schema.header.notes)
        if maps and any(isinstance(x, float) for row in self.rows for x in row):
            self.notes.append(
                Sentence("the features are irrational, so this is about their rounded values")
            )
        self.whole, self.unit = integers(self.rows)

    def prove(self, positive: int, negatives: Sequence[int]) -> Proof:
        sides = dict.fromkeys(negatives, -1)
        sides[positive] = 1
        used = sorted(i for k in sides for i in self.members[k])
        X = [self.whole[i] for i in used]
        w, support = separate(X, [sides[self.labels[i]] for i in used])
        other = self.classes[negatives[0]] if len(negatives) == 1 else Sentence("the rest")
        classes = [other, self.classes[positive]]
        if w:
            *weights, bias = _within_floats([*w[:-1], w[-1] / self.unit])
            plane = Hyperplane(weights, bias)
            return Proof(classes, plane, {}, None, _is_thin(X, w), self, sides)
        shares = {used[i]: share for i, share in support.items()}
        return Proof(classes, None, shares, self._common_point(shares), False, self, sides)

    def _common_point(self, shares: Support) -> Vector:
        """Each class's shares give the point, so all of them together give it twice."""
        halves = [share / 2 / self.unit for share in shares.values()]
        return combine(halves, [self.whole[i] for i in shares])

    def prove_machine(self) -> tuple[bool | None, str, list[Hyperplane]]:
        Y: Matrix = [[*x, self.unit] for x in self.whole]
        n = len(self.classes)
        width = len(Y[0])
        if kesler.cells(len(Y), width, n) > MAX_MACHINE_CELLS:
            most = f"{MAX_MACHINE_CELLS:,}"
            return None, Sentence("Kesler's construction would pass {n} numbers", n=most), []
        Z = kesler.vectors(Y, self.labels, n)
        mirrored = [scale(-1, z) for z in Z]
        signs = [1] * len(Z) + [-1] * len(Z)
        w, _ = separate(Z + mirrored, signs)
        if not w:
            return False, Sentence("0 is in the convex hull of Kesler's vectors"), []
        w = _within_floats(w)
        blocks = [w[k * width : (k + 1) * width] for k in range(n)]
        planes = [Hyperplane(block[:-1], block[-1]) for block in blocks]
        return True, Sentence("each sample's own function is the largest"), planes

    def annotate(self, page: Document) -> Document:
        for note in self.notes:
            page.line(Sentence("Note: {note}.", note=note))
        return page


def _is_thin(X: Matrix, w: Vector) -> bool:
    """Whether the gap that w leaves is as small as the rounding in a float."""
    weights = [int(x) for x in w[:-1]]
    twice_bias = int(2 * w[-1])  # the bias is midway between two integers
    gap = min(abs(2 * height + twice_bias) for height in matvec(X, weights))
    largest = [max(map(abs, column)) for column in zip(*X)]
    size = dot(list(map(abs, weights)), largest)
    return gap * 10**14 < size


def _within_floats(w: Vector) -> Vector:
    """The same hyperplane, scaled down if its whole numbers are too large to be floats."""
    largest = max(map(abs, w))
    return scale(1 / largest, w) if largest > 1e100 else w
