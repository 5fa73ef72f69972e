"""Option strings such as `perceptron:rate=1/2,order=restart`."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import InputError, unknown

MAX_NESTING = 40
_WORDS = {"true": True, "false": False, "none": None}


def split(text: str) -> list[str]:
    """Cut at the commas that stand outside brackets.

    >>> split("a, [b,c], f(d,e)")
    ['a', '[b,c]', 'f(d,e)']
    """
    pieces = []
    start = 0
    depth = 0
    for i, character in enumerate(text):
        if character in "([":
            depth += 1
        elif character in ")]":
            depth -= 1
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


def value(text: str) -> object:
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


def parse(text: str, known: Sequence[str], owner: str) -> dict[str, object]:
    """The options in `text`. Pieces without `=` form the first option, or switch one on.

    >>> parse("3,interactions=false", ["degree", "interactions"], "polynomial")
    {'degree': 3, 'interactions': False}
    """
    pairs: list[tuple[str, object]] = []
    bare = []
    for piece in split(text):
        key, equals, rest = piece.partition("=")
        key = key.strip().replace("-", "_")
        if equals and key.isidentifier():
            pairs.append((key, value(rest.strip())))
        elif not equals and key in known:
            pairs.append((key, True))
        else:
            bare.append(value(piece))
    if bare:
        first = known[0] if known else str(bare[0])
        pairs.insert(0, (first, bare if len(bare) > 1 else bare[0]))
    options: dict[str, object] = {}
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
    if setting is None or isinstance(setting, bool):
        return str(setting).lower()
    return str(setting)
