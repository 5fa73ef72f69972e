"""Changing what is known about a table's columns, after it has been read."""

from __future__ import annotations

from .kinds import Kind
from .rows import Header, RawRows, Row, make_rows
from .schema import Schema


def header_of(rows: RawRows) -> Header:
    """The header of these rows, or one for plain numbers."""
    if type(rows[0]) is Row and len(rows[0].header.kinds) == len(rows[0]):
        return rows[0].header
    width = len(rows[0])
    return Schema.plain(width).header._replace(kinds=[Kind()] * width)


def under(header: Header, rows: RawRows) -> list[Row]:
    """The same cells, from the same lines, under another header."""
    return make_rows(rows, header, [getattr(row, "line", 0) for row in rows])
