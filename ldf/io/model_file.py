"""The model file: versioned JSON, described in docs/formats.md.

It is only data. A name in it is looked up among the built-ins and the installed or registered
plugins, and never imported as a module or opened as a path.
"""

from __future__ import annotations

import dataclasses
import json
import zlib
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from functools import cached_property
from math import isfinite
from os import PathLike
from typing import Any

from .. import registry
from ..core.driver import Run
from ..core.model import Model
from ..core.splitting import check_splits
from ..data.encoder import Column, Encoder
from ..data.rows import Header
from ..errors import InputError, PluginError
from ..hyperplane import Hyperplane
from ..linalg.moments import Moments
from ..protocols import Split
from ..util.files import write_text

FORMAT, VERSION = "ldf-model", 1
SETTINGS = ("standardize", "shuffle", "seed", "class_weight", "max_epochs")
_RUN = ("status", "updates", "epochs", "errors", "reason")


def save(model: Model, settings: Mapping[str, Any], path: str | PathLike[str]) -> None:
    """Write a model, once it is sure to load again."""
    content = {
        "format": FORMAT,
        "version": VERSION,
        "classes": _pack(model.classes),
        "precedence": model.precedence,
        "inputs": _fields(model.encoder.header._asdict()),
        "columns": [_fields(column._asdict()) for column in model.encoder.columns],
        "features": [_component("features", each) for each in model.maps],
        "strategy": _component("strategy", model.strategy),
        "discriminants": [
            _fields(
                {"positive": list(p), "negative": list(q), "weights": g.weights, "bias": g.bias}
            )
            for (p, q), g in zip(model.splits, model.hyperplanes)
        ],
        "solver": model.solver,
        "gives_log_odds": bool(model.gives_log_odds),
        "has_margin": bool(model.has_margin),
        "settings": _fields(settings),
        "runs": [{key: getattr(run, key) for key in _RUN} for run in model.runs],
        "moments": model.moments and model.moments._asdict(),
        "notes": list(model.notes),
    }
    content["checksum"] = _checksum(content)
    try:
        _model(content)
    except Exception as error:
        raise InputError(f"the model was not saved, as it would not load again: {error}") from error
    lines = [f' "{key}": {_spread_out(value)}' for key, value in content.items()]
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def load(path: str | PathLike[str]) -> tuple[Model, dict[str, Any]]:
    """A saved model, and the classifier's settings."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            content = json.load(file)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not an ldf model file, or is truncated ({error})") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{path} is JSON, but not an ldf model file")
    if content.get("version") != VERSION:
        raise InputError(
            f"{path} has format version {content.get('version')!r:.20}, and this ldf reads "
            f"version {VERSION}; a newer file needs a newer ldf"
        )
    try:
        model = _model(content)
        settings = {key: _unpack(content["settings"][key]) for key in SETTINGS}
        if content.pop("checksum") != _checksum(content):
            raise ValueError("its checksum does not match")
    except PluginError:
        raise
    except Exception as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} has been edited or damaged: {why}") from None
    return model, settings


def _model(content: dict[str, Any]) -> Model:
    functions = [_values(each) for each in content["discriminants"]]
    columns = [Column(**_values(each)) for each in content["columns"]]
    model = Model(
        classes=_unpack(content["classes"]),
        encoder=Encoder(Header(**_values(content["inputs"])), columns),
        maps=[_rebuild("features", each) for each in content["features"]],
        strategy=_rebuild("strategy", content["strategy"]),
        splits=[Split(tuple(f["positive"]), tuple(f["negative"])) for f in functions],
        hyperplanes=[Hyperplane(f["weights"], f["bias"]) for f in functions],
        precedence=content["precedence"],
        solver=content["solver"],
        runs=[Run(w=None, **run) for run in content["runs"]],
        moments=content["moments"] and Moments(**content["moments"]),
        gives_log_odds=content["gives_log_odds"],
        has_margin=content["has_margin"],
        notes=content["notes"],
    )
    n = len(model.classes)
    if len(set(model.classes)) != max(n, 2) or sorted(model.precedence) != list(range(n)):
        raise ValueError("its classes do not add up")
    if {len(g.weights) for g in model.hyperplanes} != {len(model.feature_names())}:
        raise ValueError("its weights do not match its features")
    if not model.two_class:
        check_splits(model.strategy, model.splits, n)
    return model


def _component(kind: str, made: Any) -> dict[str, Any]:
    entry = registry.entry_of(kind, made)
    if entry is None:
        raise InputError(
            f"cannot save the {kind} {type(made).__name__}: a model file holds only names, so "
            f"give it one with ldf.register({kind!r}, name, its class), or install it as a plugin"
        )
    if entry.distribution != registry.OURS:
        rebuilt(made, entry.load())
    return {"name": entry.name, "package": entry.distribution, "state": _state(made)}


def rebuilt(made: Any, factory: Any) -> Any:
    """A plugin's object as a model file would bring it back, which must be whole."""
    advice = "make it a dataclass, with an annotated field for each of its attributes"
    try:
        again = factory(**_values(_state(made)))
    except TypeError as error:
        raise InputError(f"{type(made).__name__} cannot be saved ({error}); {advice}") from None
    for key, value in getattr(made, "__dict__", {}).items():
        derived = callable(value) or isinstance(getattr(type(made), key, None), cached_property)
        if (
            not derived
            and key not in _state(made)
            and repr(getattr(again, key, None)) != repr(value)
        ):
            raise InputError(f"{type(made).__name__} cannot be saved with its {key}; {advice}")
    return again


