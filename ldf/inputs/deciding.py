"""Deciding what each column of a training table is, from its own name and cells.

Where they settle a question it goes on. Where two readings remain it stops, and names the option.
"""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from functools import partial
from math import gcd
from typing import Any, NamedTuple

from ..protocols import Convert
from .cells import FRACTION, GAPS_AMONG_NUMBERS, MARKERS, is_number, word
from .identifiers import counts_the_rows, names_an_id, why_left_out
from .kinds import (
    Kind,
    looks_like_codes,
    mark_of,
    marks_shown,
    plain_numbers,
    read_numbers,
    read_words,
)
from .rows import Header, Row, cell_place, make_rows
from .spellings import with_spellings


class Told(NamedTuple):
    """What the user, or a container's own types, have settled already."""

    decimal: str = ""
    missing: Sequence[str] | None = None  # None: the usual markers
    case: str | None = None
    categorical: Container[str] = ()
    numeric: Container[str] = ()
    use_all: bool = False  # the columns were chosen by name
    convert: Convert = float


def decided(
    header: Header, columns: Sequence[Sequence[Any]], lines: Sequence[int], told: Told
) -> list[Row]:
    """The rows, read. `header.decimal` comes in as the mark to assume if no number shows one."""
    quick = [plain_numbers(cells, ".") for cells in columns]
    numeric = [_is_numeric(*each, told) for each in zip(header.names, columns, quick)]
    shown = [
        marks_shown([cells] if is_numeric else []) for cells, is_numeric in zip(columns, numeric)
    ]
    table_mark = told.decimal or mark_of(set().union(*shown), header.decimal)
    kinds, read = [], []
    notes = list(header.notes)
    left_out = {}
    for j, (name, cells) in enumerate(zip(header.names, columns)):
        place = partial(cell_place, lines, name)
        kind = Kind(False, told.decimal or mark_of(shown[j], "").strip("?"), told.missing or ())
        mark = told.decimal or mark_of(shown[j], table_mark)
        values: list[Any] | None = quick[j] if mark in (".", "") else None
        if not numeric[j]:
            kind = _text_kind(cells, told)
            values = read_words(cells, kind)
        elif values is None or told.missing or told.convert is not float:
            values = read_numbers(cells, kind, mark, place, told.convert)

        gaps = (
            {word(cell) for cell, value in zip(cells, values) if value is None}
            if None in values
            else ()
        )
        chosen = name in told.categorical or name in told.numeric
        if not (told.use_all or chosen) and (why := why_left_out(name, values)):
            left_out[name] = why
        elif numeric[j] and not chosen and _has_a_few_ids(name, values):
            kind = _text_kind(cells, told)
            values = [None if value is None else word(float(value)) for value in values]
        elif counts_the_rows(values) and not (told.use_all or chosen):
            notes.append(f"kept {name}, which rises by 1 a row; --ignore it if it is a row number")
        if kind.text and name not in left_out:
            kind = with_spellings(kind, values, told.case, place)
        kinds.append(kind._replace(gaps=sorted(gaps)))
        read.append(values)
    header = header._replace(decimal=table_mark, kinds=kinds, left_out=left_out, notes=notes)
    return make_rows(zip(*read), header, lines)


def _text_kind(cells: Sequence[object], told: Told) -> Kind:
    """The kind for a column of categories, before its spellings are looked at."""
    words = set(map(word, set(cells)))
    missing = told.missing
    if missing is None:
        missing = [
            each
            for each in MARKERS
            if each != "NA" or not (each in words and looks_like_codes(words))
        ]
    return Kind(text=True, missing=missing)


def _is_numeric(name: str, cells: Sequence[Any], plain: list[float] | None, told: Told) -> bool:
    """A stray word among numbers leaves the column numeric, so that reading it stops there."""
    if name in told.categorical or name in told.numeric:
        return name in told.numeric
    if plain:
        return "." in cells[0] or not _are_codes(set(cells), told)
    texts = {cell: word(cell) for cell in set(cells) if not hasattr(cell, "__float__")}
    said = {cell: text for cell, text in texts.items() if text not in (told.missing or ())}
    said = {cell: text for cell, text in said.items() if text.lower() not in GAPS_AMONG_NUMBERS}
    strays = {cell for cell, text in said.items() if not is_number(text)}
    numbers = [cell for cell in cells if cell not in texts or (cell in said and cell not in strays)]
    words = [said[cell] for cell in cells if cell in strays]
    if not words:
        return not _are_codes(set(said.values()), told)
    with_units = all(re.fullmatch(r"-?[\d.,]+ ?[^\d\s]{1,6}", said[cell]) for cell in strays)
    if with_units and any(re.match(r"-?\d+[.,]\d", text) for text in words):
        return True
    # Grades such as 1, 2, 3+ are text, and so are ticket numbers of which many have letters.
    many = len(words) > max(2, len(numbers) / 10) and not words[0].startswith("#")
    graded = many and (len(set(numbers)) <= 10 or len(strays) > 10)
    return len(numbers) >= len(words) and not graded and not names_an_id(name)


def _are_codes(texts: set[str], told: Told) -> bool:
    """Whether texts that could all be numbers are not: 02139 and 10001, or 25/12 and 2/1."""
    if all(map(str.isdecimal, texts)):
        return any(text[0] == "0" and len(text) > 1 for text in texts)
    if told.convert is not float or not all("/" in text for text in texts):
        return False
    pairs = [found.groups() for text in texts if (found := re.fullmatch(FRACTION, text))]
    return any(int(a) >= int(b) or gcd(int(a), int(b)) > 1 or int(b) > 16 for a, b in pairs)


def _has_a_few_ids(name: str, values: Sequence[Any]) -> bool:
    if not names_an_id(name) or any(value and value % 1 for value in values):
        return False
    return 2 < len(set(values) - {None}) <= 20
