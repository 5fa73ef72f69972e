"""What happens before any solver runs: checking X and y, and encoding them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError, unknown
from ..features import MAX_FEATURES
from ..linalg import Matrix, Vector
from ..protocols import Convert
from ..text.wording import listed
from .encoder import Encoder
from .rows import as_labels, as_rows, as_weights, is_frame

MAX_CLASSES = 300
MAX_EXACT_CELLS = 20_000
MAX_CELLS = 50_000_000  # rows times features, where encoding or a map has added to them


class Data(NamedTuple):
    """Training data that has passed every check."""

    rows: Matrix
    labels: list[int]  # indices into `classes`
    weights: Vector
    classes: list[Hashable]
    encoder: Encoder
    number: Convert = float


def training_rows(X: Any) -> list[Any]:
    """X as rows to learn from: not empty, and with named columns told apart as a file's are."""
    if is_frame(X) or (isinstance(X, list) and X and isinstance(X[0], Mapping)):
        from .columns import from_records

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
    number: Convert = float,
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
        check_size(len(rows), len(encoder.names()), "one-hot encoding")
    return Data(encoder(rows, number), indices(labels, known), weights, known, encoder, number)


def prepare_more(
    X: object,
    y: object,
    sample_weight: object,
    class_weight: object,
    classes: list[Hashable],
    encoder: Encoder,
) -> Data:
    """Check and encode more rows, for a model that already has its classes and its encoder."""
    rows, labels, weights = weighted_rows(
        as_rows(X), y, sample_weight, class_weight, float, classes
    )
    return Data(encoder(rows), indices(labels, classes), weights, classes, encoder)


def weighted_rows(
    rows: list[Any],
    y: Any,
    sample_weight: Any,
    class_weight: Any,
    number: Convert = float,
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


def check_size(n_rows: int, n_features: int, what: object) -> None:
    """Refuse more features, or more numbers in all, than the limits."""
    if n_features > MAX_FEATURES or n_rows * n_features > MAX_CELLS:
        raise InputError(
            f"{what} would give {n_features:,} features for {n_rows:,} rows; the limits are "
            f"{MAX_FEATURES:,} features and {MAX_CELLS:,} numbers in all"
        )


def check_exact_size(rows: Sequence[Sequence[object]]) -> None:
    """Refuse more numbers than fractions can work with in reasonable time."""
    cells = len(rows) * len(rows[0])
    if cells > MAX_EXACT_CELLS:
        raise InputError(
            f"an exact trace takes at most {MAX_EXACT_CELLS:,} numbers, and this has {cells:,}; "
            "use exact=False (--floats), or fit"
        )
