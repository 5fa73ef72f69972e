"""A document as Markdown, with pipe tables."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence

from .blocks import Block


def markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: Block) -> str:
    if block.picture:
        data = b64encode(block.picture.to_svg().encode()).decode()
        return f"![{_escaped(block.head[0])}](data:image/svg+xml;base64,{data})"
    if block.kind == "heading":
        return "### " + _escaped("".join(block.head))
    if block.kind == "line":
        return _escaped("".join(block.head))
    columns = block.columns
    top = _row(block.head, columns)
    rule = _row(["---"] * columns, columns)
    body = [_row(row, columns) for row in block.rows]
    return "\n".join([top, rule, *body])


def _row(row: list[str], columns: int) -> str:
    cells = list(map(_escaped, row))
    cells += [""] * (columns - len(row))
    return "| " + " | ".join(cells) + " |"


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;")
    text = re.sub(r"([\\`*_\[\]|#$~]|^>|^[-+](?= ))", r"\\\1", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)
