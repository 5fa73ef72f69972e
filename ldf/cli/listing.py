"""`ldf list`: every name, with its options, its summary and where it comes from."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from .. import datasets
from ..errors import PluginError
from ..plugins import registry
from ..plugins.options import REQUIRED, defaults
from ..plugins.traits import first_line
from ..text.options import spell
from ..text.wording import printable
from .console import say, say_json

_TITLES = {"solver": "Solvers", "strategy": "Strategies", "features": "Feature maps"}


def list_all(args: Namespace) -> None:
    """A plugin that is broken, shadowed or in a clash is listed too, and says so."""
    found = {kind: [_described(kind, e) for e in registry.entries(kind)] for kind in _TITLES}
    auto = "Choose among linear, quadratic and rbf, and C, by inner validation."
    found["features"].append(
        {"name": "auto", "distribution": "ldf", "summary": auto, "options": {}, "problem": ""}
    )
    skipped = registry.installed()[1]
    if args.json:
        say_json({**found, "datasets": datasets.CREDITS, "skipped": skipped})
        return
    lines = []
    for kind, title in _TITLES.items():
        lines.append(title)
        for each in found[kind]:
            lines.append(f"  {each['name']:<20} {each['summary']} [{each['distribution']}]")
            options = ", ".join(f"{key}={value}" for key, value in each["options"].items())
            lines += [" " * 25 + extra for extra in (options, each["problem"]) if extra]
        lines.append("")
    lines += ["Data sets", *(f"  {name:<20} {credit}" for name, credit in datasets.CREDITS.items())]
    say("\n".join(map(printable, lines + skipped)))


def _described(kind: str, entry: registry.Entry) -> dict[str, Any]:
    summary, options, problem = "", {}, ""
    rivals = [e.distribution for e in registry.entries(kind) if e.name == entry.name]
    if len(rivals) > 1 and entry.target:
        state = (
            "shadowed by a built-in"
            if registry.OURS in rivals
            else f"clashes ({', '.join(rivals)})"
        )
        problem = f"{state}; ask for {entry.distribution}/{entry.name}"
    try:
        factory = registry.load(entry)
        summary = first_line(factory.__doc__)
        options = {
            key: "..." if value is REQUIRED else spell(value)
            for key, value in defaults(factory).items()
        }
    except (PluginError, TypeError, ValueError) as error:
        problem = f"broken: {error}"
    return {
        "name": entry.name,
        "distribution": entry.distribution,
        "summary": summary,
        "options": options,
        "problem": problem,
    }
