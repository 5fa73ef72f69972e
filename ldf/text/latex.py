"""A document as LaTeX. pdflatex compiles any of them; for Chinese to be printed, use xelatex."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .wording import Math

_SYMBOLS = {
    **dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ", (f"{{}}^{{{c}}}" for c in "0123456789+-T"))),
    **dict(zip("₀₁₂ᵢⱼₖ", (f"{{}}_{{{c}}}" for c in "012ijk"))),
    **dict(zip("·≤≥≈←…", (rf"\{w} " for w in ("cdot", "le", "ge", "approx", "leftarrow", "dots")))),
    **dict(zip("αηωΣ", (rf"\{word} " for word in ("alpha", "eta", "omega", "Sigma")))),
    **{"½": r"\tfrac12 ", "−": "-", "<": "<", ">": ">", "|": "|", "*": r"{\ast}"},
}
_ESCAPES = {
    **{c: "\\" + c for c in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"[": "{[}", "]": "{]}", "`": "{`}", '"': "{''}"},
    **{c: f"${symbol}$" for c, symbol in _SYMBOLS.items()},
}
_ACCENTED = set("àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÄÅÇÈÉÑÓÖØÚÜ")
_TOKEN = (
    r"(?P<top>\d+)/(?P<bottom>\d+)|(?P<number>\d[\d.]*)(?:e(?P<power>[-+]\d+))?"
    r"|(?P<letter>[A-Za-z])(?:(?P<index>\d+)|_(?P<sub>[a-z]))?(?![A-Za-z\d_])|[A-Za-z][\w]*|."
)


def typeset(blocks: Sequence[tuple[str, list[str], Sequence[list[str]]]]) -> str:
    """The whole document."""
    body = "\n\n".join(_block(*block) for block in blocks)
    foreign = sorted({c for c in body if not c.isascii()} - _ACCENTED)
    grids = (
        [row for row in (head, *rows) if len(row) == len(rows[0])]
        for _, head, rows in blocks
        if rows
    )
    widest = max((sum(max(map(len, column)) + 3 for column in zip(*g)) for g in grids), default=0)
    paper = max(21, min(500, 5 + widest // 6))  # in cm: the page grows to hold the widest table
    preamble = [
        r"\documentclass{article}",
        rf"\usepackage[margin=2cm,paperwidth={paper}cm,paperheight=29.7cm]{{geometry}}",
        r"\usepackage{amsmath,longtable}",
        r"\setlength{\parindent}{0pt}\setlength{\parskip}{4pt}\raggedright",
        r"\renewcommand{\arraystretch}{1.5}\setcounter{MaxMatrixCols}{20}\setcounter{LTchunksize}{999}",
    ]
    if foreign:  # pdflatex has no font for these, and prints their code points instead
        preamble += [
            r"\ifdefined\Umathcode\IfFileExists{ctex.sty}{\usepackage{ctex}}{}\else",
            *(
                rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{{{[U+{ord(c):04X}]}}}}"
                for c in foreign
            ),
            r"\fi",
        ]
    return "\n".join([*preamble, r"\begin{document}", "", body, "", r"\end{document}", ""])


def _block(kind: str, head: list[str], rows: Sequence[list[str]]) -> str:
    if kind == "heading":
        return rf"\subsection*{{{_piece(head[0])}}}"
    if kind == "line":
        return "".join(map(_piece, head))
    if kind == "matrix":
        cells = " \\\\\n".join(" & ".join(map(_math, row)) for row in rows)
        return f"\\[ {_math(head[0])} = \\begin{{pmatrix}}\n{cells}\n\\end{{pmatrix}} \\]"
    top, *lines = [
        " & ".join(map(_piece, row))
        if len(row) == len(head)
        else rf"\multicolumn{{{len(head)}}}{{c}}{{{_piece(row[0])}}}"
        for row in (head, *rows)
    ]
    opening = rf"\begin{{longtable}}{{{'l' * len(head)}}} \hline"
    ending = r"\hline \end{longtable}"
    return "\n".join([opening, top + r" \\ \hline", *(x + r" \\" for x in lines), ending])


def _piece(text: str) -> str:
    return f"${_math(text)}$" if isinstance(text, Math) and text else _text(text)


def _text(text: str) -> str:
    escaped = "".join(_ESCAPES.get(c, c) for c in text).replace("--", "-{}-")
    return re.sub(r"\bS\\_([wb])\b", r"$S_\1$", escaped)


def _math(text: str) -> str:
    def token(found: re.Match[str]) -> str:
        if found["top"]:
            return rf"\tfrac{{{found['top']}}}{{{found['bottom']}}}"
        if found["number"]:
            return found["number"] + (
                rf"\times10^{{{int(found['power'])}}}" if found["power"] else ""
            )
        if found["letter"]:
            below = found["index"] or found["sub"]
            return found["letter"] + (f"_{{{below}}}" if below else "")
        if found[0] in "+-=(),/ ":
            around = text[: found.start()][-2:], text[found.end() :][:2]
            between_words = found[0] == " " and any(len(t) == 2 and t.isalpha() for t in around)
            return r"\," if between_words else found[0]
        return _SYMBOLS.get(found[0]) or rf"\text{{{_text(found[0])}}}"

    return re.sub(_TOKEN, token, text, flags=re.ASCII)
