"""Rows that come from one subject: those that the user groups, or that a column gives away.

If each child is measured four times, then a child's name fixes its sex. A model that is tested on
children whom it has met gets every row right, and has learnt nothing about the next child.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..inputs.cells import matches, plain_cells
from ..inputs.identifiers import names_a_subject
from ..inputs.kinds import Kind
from ..inputs.rows import Header, Row, as_list, make_rows, place, positions
from ..inputs.schema import Schema

NAMED = 4  # subjects, at least, in a column whose name says what it is
UNNAMED = 8  # and in any other
FEW_ROWS = 10  # of each subject, on average, where they look like repeated measurements
SLIPS = 0.1  # a column fixes the label if it leaves at most this part of the errors of chance


class Grouped(NamedTuple):
    """A table, and the group of each row."""

    rows: list[Any]  # their header leaves out the column that names the groups
    groups: Sequence[Hashable] = ()
    name: str = ""  # of that column, if there is one


def grouped(rows: list[Any], labels: list[Hashable], groups: object) -> Grouped:
    """`groups` is a value for each row; a column's name; None, to look for one; or False."""
    if groups is False:
        return Grouped(rows)
    if groups is None:
        return _by_subject(rows, labels)
    header = _header(rows)
    if not isinstance(groups, str):
        return _by_values(rows, header, groups)
    (j,) = positions([groups], header.names)
    values = _subjects(rows, j)
    if None in values:
        where = place(rows, values.index(None))
        raise InputError(f"{where}, column {header.names[j]!r}: the group is missing")
    return Grouped(_without(rows, header, [j], "it names the groups"), values, header.names[j])


def _by_values(rows: list[Any], header: Header, groups: object) -> Grouped:
    values = list(plain_cells(as_list(groups, "groups")))
    if len(values) != len(rows):
        raise InputError(f"X has {len(rows):,} rows but groups has {len(values):,} values")
    for i, value in enumerate(values):
        if value is None or value != value:
            raise InputError(f"groups[{i}] is {value!r:.40}; each row needs a name or a number")
    same = [j for j, kind in enumerate(header.kinds) if _holds(rows, j, kind, values)]
    if not same or len(same) == len(header.names):
        return Grouped(rows, values)
    name = header.names[same[0]]
    return Grouped(_without(rows, header, same, "it names the groups"), values, name)


def _holds(rows: list[Any], j: int, kind: Kind, groups: list[Hashable]) -> bool:
    """Whether column j has these numbers, or a word of its own for each group."""
    if not kind.text:
        return all(row[j] == group for row, group in zip(rows, groups))
    words = [row[j] for row in rows]
    return len(set(words)) == len(set(groups)) == len(set(zip(words, groups)))


def _by_subject(rows: list[Any], labels: list[Hashable]) -> Grouped:
    """Grouped by the coarsest column that looks like a subject's name and fixes the label.

    Where that is certain, the column is left out too. In doubt only the validation changes.
    """
    if type(rows[0]) is not Row:
        return Grouped(rows)
    header = rows[0].header
    found = {}
    certain = []
    for j, (name, kind) in enumerate(zip(header.names, header.kinds)):
        named = names_a_subject(name) or name in header.left_out
        if not (named or kind.text):
            continue
        values = _subjects(rows, j)
        distinct = set(values) - {None}
        if len(distinct) < (NAMED if named else UNNAMED) or not _fixes(values, labels):
            continue
        coded = all(matches(r"\D+\d+", str(value)) for value in distinct)  # S01, S02
        few_rows = len(rows) <= FEW_ROWS * len(distinct)
        if not (named or coded or few_rows):
            continue
        if named or (coded and few_rows):
            certain.append(j)
        found[j] = [(i,) if value is None else value for i, value in enumerate(values)]
    if not found:
        return Grouped(rows)
    j = min(certain or found, key=lambda j: len(set(found[j])))
    if len({*header.left_out, *(header.names[k] for k in certain)}) < len(header.names):
        rows = _without(rows, header, certain, "it names a subject, and fixes the label")
    return Grouped(rows, found[j], header.names[j])


def _fixes(values: list[Hashable], labels: list[Hashable]) -> bool:
    """Whether each value keeps to one label, each class has several, and it is not by chance."""
    known = [(value, label) for value, label in zip(values, labels) if value is not None]
    usual: dict[Hashable, int] = {}  # how often each value has its commonest label
    for (value, _), times in Counter(known).most_common():
        usual.setdefault(value, times)
    sizes = Counter(label for _, label in known)
    repeats = len(known) - len(usual)
    by_chance = repeats * (1 - max(sizes.values()) / len(known))
    errors = len(known) - sum(usual.values())
    return len(usual) >= 2 * len(sizes) and by_chance >= 3 and errors <= SLIPS * by_chance


def _subjects(rows: list[Any], j: int) -> list[Hashable]:
    """Column j, with each word in its usual spelling."""
    slips = _header(rows).kinds[j].slips
    return [slips.get(row[j], row[j]) for row in rows]


def _header(rows: list[Any]) -> Header:
    """The header of these rows, or one for plain numbers."""
    if type(rows[0]) is Row and len(rows[0].header.kinds) == len(rows[0]):
        return rows[0].header
    width = len(rows[0])
    return Schema.plain(width).header._replace(kinds=[Kind()] * width)


def _without(rows: list[Any], header: Header, columns: list[int], why: str) -> list[Any]:
    """The same rows, under a header that leaves these columns out."""
    if not columns:
        return rows
    left_out = {**header.left_out, **{header.names[j]: why for j in columns}}
    lines = [getattr(row, "line", 0) for row in rows]
    return make_rows(rows, header._replace(left_out=left_out), lines)
