"""The model file: versioned JSON, described in docs/formats.md.

It is only data. A name in it is looked up among the built-ins and the installed or registered
plugins, and never imported as a module or opened as a path.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from fractions import Fraction
from math import isfinite
from os import PathLike
from typing import Any, Callable, NamedTuple, TypeVar

from .. import __version__
from ..errors import InputError, PluginError
from ..frozen import Frozen
from ..hyperplane import Hyperplane
from ..inputs.kinds import Kind
from ..inputs.rows import Header
from ..inputs.schema import Column, Schema
from ..linalg.moments import Moments
from ..plugins import options, registry
from ..plugins.parts import Part
from ..protocols import Split
from ..runs import Run, weights_by_run
from ..text.files import format_for, write_text
from .calibration import Calibration
from .exact import ExactModel
from .expansion import NOTICE, Expansion
from .migration import VERSION, migrate
from .model import Model, check_splits

T = TypeVar("T")

FORMAT = "ldf-model"
_EXPANSION = ("origin", "factors", "points", "rows")
_RUN = ("status", "updates", "epochs", "errors", "reason")


class Saved(NamedTuple):
    """What a model file holds."""

    model: Model
    settings: dict[str, Any]  # the classifier's
    version: int  # of the format, as the file has it
    written_by: str  # the version of ldf; empty if the file does not say


def save(model: Model, settings: Mapping[str, object], path: str | PathLike[str]) -> None:
    """Write a model, once it is sure to load again."""
    format_for(path, {".json": "json"})
    write_text(path, as_text(model, settings))


def as_text(model: Model, settings: Mapping[str, object]) -> str:
    """What the file holds."""
    content = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": __version__,
        "classes": _pack(model.classes),
        "precedence": model.precedence,
        "inputs": _header(model.schema.header),
        "columns": [_column(column) for column in model.schema.columns],
        "features": [_component(each) for each in model.maps],
        "kernel": model.expansion and _expansion(model.expansion),
        "strategy": _component(model.strategy),
        "discriminants": [
            _fields({"positive": list(p), "negative": list(q), "weights": w[:-1], "bias": w[-1]})
            for (p, q), w in zip(model.splits, model.weights)
        ],
        "calibration": model.calibration and _fields(vars(model.calibration)),
        "solver": model.solver,
        "rows": model.n_rows,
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
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load(path: str | PathLike[str]) -> Saved:
    """The content of a file of any version."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            content = json.load(file)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not an ldf model file, or is truncated ({error})") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{path} is JSON, but not an ldf model file")
    version: Any = content.get("version")
    if version not in range(1, VERSION + 1):
        raise InputError(
            f"{path} has format version {version!r:.20}, and this ldf reads "
            f"versions up to {VERSION}; a newer file needs a newer ldf"
        )
    try:
        whole = content.pop("checksum") == _checksum(content)
        migrate(content)
        saved = Saved(_model(content), _values(content["settings"]), version, content["written_by"])
        if not whole:
            raise ValueError("its checksum does not match")
    except PluginError:
        raise
    except Exception as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} has been edited or damaged: {why}") from None
    return saved


def _model(content: dict[str, Any]) -> Model:
    functions = [_values(each) for each in content["discriminants"]]
    splits = [Split(tuple(f["positive"]), tuple(f["negative"])) for f in functions]
    weights = [Hyperplane(f["weights"], f["bias"]).augmented for f in functions]
    model = (Model if content["solver"] else ExactModel)(
        classes=_unpack(content["classes"]),
        schema=_schema(content),
        maps=[_rebuild("features", each) for each in content["features"]],
        strategy=_rebuild("strategy", content["strategy"]),
        splits=splits,
        weights=weights,
        precedence=content["precedence"],
        solver=content["solver"],
        runs=[Run(w=w, **run) for w, run in zip(weights_by_run(splits, weights), content["runs"])],
        moments=content["moments"] and Moments(**content["moments"]),
        gives_log_odds=content["gives_log_odds"],
        has_margin=content["has_margin"],
        notes=content["notes"],
        expansion=_rebuilt_expansion(content["kernel"]) if content["kernel"] else None,
        calibration=content["calibration"] and Calibration(**content["calibration"]),
        n_rows=content["rows"],
    )
    n = len(model.classes)
    if len(set(model.classes)) != max(n, 2) or sorted(model.precedence) != list(range(n)):
        raise ValueError("its classes do not add up")
    if set(map(len, weights)) != {len(model.feature_names()) + 1}:
        raise ValueError("its weights do not match its features")
    if not model.two_class:
        check_splits(model.strategy, model.splits, n)
    return model


def _expansion(expansion: Expansion) -> dict[str, object]:
    fields = {name: getattr(expansion, name) for name in _EXPANSION}
    return {**_component(expansion.kernel), "notice": NOTICE, **_fields(fields)}


def _rebuilt_expansion(saved: dict[str, Any]) -> Expansion:
    return Expansion(_rebuild("kernel", saved), *(_unpack(saved[name]) for name in _EXPANSION))


