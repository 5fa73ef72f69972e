"""What happens before any solver runs: checking X and y, encoding, and the feature maps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from copy import deepcopy
from typing import Any, Callable, NamedTuple

from .. import registry
from ..data.encoder import Encoder
from ..data.rows import all_numbers, as_labels, as_rows, as_weights, is_frame
from ..errors import InputError, PluginError, blaming, unknown
from ..features import MAX_FEATURES
from ..linalg import Matrix, Vector
from ..protocols import FeatureMap
from ..util.text import listed, vector

PREVIEW = 20  # rows
MAX_CLASSES = 300
MAX_CELLS = 50_000_000  # rows times features, where encoding or a map has added to them


class Data(NamedTuple):
    """Training data that has passed every check."""

    rows: Matrix
    labels: list[int]  # indices into `classes`
    weights: Vector
    classes: list[Hashable]
    encoder: Encoder


def training_rows(X: Any) -> list[Any]:
    """X as rows to learn from: not empty, and with named columns told apart as a file's are."""
    if is_frame(X) or (isinstance(X, list) and X and isinstance(X[0], Mapping)):
        from ..data.columns import from_records

        X = from_records(X)
    rows = as_rows(X)
    if not rows or not rows[0]:
        raise InputError(f"X is empty: it has no {'columns' if rows else 'rows'}")
    return rows


def prepare(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    class_weight: Any = None,
    number: Callable[[Any], float] = float,
    classes: Sequence[Hashable] | None = None,
) -> Data:
    """Check and encode training data. Rows of weight 0 are dropped before anything is learnt."""
    rows = training_rows(X)
    rows, labels, weights = weighted_rows(rows, y, sample_weight, class_weight, number, classes)
    if not rows:
        raise InputError("every sample weight is zero, so there is nothing to learn from")
    if classes is None:
        check_labels(labels)
    known = sorted_classes(labels if classes is None else classes)
    if len(known) < 2:
        raise InputError(f"there is only one class, {known[0]!r}, and at least two are needed")
    encoder = Encoder.fit(rows, weights, number)
    if not encoder.changes_nothing:
        _check_size(len(rows), len(encoder.names()), "one-hot encoding")
    return Data(encoder(rows, number), indices(labels, known), weights, known, encoder)


def weighted_rows(
    rows: list[Any],
    y: Any,
    sample_weight: Any,
    class_weight: Any,
    number: Callable[[Any], float] = float,
    classes: Sequence[Hashable] | None = None,
) -> tuple[list[Any], list[Any], Vector]:
    """The rows, labels and weights of the samples whose weight is not 0."""
    labels, weights = as_labels(y, len(rows)), as_weights(sample_weight, len(rows))
    if isinstance(class_weight, Mapping):
        known = set(labels if classes is None else classes)
        for label in class_weight:
            if label not in known:
                raise unknown("class in class_weight", label, sorted_classes(labels))
        as_weights(list(class_weight.values()), len(class_weight), "class_weight")
        weights = [c * class_weight.get(label, 1) for c, label in zip(weights, labels)]
    if not all(weights):
        kept = [i for i, c in enumerate(weights) if c]
        rows, labels, weights = ([each[i] for i in kept] for each in (rows, labels, weights))
    return rows, labels, list(map(number, weights))


def sorted_classes(labels: Sequence[Any]) -> list[Any]:
    """The distinct labels: sorted if they can be, else in order of first appearance."""
    distinct = list(dict.fromkeys(labels))
    try:
        return sorted(distinct)
    except TypeError:
        return distinct


def indices(labels: Sequence[Hashable], classes: Sequence[Hashable]) -> list[int]:
    """Each label's position among the classes."""
    index = {label: k for k, label in enumerate(classes)}
    try:
        return [index[label] for label in labels]
    except KeyError as error:
        raise unknown("class", error.args[0], classes) from None


