"""A page of headings, lines, tables and matrices, written as text, Markdown, HTML or LaTeX.

Every piece is plain text and is escaped by each writer, so a label can never become markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol
from unicodedata import combining, east_asian_width

from .language import check_language, pieces, translated
from .wording import Math, printable

_STYLE = (
    "body{font:16px/1.5 sans-serif;max-width:60em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin:.8em 0}td,th{padding:.1em .7em;text-align:left}"
    "thead{border-bottom:1px solid}figure{margin:1em 0}svg{max-width:100%;height:auto}"
)


class Picture(Protocol):
    """A figure, as a document needs it."""

    def to_svg(self) -> str: ...

    def to_tikz(self) -> str: ...


class Block(NamedTuple):
    """A "heading" or "line" has its pieces in `head`. A "table" or "matrix" has rows too."""

    kind: str
    head: list[str]
    rows: Sequence[list[str]] = ()
    mark: str = ""  # a class for the HTML element
    picture: Picture | None = None  # of a "figure", whose head is its title


class Document:
    """Blocks, in order. Each Sentence is put into the document's language as it is added."""

    def __init__(self, lang: str = "en", names: Iterable[str] = ()) -> None:
        check_language(lang)
        self.names = list(names)  # the user's own, which stay text inside mathematics
        self.lang = lang
        self.blocks: list[Block] = []

    def heading(self, text: str) -> None:
        self.blocks.append(Block("heading", self._cells([text])))

    def line(self, *texts: object) -> None:
        parts = [piece for text in texts for piece in pieces(text, self.lang)]
        self.blocks.append(Block("line", list(map(_tidy, parts))))

    def paragraph(self, text: str) -> None:
        """Text that is not the user's, whose line breaks are meant."""
        for line in translated(text, self.lang).split("\n"):
            self.line(line)

    def table(
        self, head: Sequence[object], rows: Iterable[Sequence[object]], mark: str = ""
    ) -> None:
        """A row with a single cell spans the table."""
        self.blocks.append(Block("table", self._cells(head), list(map(self._cells, rows)), mark))

    def matrix(self, name: str, rows: Iterable[Sequence[str]]) -> None:
        head: list[str] = [Math(cell) for cell in self._cells([name])]
        self.blocks.append(Block("matrix", head, [list(map(Math, row)) for row in rows]))

    def figure(self, title: str, picture: Picture) -> None:
        """Plain text leaves it out."""
        self.blocks.append(Block("figure", self._cells([title]), picture=picture))

    def extend(self, other: Document) -> None:
        self.blocks += other.blocks
        self.names += other.names

    def _cells(self, texts: Iterable[object]) -> list[str]:
        """A text that has any mathematics in it is set as mathematics."""
        cells = []
        for text in texts:
            parts = list(map(_tidy, pieces(text, self.lang)))
            cell = "".join(parts)
            cells.append(Math(cell) if any(isinstance(part, Math) for part in parts) else cell)
        return cells

    def to_text(self) -> str:
        lines = [line for block in self.blocks for line in _text_lines(block)]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")

    def to_markdown(self) -> str:
        return "\n\n".join(map(_markdown_block, self.blocks)) + "\n"

    def to_html(self) -> str:
        """A fragment. A notebook's MathJax is told to leave it alone."""
        body = "\n".join(map(_html_block, self.blocks))
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'

    def to_latex(self) -> str:
        from .latex import typeset

        blocks = []
        for block in self.blocks:
            head = [block.picture.to_tikz()] if block.picture else block.head
            blocks.append((block.kind, head, block.rows))
        return typeset(blocks, self.names)

    def to_page(self, title: str) -> str:
        """A whole HTML page, to read or to print."""
        from html import escape

        head = f'<meta charset="utf-8"><title>{escape(self._cells([title])[0])}</title>'
        head += f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        return f'<!DOCTYPE html>\n<html lang="{self.lang}">{head}\n{self.to_html()}</html>\n'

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


