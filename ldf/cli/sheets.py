"""Where a sheet goes, and in which format."""

from __future__ import annotations

from argparse import Namespace
from typing import Callable

from ..text.document import Document
from ..text.files import format_for, write_text
from .console import say

_FORMATS = {
    ".txt": "text",
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
}


def form(args: Namespace) -> str:
    """The format that the options ask for."""
    return format_for(args.output, _FORMATS, "json" if args.json else args.format)


def write(document: Document, title: str, args: Namespace) -> None:
    """Send a document out in any format but JSON."""
    writers: dict[str, Callable[[], str]] = {
        "text": document.to_text,
        "markdown": document.to_markdown,
        "latex": document.to_latex,
        "html": lambda: document.to_page(title),
    }
    deliver(writers[form(args)](), args)


def deliver(written: str, args: Namespace) -> None:
    """To the file that -o names, or else to standard output."""
    if args.output or form(args) != "text":
        write_text(args.output or "-", written.rstrip("\n") + "\n")
    else:
        say(written)
