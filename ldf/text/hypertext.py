"""A document as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from .blocks import Block

_STYLE = (
    "body{font:16px/1.5 sans-serif;max-width:60em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin:.8em 0}td,th{padding:.1em .7em;text-align:left}"
    "thead{border-bottom:1px solid}figure{margin:1em 0}svg{max-width:100%;height:auto}"
)


def fragment(blocks: Sequence[Block]) -> str:
    """A notebook's MathJax is told to leave it alone."""
    body = "\n".join(map(_block, blocks))
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def page(blocks: Sequence[Block], title: str, lang: str) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title>'
    head += f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
    return f'<!DOCTYPE html>\n<html lang="{lang}">{head}\n{fragment(blocks)}</html>\n'


def _escaped(text: str) -> str:
    """Each $ gets an element to itself, so that no two of them enclose a formula."""
    return escape(text).replace("$", "<span>$</span>")


def _block(block: Block) -> str:
    if block.picture:
        return f"<figure>{block.picture.to_svg()}</figure>"
    head = list(map(_escaped, block.head))
    if block.kind == "heading":
        return f"<h4>{''.join(head)}</h4>"
    if block.kind == "line":
        return f"<p>{''.join(head)}</p>"
    columns = block.columns
    top = _row("th", head, columns)
    body = "".join(_row("td", list(map(_escaped, row)), columns) for row in block.rows)
    mark = block.mark or block.kind
    return f'<table class="{mark}"><thead>{top}</thead><tbody>{body}</tbody></table>'


def _row(tag: str, cells: list[str], columns: int) -> str:
    span = f' colspan="{columns}"' if len(cells) < columns else ""
    return "<tr>" + "".join(f"<{tag}{span}>{cell}</{tag}>" for cell in cells) + "</tr>"
