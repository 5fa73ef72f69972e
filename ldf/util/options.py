"""Option strings such as `perceptron:rate=1/2,order=restart`, and checks on their values."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any

from ..errors import InputError, unknown

MAX_NESTING = 40
_WORDS = {"true": True, "false": False, "none": None}


def split(text: str) -> list[str]:
    """Cut at the commas that stand outside brackets.

    >>> split("a, [b,c], f(d,e)")
    ['a', '[b,c]', 'f(d,e)']
    """
    pieces, start, depth = [], 0, 0
    for i, character in enumerate(text):
        depth += (character in "([") - (character in ")]")
        if depth > MAX_NESTING:
            raise InputError(f"brackets are nested more than {MAX_NESTING} deep in {text[:40]!r}")
        if depth < 0:
            break
        if character == "," and depth == 0:
            pieces.append(text[start:i].strip())
            start = i + 1
    if depth:
        raise InputError(f"the brackets do not match in {text[:80]!r}")
    return [piece for piece in [*pieces, text[start:].strip()] if piece]


def value(text: str) -> Any:
    """The list, number, truth value or word that a piece of text spells.

    >>> value("[1/2, [0.5, true], word]")
    [Fraction(1, 2), [0.5, True], 'word']
    """
    if text.startswith("[") and text.endswith("]"):
        return [value(piece) for piece in split(text[1:-1])]
    for convert in (int, float, _fraction):
        try:
            return convert(text)
        except (ValueError, ZeroDivisionError):
            continue
    return _WORDS.get(text.lower(), text)


def _fraction(text: str) -> object:
    from fractions import Fraction

    return Fraction(text)


def parse(text: str, known: Sequence[str], owner: str) -> dict[str, Any]:
    """The options in `text`. Pieces without `=` form the first option, or switch one on.

    >>> parse("3,interactions=false", ["degree", "interactions"], "polynomial")
    {'degree': 3, 'interactions': False}
    """
    pairs, bare = [], []
    for piece in split(text):
        key, equals, rest = (part.strip() for part in piece.partition("="))
        if equals and key.replace("-", "_").isidentifier():
            pairs.append((key.replace("-", "_"), value(rest)))
        elif piece.replace("-", "_") in known:
            pairs.append((piece.replace("-", "_"), True))
        else:
            bare.append(value(piece))
    if bare:
        pairs.insert(0, (known[0] if known else str(bare[0]), bare if bare[1:] else bare[0]))
    options: dict[str, Any] = {}
    for key, setting in pairs:
        if key not in known:
            raise unknown(f"{owner} option", key, known)
        if key in options:
            raise InputError(f"the {owner} option {key!r} is given twice")
        options[key] = setting
    return options


def spell(setting: object) -> str:
    """The text that `value` reads back."""
    if isinstance(setting, (list, tuple)):
        return "[" + ",".join(map(spell, setting)) + "]"
    return str(setting).lower() if setting is None or isinstance(setting, bool) else str(setting)


def check_number(name: str, setting: Any, *, zero: bool = False, most: float = inf) -> None:
    """Require a finite number above 0 (or equal to it, with `zero`) and at most `most`."""
    real = hasattr(setting, "__float__") and not isinstance(setting, bool)
    if not (real and 0 <= setting <= most and setting < 1e300 and (zero or setting > 0)):
        bounds = ("0 or more" if zero else "above 0") + (f" and at most {most}" * (most < inf))
        raise InputError(f"{name} must be a finite number, {bounds}; got {setting!r}")


def check_count(name: str, setting: Any, least: int = 1, most: float = inf) -> None:
    """Require a whole number from `least` to `most`."""
    whole = hasattr(setting, "__index__") and not isinstance(setting, bool)
    if not (whole and least <= setting <= most):
        bounds = f"from {least} to {most:,}" if most < inf else f"{least} or more"
        raise InputError(f"{name} must be a whole number, {bounds}; got {setting!r}")


def check_choice(name: str, setting: object, *choices: object) -> None:
    """Require one of a few values."""
    if setting not in choices:
        raise unknown(name, setting, map(spell, choices))