def _state(made: Any) -> dict[str, Any]:
    if dataclasses.is_dataclass(made):
        return _fields({f.name: getattr(made, f.name) for f in dataclasses.fields(made) if f.init})
    return _fields(vars(made))


def _rebuild(kind: str, saved: dict[str, Any]) -> Any:
    name, package = saved["name"], saved["package"]
    installed = package not in (registry.OURS, registry.REGISTERED)
    try:
        entry = registry.find(kind, f"{package}/{name}" if installed else name)
    except InputError:
        need = f"install the package {package}" if installed else "call ldf.register for it first"
        need = "a newer ldf may have it" if package == registry.OURS else need
        raise PluginError(f"this model needs the {kind} {name!r:.60}; {need}") from None
    return registry.build(kind, entry, _values(saved["state"]))


def _fields(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _pack(value) for key, value in values.items()}


def _values(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _unpack(value) for key, value in fields.items()}


def _pack(value: Any) -> Any:
    """A value as JSON. A type that JSON lacks becomes {its name: its content}."""
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and isfinite(value)):
        return value
    if kind is list:
        return list(map(_pack, value))
    if kind in (tuple, frozenset):
        items = list(map(_pack, value))
        return {kind.__name__: items if kind is tuple else sorted(items, key=repr)}
    if isinstance(value, Mapping):
        return {"dict": [[_pack(key), _pack(item)] for key, item in value.items()]}
    if kind is Fraction:
        return {"fraction": [value.numerator, value.denominator]}
    if kind in (float, date, bytes):
        return {kind.__name__: value.hex() if kind is bytes else str(value)}
    if hasattr(value, "tolist"):  # from NumPy
        return _pack(value.tolist())
    raise InputError(f"cannot save {value!r:.60}: a model file has no form for a {kind.__name__}")


def _unpack(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unpack, value))
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    makers: dict[str, Any] = {
        **{"tuple": tuple, "frozenset": frozenset, "dict": dict, "float": float},
        **{"date": date.fromisoformat, "bytes": bytes.fromhex},
        "fraction": lambda pair: Fraction(pair[0], pair[1]),
    }
    return makers[kind](_unpack(content))


def _checksum(content: dict[str, Any]) -> str:
    return f"{zlib.crc32(json.dumps(content, sort_keys=True).encode()):08x}"


def _spread_out(value: Any) -> str:
    """JSON with a line for each record of a list."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join("  " + json.dumps(each) for each in value) + "\n ]"
    return json.dumps(value)
