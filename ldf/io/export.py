"""A model as one source file that needs nothing.

The user's names and labels appear only as escaped string literals, never in code or comments.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from string import Template
from textwrap import wrap
from typing import Any

from .. import registry
from ..core.model import Model
from ..errors import InputError, unknown
from ..features.rbf import RBF
from ..features.terms import Terms
from ..strategies.one_vs_rest import OneVsRest
from ..util import formula
from ..util.text import default_names
from .languages import LANGUAGES, Language


def export(model: Model, language: str) -> str:
    """The source code of `predict(x)` on raw inputs."""
    if language not in LANGUAGES:
        raise unknown("language", language, ["python", "c", "js"])
    code = _Writer(LANGUAGES[language])
    size = code.encode(model)
    for n, feature_map in enumerate(model.maps, start=1):
        size = code.apply(feature_map, n, size)
    categories = [
        code.row([j, code.language.literal(text), known.index(slips.get(text, text))])
        for j, _, known, slips in model.encoder.columns
        for text in (*known, *slips)
        if slips.get(text, text) in known
    ]
    return Template(code.language.file).substitute(
        inputs=code.column(map(code.language.literal, model.encoder.header.names)),
        labels=code.column(map(code.language.literal, model.classes)),
        weights=code.matrix(g.augmented for g in model.hyperplanes),
        width=size + 1,
        contests=code.column(map(code.row, _contests(model))),
        precedence=code.row(model.precedence),
        categories=code.column(categories or [code.row([-1, '""', -1])]),
        bumps="".join(code.bumps),
        steps="\n".join(code.steps),
        features=f"f{len(model.maps)}",
    )


def _contests(model: Model) -> list[tuple[int, int, int]]:
    """Every built-in strategy scores a class by the least of some signed values."""
    if not (model.two_class or registry.is_built_in("strategy", model.strategy)):
        name = registry.name_of("strategy", model.strategy)
        raise InputError(f"cannot export the strategy {name!r}: only built-in strategies can be")
    own_only = isinstance(model.strategy, OneVsRest) and not model.two_class
    has_own = {k for split in model.splits for k in split.positive} if own_only else set()
    return sorted(
        (k, i, sign)
        for i, split in enumerate(model.splits)
        for side, sign in zip(split, (1, -1))
        for k in side
        if sign > 0 or k not in has_own
    )


class _Writer:
    """Writes the steps from x to the features: f0 is the encoded row, and fn is after map n."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.steps: list[str] = []
        self.bumps: list[str] = []

    def encode(self, model: Model) -> int:
        items, category = [], Template(self.language.category)
        for j, fill, known, _ in model.encoder.columns:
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

    def apply(self, feature_map: Any, n: int, size: int) -> int:
        x = [f"f{n - 1}[{j}]" for j in range(size)]
        if type(feature_map) is RBF:
            scaled = zip(x, feature_map.origin_, feature_map.factors_)
            self._step(f"z{n}", [f"({xj} - ({m!r})) * {factor!r}" for xj, m, factor in scaled])
            centres, gamma = self.matrix(feature_map.centres_), float(feature_map.gamma or 1)
            self.bumps.append(
                Template(self.language.bumps).substitute(
                    n=n, size=size, centres=centres, gamma=gamma
                )
            )
            return self._step(
                f"f{n}", x + [f"bump{n}({j}, z{n})" for j in range(len(feature_map.centres_))]
            )
        if type(feature_map) is Terms:
            trees = feature_map.trees
        elif "formulas" in vars(type(feature_map)):  # its own, not one inherited from another map
            names = default_names(size)
            trees = list(map(formula.parser(names), feature_map.formulas(names)))
        else:
            name = registry.name_of("features", feature_map)
            raise InputError(f"cannot export the feature map {name!r}: it has no formulas method")
        return self._step(f"f{n}", [self._expression(tree, x) for tree in trees])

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

    def _expression(self, tree: formula.Tree, x: list[str]) -> str:
        kind = tree[0]
        if kind == "input":
            return x[int(tree[1])]
        if kind == "number":
            return repr(tree[1]) if tree[1] >= 0 else f"({tree[1]!r})"
        if kind == "whole power":
            return f"{self.language.function('pow')}({self._expression(tree[1], x)}, {tree[2]})"
        operands = [self._expression(operand, x) for operand in tree[1:]]
        if kind in "+-*/":
            return f"({operands[0]} {kind} {operands[1]})"
        return (
            f"(-{operands[0]})"
            if kind == "negate"
            else f"{self.language.function(kind)}({', '.join(operands)})"
        )
