"""A document as plain text, with aligned columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from .blocks import Block


def plain_text(blocks: Sequence[Block]) -> str:
    lines = [line for block in blocks for line in _lines(block)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def width(text: str) -> int:
    """How many cells of a terminal the text takes: two for a Chinese character."""
    if text.isascii():
        return len(text)
    cells = 0
    for c in text:
        if not combining(c):
            cells += 2 if east_asian_width(c) in "WF" else 1
    return cells


def _lines(block: Block) -> list[str]:
    if block.picture:
        return []
    if block.kind == "heading":
        return ["", *block.head]
    if block.kind == "line":
        return ["".join(block.head)]
    if block.kind == "table":
        return _table(block.head, block.rows)
    return _matrix(block.head[0], block.rows)


def _table(head: list[str], rows: Sequence[list[str]]) -> list[str]:
    top, *body = _aligned([head, *rows])
    rule = "-" * max(map(width, [top, *body]))
    indented = ["  " + line for line in (top, rule, *body)]
    return ["", *indented, ""]


def _matrix(name: str, rows: Sequence[list[str]]) -> list[str]:
    lead = f"  {name} = "
    lines = []
    for row in _aligned(rows, right=True):
        lines.append(f"{lead}[ {row} ]")
        lead = " " * width(lead)
    return [*lines, ""]


def _aligned(rows: Sequence[list[str]], right: bool = False) -> list[str]:
    """Rows padded into columns. Columns of numbers are set to the right."""
    full = [row for row in rows if len(row) == len(rows[0])]
    columns = list(zip(*full))
    widths = [max(map(width, column)) for column in columns]
    to_right = [right or _all_numbers(column[1:]) for column in columns]
    lines = []
    for row in rows:
        if len(row) == len(columns):
            cells = map(_padded, row, widths, to_right)
            lines.append("  ".join(cells).rstrip())
        else:
            lines.append(row[0])
    return lines


def _all_numbers(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(r"[-+≈\d.,/%e]*", cell) for cell in cells)


def _padded(cell: str, size: int, right: bool) -> str:
    gap = " " * (size - width(cell))
    return gap + cell if right else cell + gap
