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
from . import identifiers
from .cells import GAPS_AMONG_NUMBERS, MARKERS, is_number, word
from .identifiers import mostly_different, names_an_id
from .kinds import Kind, all_numbers, mark_of, marks_shown, plain_numbers, read_numbers, read_words
from .rows import Header, Row, cell_place, make_rows
from .spellings import with_spellings

_NOT_CODES = {"YES", "TRUE", "HIGH", "LOW", "MALE", "GOOD", "BAD", "PASS", "FAIL", "POS", "NEG"}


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
    header: Header, columns: Sequence[Sequence[object]], lines: Sequence[int], told: Told
) -> list[Row]:
    """The rows, read. `header.decimal` comes in as the mark to assume if no number shows one."""
    table = dict(zip(header.names, columns))
    plain = {name: plain_numbers(cells, ".") for name, cells in table.items()}
    numeric = [name for name in table if _is_numeric(name, table[name], bool(plain[name]), told)]
    shown = {name: marks_shown(table[name]) for name in numeric}
    table_mark = told.decimal or mark_of(set().union(*shown.values()), header.decimal)
    as_float_reads = told.convert is float and not told.missing  # so `plain` may do

    kinds = []
    read = []
    left_out = {}
    notes = list(header.notes)
    for name, cells in table.items():
        place = partial(cell_place, lines, name)
        values: Sequence[object]  # numbers or words, and None for each gap
        if name in shown:
            own_mark = told.decimal or mark_of(shown[name], "")
            mark = own_mark or table_mark
            kind = Kind(decimal=own_mark.strip("?"), missing=told.missing or ())
            values = plain[name]
            if not (values and as_float_reads and mark in (".", "")):
                values = read_numbers(cells, kind, mark, place, told.convert)
        else:
            kind = Kind(text=True, missing=_markers(cells, told))
            values = read_words(cells, kind)

        present = _without_gaps(values)
        if len(present) < len(values):
            gaps = {word(cell) for cell, value in zip(cells, values) if value is None}
            kind = kind._replace(gaps=sorted(gaps))
        chosen = told.use_all or name in told.categorical or name in told.numeric
        why_left_out = identifiers.text_left_out if kind.text else identifiers.numbers_left_out
        if present and not chosen and (why := why_left_out(name, present)):
            left_out[name] = why
        elif kind.text:
            kind = with_spellings(kind, values, told.case, place)
        elif not chosen and identifiers.counts_the_rows(present):
            notes.append(f"kept {name}, which rises by 1 a row; --ignore it if it is a row number")
        kinds.append(kind)
        read.append(values)
    header = header._replace(decimal=table_mark, kinds=kinds, left_out=left_out, notes=notes)
    return make_rows(zip(*read), header, lines)


def looks_like_codes(words: set[str]) -> bool:
    """Whether NA would be at home among these words, as it is beside EU and AS."""
    others = words - {"", "NA"}
    codes = [text for text in others - _NOT_CODES if re.fullmatch("[A-Z]{2,4}", text)]
    return 2 * len(codes) > len(others)


def _without_gaps(values: Sequence[object]) -> Sequence[Any]:
    return values if all_numbers([values]) else [value for value in values if value is not None]


def _markers(cells: Sequence[object], told: Told) -> Sequence[str]:
    """What marks a gap in a column of text."""
    if told.missing is not None:
        return told.missing
    words = set(map(word, set(cells)))
    if "NA" in words and looks_like_codes(words):
        return [marker for marker in MARKERS if marker != "NA"]
    return list(MARKERS)


def _is_numeric(name: str, cells: Sequence[object], plain: bool, told: Told) -> bool:
    """A stray word among numbers leaves the column numeric, so that reading it stops there."""
    if name in told.categorical or name in told.numeric:
        return name in told.numeric
    if plain and not names_an_id(name):  # the usual column, settled quickly
        return "." in str(cells[0]) or not _are_padded(cells)
    said = {}  # the cells that are not gaps, each as tidy text
    for cell in set(cells):
        text = word(cell)
        if text not in (told.missing or ()) and text.lower() not in GAPS_AMONG_NUMBERS:
            said[cell] = text
    texts = [said[cell] for cell in cells if cell in said]
    if texts and (identifiers.are_a_few_ids(name, texts) or _are_codes(texts, told)):
        return False
    strays = {said[cell] for cell in said if isinstance(cell, str) and not is_number(said[cell])}
    words = [text for text in texts if text in strays]
    numbers = [text for text in texts if text not in strays]
    if not words or _have_units(words):
        return True
    if len(words) > len(numbers) or names_an_id(name):
        return False
    if len(words) <= max(2, len(numbers) / 10) or words[0].startswith("#"):  # as in #DIV/0!
        return True
    # Grades such as 1, 2, 3+ are text, and so are ticket numbers of which many have letters.
    return len(set(numbers)) > 10 and len(strays) <= 10


def _have_units(words: list[str]) -> bool:
    """Whether these are measurements, as 2.5 cm is. Sizes such as 8 GB, which recur, are not."""
    if not all(re.fullmatch(r"-?[\d.,]+ ?[^\d\s]{1,6}", text) for text in words):
        return False
    if any(re.match(r"-?\d+[.,]\d", text) for text in words):
        return True
    units = {text.lstrip("-0123456789 ") for text in words}
    return len(units) == 1 and mostly_different(words)


def _are_padded(cells: Sequence[object]) -> bool:
    """Whether leading zeros make codes. Short ones that hardly recur are amounts: 007, 142, 063."""
    texts = set(map(str, set(cells)))
    padded = [text for text in texts if text[0] == "0" and text != "0"]
    if not padded or not all(map(str.isdecimal, texts)):
        return False
    return max(map(len, padded)) > 4 or not mostly_different(cells)


def _are_codes(texts: list[str], told: Told) -> bool:
    """Whether texts that could all be numbers are not: 02139, or (1) and (2), or 25/12 and 2/1."""
    if _are_padded(texts):
        return True
    if all(text[0] == "(" and text[1:-1].isdecimal() for text in texts):
        return True
    if told.convert is not float:  # in an exercise, 3/2 is a fraction
        return False
    if not all("/" in text and re.fullmatch(r"\d{1,9}/\d{1,9}", text) for text in texts):
        return False
    pairs = [map(int, text.split("/")) for text in texts]
    return any(a >= b or gcd(a, b) > 1 for a, b in pairs) or not all(map(is_number, texts))