def check_labels(labels: Sequence[Any]) -> None:
    """Refuse a measurement or an identifier that was given as the label by mistake."""
    counts = Counter(labels)
    if len(counts) <= 10:
        return
    try:
        values = [float(str(label).replace(",", ".")) for label in counts]
    except ValueError:
        values = []
    single = list(counts.values()).count(1)
    measured = any(v % 1 for v in values) and (single > 0 or len(counts) > 30)
    scattered = len(counts) > 30 and single > len(counts) * (0.1 if values else 0.5)
    if measured or scattered or len(counts) > MAX_CLASSES:
        raise InputError(
            f"the label has {len(counts):,} distinct values in {len(labels):,} rows "
            f"({listed(counts, 3)}), so it looks continuous or like an identifier; it must name "
            f"classes, at most {MAX_CLASSES} of them (--label chooses the column)"
        )


def create_maps(features: Any) -> list[FeatureMap]:
    """The feature maps for None, one name or object, or a list of them."""
    specs = features if isinstance(features, (list, tuple)) else [features]
    if "auto" in specs:
        raise InputError('features="auto" stands alone, and only fit can choose it')
    return [registry.create("features", spec) for spec in specs if spec not in (None, "none")]


def fit_maps(
    maps: Sequence[FeatureMap], data: Data, standardize: bool
) -> tuple[list[FeatureMap], Matrix]:
    """Fit each map in turn. Returns the fitted maps and the rows that come out of the last."""
    rows, names, fitted = data.rows, data.encoder.names(), []
    if maps and isinstance(data.weights[0], float):
        rows = as_floats(rows)
    if len(maps) > 1 and len(rows) > PREVIEW:
        preview_width(maps, data)
    for feature_map in maps:
        ready, names = fit_map(feature_map, rows, data.weights, names, standardize)
        fitted.append(ready)
        rows = apply_map(ready, rows)
        if set(map(len, rows)) != {len(names)} or not names:
            raise PluginError(
                f"{_name(ready)} gives {len(names)} names but {len(rows[0])} features"
            )
    return fitted, rows


def preview_width(maps: Sequence[FeatureMap], data: Data) -> int:
    """About how many features the maps give, from a few rows, so that limits are met early."""
    few = data._replace(rows=data.rows[:PREVIEW], weights=data.weights[:PREVIEW])
    return len(fit_maps(maps, few, standardize=True)[1][0])


def fit_map(
    feature_map: Any, rows: Matrix, weights: Vector, inputs: list[str], standardize: bool
) -> tuple[FeatureMap, list[str]]:
    """One map fitted, and the names of its features."""
    if not registry.is_built_in("features", feature_map):  # its fit may change it and return it
        feature_map = deepcopy(feature_map)
    with blaming(lambda: _name(feature_map)):
        named = (
            feature_map.with_inputs(inputs) if hasattr(feature_map, "with_inputs") else feature_map
        )
        ready = named.fit(rows, weights, standardize)
        names = ready.names(inputs)
    _check_size(len(rows), len(names), _name(feature_map))
    return ready, names


def feature_names(encoder: Encoder, maps: Sequence[FeatureMap]) -> list[str]:
    """The name of each feature that comes out of the last map."""
    names = encoder.names()
    for feature_map in maps:
        names = feature_map.names(names)
    return names


def apply_map(feature_map: FeatureMap, rows: Matrix) -> Matrix:
    """φ(x) for each row, checked to be finite."""
    with blaming(lambda: _name(feature_map)):
        mapped = list(map(feature_map, rows))
    if mapped and not hasattr(mapped[0], "__len__"):
        raise PluginError(f"{_name(feature_map)} gave {mapped[0]!r:.40}; it must give a list")
    if not all_numbers(mapped):
        for x, features in zip(rows, mapped):
            if not all_numbers([[float(f) if hasattr(f, "item") else f for f in features]]):
                raise InputError(f"{_name(feature_map)} is not finite at {vector(x):.80}")
    return mapped


def _name(feature_map: FeatureMap) -> str:
    return f"the feature map {registry.name_of('features', feature_map)!r}"


def as_floats(rows: Matrix) -> Matrix:
    """The rows with every integer and fraction made a float."""
    return [list(map(float, row)) for row in rows]


def _check_size(n_rows: int, n_features: int, what: str) -> None:
    if n_features > MAX_FEATURES or n_rows * n_features > MAX_CELLS:
        raise InputError(
            f"{what} would give {n_features:,} features for {n_rows:,} rows; the limits are "
            f"{MAX_FEATURES:,} features and {MAX_CELLS:,} numbers in all"
        )
