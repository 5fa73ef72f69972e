"""A document as LaTeX. pdflatex compiles any of them; for Chinese to be printed, use xelatex."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .wording import Math

_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ", "0123456789+-T"))
_LOWERED = dict(zip("₀₁₂ᵢⱼₖ", "012ijk"))
_SYMBOLS = {
    **{c: "{}^{" + plain + "}" for c, plain in _RAISED.items()},
    **{c: "{}_{" + plain + "}" for c, plain in _LOWERED.items()},
    "·": r"\cdot ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "≈": r"\approx ",
    "←": r"\leftarrow ",
    "…": r"\dots ",
    "α": r"\alpha ",
    "η": r"\eta ",
    "ω": r"\omega ",
    "Σ": r"\Sigma ",
    "½": r"\tfrac12 ",
    "−": "-",
    "<": "<",
    ">": ">",
    "|": "|",
    "*": r"{\ast}",
}
_ESCAPES = {
    **{c: "\\" + c for c in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",
    "]": "{]}",
    "`": "{`}",
    '"': "{''}",
    **{c: f"${symbol}$" for c, symbol in _SYMBOLS.items()},
}
_ACCENTED = set("àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÄÅÇÈÉÑÓÖØÚÜ")
_TOKEN = (
    r"(?P<top>\d+)/(?P<bottom>\d+)"  # 2/3
    r"|(?P<number>\d[\d.]*)(?:e(?P<power>[-+]\d+))?"  # 1.5e-07
    r"|(?P<letter>[A-Za-z])(?:(?P<index>\d+)|_(?P<sub>[a-z]))?(?![A-Za-z\d_])"  # x, x1, S_w
    r"|[A-Za-z][\w]*"  # a word
    r"|."
)


def typeset(blocks: Sequence[tuple[str, list[str], Sequence[list[str]]]]) -> str:
    """The whole document."""
    body = "\n\n".join(_block(*block) for block in blocks)
    widest = max((_table_width(head, rows) for _, head, rows in blocks if rows), default=0)
    paper = max(21, min(500, 5 + widest // 6))  # in cm: the page grows to hold the widest table
    preamble = _page_setup(paper) + _foreign_setup(body)
    return "\n".join([*preamble, r"\begin{document}", "", body, "", r"\end{document}", ""])


def _table_width(head: list[str], rows: Sequence[list[str]]) -> int:
    """In characters."""
    full = [row for row in (head, *rows) if len(row) == len(rows[0])]
    return sum(max(map(len, column)) + 3 for column in zip(*full))


def _page_setup(paper: int) -> list[str]:
    return [
        r"\documentclass{article}",
        rf"\usepackage[margin=2cm,paperwidth={paper}cm,paperheight=29.7cm]{{geometry}}",
        r"\usepackage{amsmath,longtable,tikz}",
        r"\setlength{\parindent}{0pt}\setlength{\parskip}{4pt}\raggedright",
        r"\renewcommand{\arraystretch}{1.5}\setcounter{MaxMatrixCols}{20}\setcounter{LTchunksize}{999}",
    ]


def _foreign_setup(body: str) -> list[str]:
    """pdflatex has no font for some characters, and prints their code points instead."""
    foreign = sorted({c for c in body if not c.isascii()} - _ACCENTED)
    if not foreign:
        return []
    lines = [r"\ifdefined\Umathcode\IfFileExists{ctex.sty}{\usepackage{ctex}}{}\else"]
    for c in foreign:
        code = f"{ord(c):04X}"
        lines.append(r"\DeclareUnicodeCharacter{" + code + "}{{[U+" + code + "]}}")
    return [*lines, r"\fi"]


def _block(kind: str, head: list[str], rows: Sequence[list[str]]) -> str:
    if kind == "figure":
        return f"\\begin{{center}}\n{head[0]}\n\\end{{center}}"
    if kind == "heading":
        return rf"\subsection*{{{_piece(head[0])}}}"
    if kind == "line":
        return "".join(map(_piece, head))
    if kind == "matrix":
        cells = " \\\\\n".join(" & ".join(map(_math, row)) for row in rows)
        return f"\\[ {_math(head[0])} = \\begin{{pmatrix}}\n{cells}\n\\end{{pmatrix}} \\]"
    return _table(head, rows)


def _table(head: list[str], rows: Sequence[list[str]]) -> str:
    columns = len(head)
    lines = [rf"\begin{{longtable}}{{{'l' * columns}}} \hline"]
    lines.append(_row(head, columns) + r" \\ \hline")
    lines += [_row(row, columns) + r" \\" for row in rows]
    lines.append(r"\hline \end{longtable}")
    return "\n".join(lines)


def _row(cells: list[str], columns: int) -> str:
    if len(cells) == columns:
        return " & ".join(map(_piece, cells))
    return rf"\multicolumn{{{columns}}}{{c}}{{{_piece(cells[0])}}}"


def _piece(text: str) -> str:
    return f"${_math(text)}$" if isinstance(text, Math) and text else as_text(text)


def as_text(text: str) -> str:
    escaped = "".join(_ESCAPES.get(c, c) for c in text).replace("--", "-{}-")
    return re.sub(r"\bS\\_([wb])\b", r"$S_\1$", escaped)


def _math(text: str) -> str:
    return re.sub(_TOKEN, _token, text, flags=re.ASCII)


def _token(found: re.Match[str]) -> str:
    if found["top"]:
        return rf"\tfrac{{{found['top']}}}{{{found['bottom']}}}"
    if found["power"]:
        return rf"{found['number']}\times10^{{{int(found['power'])}}}"
    below = found["index"] or found["sub"]
    if below:
        return f"{found['letter']}_{{{below}}}"
    token = found[0]
    if token == " " and _beside_a_word(found):
        return r"\,"
    if found["number"] or found["letter"] or token in "+-=(),/ ":
        return token
    return _SYMBOLS.get(token) or rf"\text{{{as_text(token)}}}"


def _beside_a_word(found: re.Match[str]) -> bool:
    before = found.string[: found.start()][-2:]
    after = found.string[found.end() :][:2]
    return any(len(side) == 2 and side.isalpha() for side in (before, after))
