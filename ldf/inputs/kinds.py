"""How a column's cells are read. It is decided once, in training, and applied ever after."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any, Callable, NamedTuple

from ..errors import InputError
from ..protocols import Convert
from .cells import GAPS_AMONG_NUMBERS, readings, word

Place = Callable[[int], str]  # where a column's i-th cell is, for a message


class Kind(NamedTuple):
    """The default is a column of plain numbers."""

    text: bool = False
    decimal: str = ""  # the mark that its numbers showed, or that the user gave
    missing: Sequence[str] = ()  # the markers of a gap, besides an empty cell
    gaps: Sequence[str] = ()  # the cells that it had and that were taken for gaps
    folds: bool = False  # whether spellings that differ in case are one value
    slips: Mapping[str, str] = {}  # other spellings that were seen, each with the usual one


def plain_numbers(cells: Sequence[Any], mark: str) -> list[float] | None:
    """The quick way for a column of text that `float` reads rightly."""
    try:
        joined = "".join(cells)
        if "_" in joined or (mark not in (".", "") and "." in joined):
            return None
        values = list(map(float, cells))
    except (TypeError, ValueError):
        return None
    return values if isfinite(sum(values)) else None


def marks_shown(columns: Iterable[Sequence[Any]]) -> set[str]:
    """The decimal marks without which some cell of these numeric columns cannot be read."""
    shown: set[str] = set()
    for cells in columns:
        try:
            joined = "".join(cells)
        except TypeError:
            cells = [cell for cell in cells if isinstance(cell, str)]
            joined = "".join(cells)
        for sign in ".,":
            possible = (readings(text) for text in cells if sign in text) if sign in joined else ()
            shown.update(next((marks for marks in possible if len(marks) == 1), ()))
    return shown


def mark_of(shown: set[str], otherwise: str) -> str:
    """The decimal mark, in the form that `read_numbers` takes."""
    if len(shown) == 1:
        return min(shown)
    return "?" if shown else otherwise


def read_numbers(
    cells: Sequence[Any], kind: Kind, mark: str, place: Place, convert: Convert = float
) -> list[Any]:
    """Numbers, and None for each gap. `mark` settles 1,234 and 1.234, and nothing else.

    It is the decimal mark; or "" to stop at the first of those two, or "?" to stop at both.
    """
    if convert is float and not kind.missing and (values := plain_numbers(cells, mark)):
        return values
    gaps = {found.get(mark or ".") for found in map(readings, kind.missing)}  # such as -999

    def read(text: str) -> float | None:
        found = readings(text, convert)
        if text.strip() in kind.missing or text.strip().lower() in GAPS_AMONG_NUMBERS:
            return None
        if text.strip().lower() in ("true", "false"):
            return convert(int(text.strip().lower() == "true"))
        if not found:
            raise InputError(
                f"{place(cells.index(text))}: {text.strip()!r:.60} is not a number, though the "
                "column is numeric; correct it, or use --missing, --categorical or --ignore"
            )
        if len(set(found.values())) > 1 and (mark == "?" or (mark == "" and "," in text)):
            raise InputError(
                f"{place(cells.index(text))}: {text!r} is {float(found['.']):g} with --decimal . "
                f"and {float(found[',']):g} with --decimal , so say which"
            )
        return found[mark] if mark in found else next(iter(found.values()))

    meanings = {text: read(text) for text in dict.fromkeys(cells) if isinstance(text, str)}
    read_cells = [meanings.get(cell, cell) for cell in cells]
    return [None if value in gaps else value for value in read_cells] if gaps else read_cells


def read_words(cells: Sequence[object], kind: Kind) -> list[str | None]:
    """Tidy text, and None for each gap."""
    tidy = {cell: word(cell) for cell in set(cells)}
    meanings = {cell: None if text in ("", *kind.missing) else text for cell, text in tidy.items()}
    return [meanings[cell] for cell in cells]


def looks_like_codes(words: Iterable[str]) -> bool:
    """Whether NA would be at home among these words, as it is beside EU and AS."""
    others = set(words) - {"", "NA"}
    return 0 < len(others) < 2 * sum(bool(re.fullmatch("[A-Z]{2,4}", w)) for w in others)