class Sheet(Shown):
    """The same in either language, and in four formats."""

    title = "ldf"  # of its HTML page

    def document(self, lang: str = "en") -> Document:
        raise NotImplementedError

    def to_text(self, lang: str = "en") -> str:
        """Plain text, with aligned columns."""
        return self.document(lang).to_text()

    def to_markdown(self, lang: str = "en") -> str:
        """Markdown with pipe tables."""
        return self.document(lang).to_markdown()

    def to_latex(self, lang: str = "en") -> str:
        """A whole LaTeX document."""
        return self.document(lang).to_latex()

    def to_html(self, lang: str = "en") -> str:
        """A whole page."""
        return self.document(lang).to_page(self.title)


def width(text: str) -> int:
    """How many cells of a terminal the text takes: two for a Chinese character."""
    if text.isascii():
        return len(text)
    cells = 0
    for c in text:
        if not combining(c):
            cells += 2 if east_asian_width(c) in "WF" else 1
    return cells


def _tidy(piece: object) -> str:
    return Math(printable(piece)) if isinstance(piece, Math) else printable(piece)


def _text_lines(block: Block) -> list[str]:
    if block.picture:
        return []
    if block.kind == "heading":
        return ["", *block.head]
    if block.kind == "line":
        return ["".join(block.head)]
    if block.kind == "table":
        return _text_table(block.head, block.rows)
    return _text_matrix(block.head[0], block.rows)


def _text_table(head: list[str], rows: Sequence[list[str]]) -> list[str]:
    top, *body = _aligned([head, *rows])
    rule = "-" * max(map(width, [top, *body]))
    indented = ["  " + line for line in (top, rule, *body)]
    return ["", *indented, ""]


def _text_matrix(name: str, rows: Sequence[list[str]]) -> list[str]:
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


def _columns(block: Block) -> int:
    """A matrix has only its name for a head, so its columns are counted in a row."""
    return len(block.head) if block.kind == "table" else len(block.rows[0])


def _markdown_block(block: Block) -> str:
    if block.picture:
        from base64 import b64encode

        data = b64encode(block.picture.to_svg().encode()).decode()
        return f"![{_markdown(block.head[0])}](data:image/svg+xml;base64,{data})"
    if block.kind == "heading":
        return "### " + _markdown("".join(block.head))
    if block.kind == "line":
        return _markdown("".join(block.head))
    columns = _columns(block)
    top = _markdown_row(block.head, columns)
    rule = _markdown_row(["---"] * columns, columns)
    body = [_markdown_row(row, columns) for row in block.rows]
    return "\n".join([top, rule, *body])


def _markdown_row(row: list[str], columns: int) -> str:
    cells = list(map(_markdown, row))
    cells += [""] * (columns - len(row))
    return "| " + " | ".join(cells) + " |"


def _markdown(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;")
    text = re.sub(r"([\\`*_\[\]|#$~]|^>|^[-+](?= ))", r"\\\1", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)


def _html(text: str) -> str:
    """Each $ gets an element to itself, so that no two of them enclose a formula."""
    from html import escape

    return escape(text).replace("$", "<span>$</span>")


def _html_block(block: Block) -> str:
    if block.picture:
        return f"<figure>{block.picture.to_svg()}</figure>"
    head = list(map(_html, block.head))
    if block.kind == "heading":
        return f"<h4>{''.join(head)}</h4>"
    if block.kind == "line":
        return f"<p>{''.join(head)}</p>"
    columns = _columns(block)
    top = _html_row("th", head, columns)
    body = "".join(_html_row("td", list(map(_html, row)), columns) for row in block.rows)
    mark = block.mark or block.kind
    return f'<table class="{mark}"><thead>{top}</thead><tbody>{body}</tbody></table>'


def _html_row(tag: str, cells: list[str], columns: int) -> str:
    span = f' colspan="{columns}"' if len(cells) < columns else ""
    return "<tr>" + "".join(f"<{tag}{span}>{cell}</{tag}>" for cell in cells) + "</tr>"
