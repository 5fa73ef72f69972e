"""A page of headings, lines, tables and matrices, written as text, Markdown, HTML or LaTeX.

Every piece is plain text and is escaped by each writer, so a label can never become markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from .wording import Math, printable


class Block(NamedTuple):
    """A "heading" or "line" has its pieces in `head`. A "table" or "matrix" has rows too."""

    kind: str
    head: list[str]
    rows: Sequence[list[str]] = ()
    mark: str = ""  # a class for the HTML element


class Document:
    """Blocks, in order."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []

    def heading(self, text: str) -> None:
        self.blocks.append(Block("heading", _tidy([text])))

    def line(self, *pieces: object) -> None:
        self.blocks.append(Block("line", _tidy(pieces)))

    def table(
        self, head: Sequence[object], rows: Iterable[Sequence[object]], mark: str = ""
    ) -> None:
        """A row with a single cell spans the table."""
        self.blocks.append(Block("table", _tidy(head), list(map(_tidy, rows)), mark))

    def matrix(self, name: str, rows: Iterable[Sequence[str]]) -> None:
        self.blocks.append(Block("matrix", [Math(name)], [list(map(Math, row)) for row in rows]))

    def to_text(self) -> str:
        lines: list[str] = []
        for kind, head, rows, _ in self.blocks:
            if kind == "heading":
                lines += ["", *head]
            elif kind == "line":
                lines.append("".join(head))
            elif kind == "table":
                top, *body = _aligned([head, *rows])
                rule = "-" * max(map(width, [top, *body]))
                lines += ["", *("  " + line for line in (top, rule, *body)), ""]
            else:
                lead = f"  {head[0]} = "
                for i, line in enumerate(_aligned(rows, right=True)):
                    lines.append(f"{' ' * width(lead) if i else lead}[ {line} ]")
                lines.append("")
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")

    def to_markdown(self) -> str:
        parts = []
        for kind, head, rows, _ in self.blocks:
            if kind in ("heading", "line"):
                parts.append("### " * (kind == "heading") + _markdown("".join(head)))
                continue
            top = head if kind == "table" else [head[0], *[""] * (len(rows[0]) - 1)]
            grid = [[*map(_markdown, row), *[""] * (len(top) - len(row))] for row in (top, *rows)]
            grid.insert(1, ["---"] * len(top))
            parts.append("\n".join("| " + " | ".join(row) + " |" for row in grid))
        return "\n\n".join(parts) + "\n"

    def to_html(self) -> str:
        from html import escape

        parts = []
        for kind, head, rows, mark in self.blocks:
            if kind in ("heading", "line"):
                tag = "h4" if kind == "heading" else "p"
                parts.append(f"<{tag}>{escape(''.join(head))}</{tag}>")
                continue
            columns = len(head) if kind == "table" else len(rows[0])
            top = _html_row("th", list(map(escape, head)), columns)
            body = "".join(_html_row("td", list(map(escape, row)), columns) for row in rows)
            parts.append(
                f'<table class="{mark or kind}"><thead>{top}</thead><tbody>{body}</tbody></table>'
            )
        return "<div>" + "\n".join(parts) + "</div>"

    def to_latex(self) -> str:
        from .latex import typeset

        return typeset([(block.kind, block.head, block.rows) for block in self.blocks])

    def __str__(self) -> str:
        return self.to_text()


class Shown:
    """Something that prints, and displays in a notebook, as its document."""

    def document(self) -> Document:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.document().to_text()

    def _repr_html_(self) -> str:
        return self.document().to_html()


def width(text: str) -> int:
    """How many cells of a terminal the text takes: two for a Chinese character."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _tidy(pieces: Iterable[object]) -> list[str]:
    return [Math(printable(p)) if isinstance(p, Math) else printable(p) for p in pieces]


def _aligned(rows: Sequence[list[str]], right: bool = False) -> list[str]:
    """Rows padded into columns. Columns of numbers are set to the right."""
    full = [row for row in rows if len(row) == len(rows[0])]
    widths = [max(map(width, column)) for column in zip(*full)]
    numeric = [all(re.fullmatch(r"[-+≈\d.,/%e]*", c) for c in column[1:]) for column in zip(*full)]
    lines = []
    for row in rows:
        gaps = [" " * (size - width(cell)) for cell, size in zip(row, widths)]
        cells = [
            gap + c if right or flush else c + gap for c, gap, flush in zip(row, gaps, numeric)
        ]
        lines.append("  ".join(cells).rstrip() if len(row) == len(widths) else row[0])
    return lines


def _markdown(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;")
    text = re.sub(r"([\\`*_\[\]|#$~]|^>|^[-+](?= ))", r"\\\1", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)


def _html_row(tag: str, cells: list[str], columns: int) -> str:
    span = f' colspan="{columns}"' * (len(cells) < columns)
    return "<tr>" + "".join(f"<{tag}{span}>{cell}</{tag}>" for cell in cells) + "</tr>"