def _header(header: Header) -> dict[str, object]:
    fields = header._asdict()
    del fields["kinds"], fields["label_kind"]
    return {**_fields(fields), "label_kind": _kind(header.label_kind)}


def _column(column: Column) -> dict[str, object]:
    fields = {
        "position": column.position,
        "fill": column.fill,
        "categories": list(column.categories),
    }
    return {**_fields(fields), "kind": _kind(column.kind)}


def _kind(kind: Kind) -> dict[str, object]:
    """Only what differs from a column of plain numbers."""
    return _fields(
        {name: value for name, value in kind._replace(gaps=())._asdict().items() if value}
    )


def _schema(content: dict[str, Any]) -> Schema:
    def rest(saved: dict[str, Any], kind_key: str) -> dict[str, Any]:
        fields = _values({key: value for key, value in saved.items() if key != kind_key})
        frozen = {key: Frozen(v) if isinstance(v, list) else v for key, v in fields.items()}
        return {**frozen, kind_key: Kind(**_values(saved[kind_key]))}

    columns = Frozen(Column(**rest(saved, "kind")) for saved in content["columns"])
    return Schema(Header(**rest(content["inputs"], "label_kind")), columns)


def _component(part: Part[T]) -> dict[str, object]:
    entry = registry.entry_of(part.kind, part.it)
    if entry is None:
        what = "the function" if part.kind == "kernel" else "its class"
        raise InputError(
            f"cannot save {part}: a model file holds only names, so give it one with "
            f"ldf.register({part.kind!r}, name, {what}), or install it as a plugin"
        )
    rebuilt(part.it, registry.factory_of(part.kind, entry))
    state = _fields(registry.arguments_of(part.it))
    return {"name": entry.name, "package": entry.distribution, "state": state}


def rebuilt(made: object, factory: Callable[..., T]) -> T:
    """A part as a model file would bring it back, which must be whole."""
    name = type(made).__name__
    advice = "make it a dataclass, with an annotated field for each of its attributes"
    state = registry.arguments_of(made)
    try:
        again = factory(**_values(_fields(state)))
    except TypeError as error:
        raise InputError(f"{name} cannot be saved ({error}); {advice}") from None
    if lost := options.lost_attribute(made, again, state):
        raise InputError(f"{name} cannot be saved with its {lost}; {advice}")
    return again


def _rebuild(kind: str, saved: dict[str, Any]) -> Part[Any]:
    name, package = saved["name"], saved["package"]
    installed = package not in (registry.OURS, registry.REGISTERED)
    try:
        entry = registry.find(kind, f"{package}/{name}" if installed else name)
    except InputError:
        need = f"install the package {package}" if installed else "call ldf.register for it first"
        need = "a newer ldf may have it" if package == registry.OURS else need
        raise PluginError(f"this model needs the {kind} {name!r:.60}; {need}") from None
    return Part(kind, registry.build(kind, entry, _values(saved["state"])))


def _fields(values: Mapping[str, object]) -> dict[str, object]:
    return {key: _pack(value) for key, value in values.items()}


def _values(fields: Mapping[str, object]) -> dict[str, Any]:
    return {key: _unpack(value) for key, value in fields.items()}


def _pack(value: Any) -> object:
    """A value as JSON. A type that JSON lacks becomes {its name: its content}."""
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and isfinite(value)):
        return value
    if kind in (list, Frozen):
        return list(map(_pack, value))
    if kind in (tuple, frozenset):
        items = list(map(_pack, value))
        return {kind.__name__: items if kind is tuple else sorted(items, key=repr)}
    if isinstance(value, Mapping):
        return {"dict": [[_pack(key), _pack(item)] for key, item in value.items()]}
    if kind is Fraction:
        return {"fraction": [value.numerator, value.denominator]}
    if isinstance(value, timedelta):
        return {"timedelta": [value.days, value.seconds, value.microseconds]}
    if isinstance(value, datetime):
        return {"datetime": datetime.isoformat(value)}
    if kind in (float, date, bytes):
        return {kind.__name__: value.hex() if kind is bytes else str(value)}
    if hasattr(value, "tolist"):  # from NumPy
        return _pack(value.tolist())
    raise InputError(f"cannot save {value!r:.60}: a model file has no form for a {kind.__name__}")


def _unpack(value: object) -> Any:
    if isinstance(value, list):
        return list(map(_unpack, value))
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    makers: dict[str, Callable[..., object]] = {
        "tuple": tuple,
        "frozenset": frozenset,
        "dict": dict,
        "float": float,
        "date": date.fromisoformat,
        "datetime": datetime.fromisoformat,
        "timedelta": lambda parts: timedelta(*parts),
        "bytes": bytes.fromhex,
        "fraction": lambda pair: Fraction(*pair),
    }
    return makers[kind](_unpack(content))


def _checksum(content: Mapping[str, object]) -> str:
    return f"{zlib.crc32(json.dumps(content, sort_keys=True).encode()):08x}"


def _spread_out(value: object) -> str:
    """JSON with a line for each record of a list."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join("  " + json.dumps(each) for each in value) + "\n ]"
    return json.dumps(value)
