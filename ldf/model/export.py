"""A model as one source file that needs nothing.

The user's names and labels appear only as escaped string literals, never in code or comments.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf
from string import Template
from textwrap import wrap

from ..errors import InputError, unknown
from ..plugins.parts import Part
from ..protocols import Contest, FeatureMap, Landmarks
from ..text import formula
from ..text.wording import default_names
from .expansion import NOTICE
from .languages import LANGUAGES, Language
from .model import Model


def export(model: Model, language: str, prefix: str | None = None) -> str:
    """The source code of `predict(x)` on raw inputs."""
    if language not in LANGUAGES:
        raise unknown("language", language, ["python", "c", "js"])
    code = _Writer(LANGUAGES[language])
    size = code.encode(model)
    for n, feature_map in enumerate(model.stages, start=1):
        size = code.apply(feature_map, n, size)
    categories = [
        code.row([j, code.language.literal(text), known.index(slips.get(text, text))])
        for j, (*_, slips), _, known in model.schema.columns
        for text in (*known, *slips)
        if slips.get(text, text) in known
    ]
    contests = _contests(model)
    groups = {key: n for n, key in enumerate(sorted({(c.class_index, c.group) for c in contests}))}
    return Template(code.language.file).substitute(
        inputs=code.column(map(code.language.literal, model.schema.header.names)),
        labels=code.column(map(code.language.literal, model.classes)),
        weights=code.matrix(model.weights),
        width=size + 1,
        contests=code.column(
            code.row([groups[k, group], function, sign]) for k, function, sign, group in contests
        ),
        owners=code.row(k for k, _ in groups),
        precedence=code.row(model.precedence),
        categories=code.column(categories or [code.row([-1, '""', -1])]),
        landmarks="".join(code.landmarks),
        steps="\n".join(code.steps),
        features=f"f{len(model.stages)}",
    )


def _contests(model: Model) -> list[Contest]:
    """The signed values from which each class's score is made."""
    if model.two_class:
        return [Contest(0, 0, -1), Contest(1, 0, +1)]
    if not model.strategy.traits.contests:
        raise InputError(f"cannot export {model.strategy}: it has no contests method")
    return sorted(model.strategy.traits.contests(model.splits, len(model.classes)))


class _Writer:
    """Writes the steps from x to the features: f0 is the encoded row, and fn is after map n."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.steps: list[str] = []
        self.landmarks: list[str] = []

    def encode(self, model: Model) -> int:
        items = []
        category = Template(self.language.category)
        for j, _, fill, known in model.schema.columns:
            if known:
                items += [
                    category.substitute(j=j, fill=known.index(fill), code=k)
                    for k in range(len(known))
                ]
            else:
                items.append(
                    f"number(x[{j}], {self.language.missing if fill is None else float(fill)})"
                )
        return self._step("f0", items)

    def apply(self, feature_map: Part[FeatureMap], n: int, size: int) -> int:
        x = [f"f{n - 1}[{j}]" for j in range(size)]
        traits = feature_map.traits
        if traits.landmarks:
            return self._step(f"f{n}", self._compare(traits.landmarks(), n, x))
        if not traits.formulas:
            raise InputError(f"cannot export {feature_map}: it has no formulas method")
        names = default_names(size)
        parse = formula.parser(names, longest=inf)
        return self._step(f"f{n}", [self._code(parse(text), x) for text in traits.formulas(names)])

    def _compare(self, landmarks: Landmarks, n: int, x: list[str]) -> list[str]:
        """Write the step to z and a function that compares z with a point. Returns the features."""
        scaled = zip(x, map(float, landmarks.origin), map(float, landmarks.factors))
        self._step(f"z{n}", [f"({xj} - ({m!r})) * {factor!r}" for xj, m, factor in scaled])
        names = ["product", "distance"]
        value = self._code(formula.parser(names)(landmarks.formula), names)
        points = self.matrix(landmarks.points)
        template = Template(self.language.landmarks)
        self.landmarks.append(
            template.substitute(n=n, size=len(x), notice=NOTICE, points=points, value=value)
        )
        compared = [f"compare{n}({j}, z{n})" for j in range(len(landmarks.points))]
        return x + compared if landmarks.keeps_inputs else compared

    def _code(self, tree: formula.Tree, inputs: list[str]) -> str:
        return formula.written(tree, inputs, self.language.function)

    def row(self, items: Iterable[object]) -> str:
        return self.language.brackets[0] + ", ".join(map(str, items)) + self.language.brackets[1]

    def column(self, items: Iterable[str], indent: str = "") -> str:
        lines = "".join(f"{indent}    {item},\n" for item in items)
        return f"{self.language.brackets[0]}\n{lines}{indent}{self.language.brackets[1]}"

    def matrix(self, rows: Iterable[Sequence[float]]) -> str:
        lines = (wrap(self.row(map(float, row)), 92, break_on_hyphens=False) for row in rows)
        return self.column("\n     ".join(each) for each in lines)

    def _step(self, name: str, items: list[str]) -> int:
        written = self.column(items, "    ")
        self.steps.append(
            Template(self.language.step).substitute(name=name, size=len(items), items=written)
        )
        return len(items)
